// Shows errors and warnings in the editor, each under its line.
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Diagnostic } from '../element/types.ts';

export const setRemarks = StateEffect.define<Diagnostic[]>();

// The style sheet shows the messages, so nothing that is not code stands in the text that the browser edits.
function decorate(doc: Text, diagnostics: Diagnostic[]): DecorationSet {
  const ranges = [...new Set(diagnostics.map(({ line }) => line))].map((line) => {
    const here = diagnostics.filter((each) => each.line === line);
    return Decoration.line({
      class: here.some(({ severity }) => severity === 'error') ? 'error' : 'warning',
      attributes: { 'data-remarks': here.map(({ message }) => message).join('\n') },
    }).range(doc.line(line).from);
  });
  return Decoration.set(ranges, true);
}

export const remarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(set, { changes, effects, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setRemarks));
    return fresh ? decorate(newDoc, fresh.value) : set.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

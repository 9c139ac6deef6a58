// Shows errors and warnings in the editor, each under its line.
import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import { h } from '../element/dom.ts';
import type { Diagnostic } from '../element/types.ts';

export const setRemarks = StateEffect.define<Diagnostic[]>();

class Remark extends WidgetType {
  constructor(readonly diagnostic: Diagnostic) {
    super();
  }

  override eq({ diagnostic }: Remark): boolean {
    return diagnostic.message === this.diagnostic.message;
  }

  toDOM(): HTMLElement {
    return h('div', { class: `remark ${this.diagnostic.severity}` }, this.diagnostic.message);
  }
}

function decorate(doc: Text, diagnostics: Diagnostic[]): DecorationSet {
  const ranges = diagnostics.flatMap((diagnostic) => {
    const { from, to } = doc.line(diagnostic.line);
    return [
      Decoration.line({ class: diagnostic.severity }).range(from),
      Decoration.widget({ widget: new Remark(diagnostic), block: true, side: 1 }).range(to),
    ];
  });
  return Decoration.set(ranges, true);
}

export const remarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(set, { changes, effects, newDoc }) {
    const fresh = effects.findLast((effect) => effect.is(setRemarks));
    return fresh ? decorate(newDoc, fresh.value) : set.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Folds away the lines that a step does not run. They are part of the text like any others, so a fold opens as soon
// as the reader selects it or edits against it.
import { type Extension, type Range, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import { h } from '../base/dom.ts';

/** Line numbers, in any order. */
export const hideLines = StateEffect.define<number[]>();
/** Shows the hidden lines around a position. */
export const reveal = StateEffect.define<number>();

/** A seam where lines are missing, which a click opens. */
class Seam extends WidgetType {
  toDOM(view: EditorView): HTMLElement {
    const seam = h('div', { class: 'seam', title: view.state.phrase('unfold') });
    seam.onclick = () => view.dispatch({ effects: reveal.of(view.posAtDOM(seam)) });
    return seam;
  }
}

const hidden = Decoration.replace({ block: true, widget: new Seam() });

function rangesOf(doc: Text, lines: number[]): DecorationSet {
  const numbers = new Set(lines);
  const ranges: Range<Decoration>[] = [];
  // The first line always shows, so that the cursor has somewhere to be.
  for (let first = 2; first <= doc.lines; first++) {
    if (!numbers.has(first)) continue;
    const { from } = doc.line(first);
    while (first < doc.lines && numbers.has(first + 1)) first++;
    if (doc.line(first).to > from) ranges.push(hidden.range(from, doc.line(first).to));
  }
  return Decoration.set(ranges);
}

const runs = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, transaction) {
    const { changes, effects, newDoc, selection } = transaction;
    const without = (set: DecorationSet, start: number, end: number): DecorationSet =>
      set.update({ filter: (from, to) => end < from || start > to });
    let set = transaction.docChanged
      ? before.update({ filter: (from, to) => !changes.touchesRange(from, to) }).map(changes)
      : before;
    // Not during a drag, or the text would move under the pointer.
    if (selection && !transaction.isUserEvent('select.pointer'))
      for (const { from, to } of selection.ranges) set = without(set, from, to);
    for (const effect of effects) {
      if (effect.is(hideLines)) set = rangesOf(newDoc, effect.value);
      if (effect.is(reveal)) set = without(set, effect.value, effect.value);
    }
    return set;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const afterDrag = EditorView.domEventObservers({
  mousedown(_, view) {
    const select = (): void => view.dispatch({ selection: view.state.selection });
    addEventListener('mouseup', () => setTimeout(select), { once: true });
  },
});

export const hiding: Extension = [runs, afterDrag];

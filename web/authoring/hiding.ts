// Hides the lines that a step does not run, and keeps the reader from changing what they cannot see.
import {
  EditorState,
  type Extension,
  type Range,
  StateEffect,
  StateField,
  type Text,
  type Transaction,
} from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

/** Line numbers, in any order. */
export const hideLines = StateEffect.define<number[]>();
/** Shows the hidden lines around a position. */
export const reveal = StateEffect.define<number>();

const hidden = Decoration.replace({ block: true });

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

/** Each hidden run of lines with the line breaks on both sides, as from, to, from, to… */
function guarded(state: EditorState): number[] {
  const bounds: number[] = [];
  for (const run = state.field(runs).iter(); run.value; run.next()) {
    const from = Math.max(run.from - 1, bounds.at(-1) ?? 0);
    bounds.push(from, Math.min(run.to + 1, state.doc.length));
  }
  return bounds;
}

function replacesAll({ changes, startState }: Transaction): boolean {
  let all = false;
  changes.iterChangedRanges((from, to) => {
    all ||= from === 0 && to === startState.doc.length;
  });
  return all;
}

const runs = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, transaction) {
    const { changes, effects, newDoc } = transaction;
    // Undo is not guarded, so a run that it reaches into is shown.
    let set = transaction.docChanged
      ? before.update({ filter: (from, to) => !changes.touchesRange(from, to) }).map(changes)
      : before;
    for (const effect of effects) {
      if (effect.is(hideLines)) set = rangesOf(newDoc, effect.value);
      if (effect.is(reveal))
        set = set.update({ filter: (from, to) => effect.value < from || effect.value > to });
    }
    return set;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The cursor passes over a run in one step. */
const atomic = EditorView.atomicRanges.of(({ state }) => {
  const bounds = guarded(state);
  return Decoration.set(
    bounds.flatMap((from, i) => (i % 2 ? [] : Decoration.mark({}).range(from, bounds[i + 1] as number))),
  );
});

const guard = EditorState.changeFilter.of(
  (transaction) => replacesAll(transaction) || guarded(transaction.startState),
);

/** A deletion that the guard stopped shows the lines that stood in its way. */
const explainGuard = EditorState.transactionExtender.of((transaction) => {
  const { head } = transaction.startState.selection.main;
  if (!transaction.isUserEvent('delete') || transaction.docChanged) return null;
  return { effects: reveal.of(transaction.isUserEvent('delete.forward') ? head + 1 : head - 1) };
});

export const hiding: Extension = [runs, atomic, guard, explainGuard];

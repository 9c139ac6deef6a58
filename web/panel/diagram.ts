// The vertex buffer, a row to a vertex, with each float marked by the attributes that read it.
import { brief, h } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import type { Lesson, State } from '../engine/records.ts';
import type { Words } from '../words/words.ts';
import css from './diagram.css?text';

const MOST_ROWS = 5;
const FLOAT_BYTES = 4;

export function drawDiagram(
  box: HTMLElement,
  lesson: Lesson,
  { floats, readers }: NonNullable<State['diagram']>,
  words: Words,
): void {
  adoptStyle(box.getRootNode() as ShadowRoot, css);
  const columns = lesson.diagramColumns ?? 1;
  const marks = (bits: number): HTMLElement[] =>
    lesson.attributes.flatMap((_, i) => ((bits >> i) & 1 ? h('i', { class: `reader-${i % 3}` }) : []));
  const rows = Array.from({ length: Math.min(floats.length / columns, MOST_ROWS) }, (_, row) => {
    const first = row * columns;
    const cells = floats
      .slice(first, first + columns)
      .map((value, i) =>
        h('td', {}, h('span', {}, ...marks(readers[first + i] ?? 0)), h('b', {}, brief(value, 2))),
      );
    return h('tr', {}, h('th', { scope: 'row' }, `${first * FLOAT_BYTES} B`), ...cells);
  });
  const legend = lesson.attributes.flatMap((name, i) => [...marks(1 << i), name]);
  box.replaceChildren(
    h('table', { class: 'diagram' }, h('caption', {}, words.say('read-by'), ...legend), ...rows),
  );
}

// The strip above the timeline. It holds one thing at a time, so nothing below it moves: words, the plot of a value
// over its turns, or the plot of the false-colour picture along the inspected row.
import { h, positionIn, svg } from '../base/dom.ts';
import type { Plot } from '../engine/records.ts';
import type { Words } from '../words/words.ts';
import { dots, HEIGHT, line, MOST_DOTS, paths, stretched } from './curves.ts';
import type { FalseColor } from './false-color.ts';
import { real, written } from './numbers.ts';
import type { Run } from './run.ts';

const cursorAt = (x: number): SVGElement => svg('path', { class: 'cursor', d: `M${x} 0V${HEIGHT}` });

const rules = (width: number, ...heights: number[]): SVGElement =>
  svg('path', { class: 'rule', d: heights.map((each) => `M0 ${HEIGHT * (1 - each)}H${width}`).join('') });

const keys = (count: number): HTMLElement[] =>
  [...'xyzw'.slice(0, count > 1 ? count : 0)].map((name, i) =>
    h('span', { class: `key channel-${i}` }, name),
  );

export class Strip {
  readonly box = h('div', { class: 'strip' });

  say(...paragraphs: string[]): void {
    this.box.replaceChildren(...paragraphs.map((text) => h('p', {}, text)));
  }

  /** Returns false if the step's line runs only once. */
  showTurns(run: Run, step: number, words: Words, go: (step: number) => void): boolean {
    const turns: Int32Array = run.trace.turnsOf(step);
    if (turns.length < 2) return false;
    const { curves }: Plot = run.trace.plot(turns, false);
    const turn = turns.indexOf(step);
    let [least, most] = [Infinity, -Infinity];
    for (const value of turns) {
      for (const number of run.components(value).slice(0, curves.length).filter(Number.isFinite))
        [least, most] = [Math.min(least, number), Math.max(most, number)];
    }
    const ends = least > most ? [] : [...new Set([least, most])].map((end) => written(run.site(step), end));
    const title = words.say('turn-of', turn + 1, turns.length);
    const plot = stretched(
      turns.length,
      `${run.name(step)} ${title}`,
      rules(turns.length - 1, 0, 1),
      cursorAt(turn),
      ...paths(curves, (curve) => line(curve)),
      ...(turns.length > MOST_DOTS ? [] : paths(curves, (curve) => dots(curve), 'dots')),
      ...paths(curves, (curve) => dots(curve, [turn]), 'now'),
    );
    plot.classList.add('turns');
    plot.onclick = (event) => go(turns[Math.round(positionIn(plot, event)[0] * (turns.length - 1))] ?? step);
    this.#show(run.name(step), title, [...keys(curves.length), h('span', {}, ends.join(' … '))], plot);
    return true;
  }

  showRow(shown: FalseColor, name: string, title: string, [x, y]: number[], words: Words): void {
    const { least, most, hasFinite, nonFinite } = shown.summary;
    const share = (value: number): number =>
      most > least ? (value - least) / (most - least) : value * 0 + 0.5;
    const rows = Array.from(
      { length: shown.components },
      (_, i): Float64Array => shown.field.row(y ?? 0, i).map(share),
    );
    const width = rows[0]?.length ?? 0;
    const [low, high] = [least, most].map((end) => h('span', {}, real(end))) as [HTMLElement, HTMLElement];
    const range =
      shown.components > 1 ? [...keys(shown.components), low, '…', high] : [low, shown.ramp, high];
    const scale = [
      ...(nonFinite ? [h('span', { class: 'key not-finite' }, words.say('not-finite'))] : []),
      ...(hasFinite ? range : []),
    ];
    const caption = hasFinite || nonFinite ? title : words.say('no-value');
    const plot = stretched(
      width,
      `${name} ${caption}`,
      rules(width, 0, 1, ...(least < 0 && most > 0 ? [share(0)] : [])),
      cursorAt(x ?? 0),
      ...paths(rows, (row) => line(row)),
    );
    this.#show(name, caption, scale, plot);
  }

  #show(name: string, title: string, scale: (HTMLElement | string)[], plot: SVGElement): void {
    const heading = h('span', {}, h('b', { class: 'glsl' }, name), ` ${title}`);
    this.box.replaceChildren(h('div', {}, heading, h('span', { class: 'scale' }, ...scale)), plot);
  }
}

// The code of a stage, each line with the values that it has set so far, and then its inputs.
import { button, h, setAttribute } from '../base/dom.ts';
import { forEachPaced } from '../base/tasks.ts';
import { highlighted, type SyntaxState } from '../editor/syntax.ts';
import type { Plot } from '../engine/records.ts';
import type { Script } from '../session/script.ts';
import type { Words } from '../words/words.ts';
import { dots, line, paths, stretched } from './curves.ts';
import { nameOf, written } from './numbers.ts';
import type { Instrumented } from './rewrites.ts';
import type { Run } from './run.ts';
import type { Call, Site, TracedFunction } from './tools.ts';

const LONGEST_LINE = 400;
const DEEPEST_INDENT = 16;
// In a longer listing, only what is in view is laid out.
const MANY_ROWS = 400;
const SPARK_POINTS = 48;

/** A function's lines, each after the comments that stand right above it. */
function withComments({ lines }: TracedFunction, text: string[]): number[] {
  return lines.flatMap((last) => {
    let first = last;
    while (/^\s*\/\/(?!!)/.test(text[first - 2] ?? '')) first--;
    return Array.from({ length: last - first + 1 }, (_, i) => first + i);
  });
}

function sparkline(run: Run, value: number): SVGElement | string {
  const turns: Int32Array = run.trace.turnsOf(value);
  if (turns.length < 2) return '';
  const { curves }: Plot = run.trace.plot(turns, false);
  return stretched(
    turns.length,
    undefined,
    ...paths(curves, (curve) => line(curve, Math.ceil(turns.length / SPARK_POINTS))),
    ...paths(curves, (curve) => dots(curve, [turns.indexOf(value)]), 'now'),
  );
}

/** Shows the latest value of one site. */
class Chip {
  readonly box: HTMLButtonElement;
  row?: HTMLElement;
  #name: HTMLElement;
  #numbers: HTMLElement[];
  #spark = h('span', { class: 'spark' });
  #shown: unknown[] = [];

  constructor(
    readonly site: Site,
    choose?: () => void,
  ) {
    this.#name = h('b', {}, nameOf(site));
    this.#numbers = Array.from({ length: site.kind === 'discard' ? 0 : site.components }, () => h('span'));
    const numbers = h('span', { class: site.single ? 'numbers' : 'numbers table' }, ...this.#numbers);
    numbers.style.setProperty('--rows', String(site.rows > 1 ? site.rows : 4));
    const attributes = { class: 'value', title: `${site.type} ${nameOf(site)}`, disabled: !choose };
    this.box = button(attributes, () => choose?.(), this.#name, numbers, this.#spark);
  }

  /** `value` is -1 if there is none. */
  show(run: Run | undefined, value: number, allDigits: boolean): void {
    const key = [value < 0 ? undefined : run, value, allDigits];
    if (key.every((each, i) => each === this.#shown[i])) return;
    this.#shown = key;
    const reached = run && value >= 0;
    const components = reached ? run.components(value) : [];
    this.#name.textContent = reached ? run.name(value) : nameOf(this.site);
    this.#numbers.forEach((cell, i) => {
      const number = components[i];
      cell.textContent = number === undefined ? (i ? '' : '—') : `${written(this.site, number, allDigits)} `;
      cell.className = Number.isFinite(number ?? 0) ? '' : 'faulty';
    });
    this.#spark.replaceChildren(reached && this.site.single ? sparkline(run, value) : '');
    // It keeps its room from then on, so that the lines do not jump about.
    if (this.#spark.firstElementChild) this.#spark.classList.add('used');
    this.box.classList.toggle('unreached', !reached);
  }
}

export interface Actions {
  /** Absent if the values cannot be shown as the picture. */
  choose?(site: number): void;
  /** Goes on to the next step at one of these sites. */
  runTo(sites: number[]): void;
}

export interface Showing {
  run?: Run;
  cursor: number;
  stack: Call[];
  /** The site that is shown as the picture, or -1. */
  chosen: number;
  allDigits: boolean;
}

export class Listing {
  readonly box = h('div', { class: 'listing glsl', role: 'group' });
  #chips = new Map<number, Chip>();
  #rows = new Map<string, HTMLElement>();
  #sections: HTMLElement[] = [];
  #marked: HTMLElement[] = [];

  private constructor(readonly code: Instrumented) {}

  static async create(code: Instrumented, script: Script, words: Words, actions: Actions): Promise<Listing> {
    const listing = new Listing(code);
    await listing.#build(script, words, actions);
    return listing;
  }

  async #build(
    { source, listing = source, included = [] }: Script,
    words: Words,
    { choose, runTo }: Actions,
  ): Promise<void> {
    const { sites, functions } = this.code;
    const texts = [listing, ...included.map(({ text }) => text)].map((text) => text.split(/\r\n?|\n/));
    const byRow = new Map<string, number[]>();
    await forEachPaced([...sites.entries()], ([index, site]) => {
      if (site.kind === 'call') return;
      const pictured = choose && site.single && site.kind !== 'discard';
      this.#chips.set(index, new Chip(site, pictured ? () => choose(index) : undefined));
      const key = site.function < 0 ? 'inputs' : `${site.function} ${site.line}`;
      const beside = byRow.get(key) ?? [];
      byRow.set(key, beside);
      beside.push(index);
    });

    const rowFor = (key: string, number: number, text: string, state: SyntaxState): HTMLElement => {
      const own = byRow.get(key) ?? [];
      const code = h('code', {}, ...highlighted(text.trim().slice(0, LONGEST_LINE), state, 'annotation'));
      const row = h('div', { class: 'row' }, h('i', {}, number ? String(number) : ''), code);
      row.style.setProperty(
        '--indent',
        String(Math.min(text.replace(/\t/g, '    ').search(/\S|$/), DEEPEST_INDENT)),
      );
      this.#rows.set(key, row);
      if (!own.length) return row;
      const chips = own.map((index) => Object.assign(this.#chips.get(index) as Chip, { row }).box);
      row.append(h('div', { class: 'values' }, ...chips));
      if (number) {
        row.classList.add('runs');
        row.firstElementChild?.addEventListener('click', () => runTo(own));
        row.firstElementChild?.setAttribute('title', words.say('run-to-line'));
      }
      return row;
    };
    const heading = (text: string): HTMLElement => h('div', { class: 'heading' }, text);

    let file = 0;
    for (const [index, each] of functions.entries()) {
      const text = texts[each.file] ?? [];
      const section = h('section');
      if (each.file !== file)
        section.append(heading(included[each.file - 1]?.name ?? words.say('main-file')));
      file = each.file;
      const state = { inComment: false };
      const added = byRow.has(`${index} 0`) ? [0] : [];
      const add = (number: number): void =>
        section.append(rowFor(`${index} ${number}`, number, text[number - 1] ?? '', state));
      const lines = [...added, ...withComments(each, text)];
      if (lines.length > MANY_ROWS) await forEachPaced(lines, add);
      else lines.forEach(add);
      this.#sections.push(section);
    }
    const inputs = rowFor('inputs', 0, '', { inComment: false });
    this.box.append(
      ...this.#sections,
      h('section', { class: 'inputs' }, heading(words.say('inputs-heading')), inputs),
    );
    this.box.classList.toggle('long', this.#rows.size > MANY_ROWS);
    this.box.setAttribute('aria-label', words.say('pixel-values'));
  }

  show({ run, cursor, stack, chosen, allDigits }: Showing): void {
    const latest: Int32Array | undefined = run?.trace.valuesSoFar(cursor);
    const running = new Set([0, ...stack.map(({ index }) => index)]);
    const isOver = !run || cursor >= run.contents.end;
    for (const [index, chip] of this.#chips) {
      const value = latest?.[index] ?? -1;
      chip.show(run, value, allDigits);
      chip.box.classList.toggle('current', !isOver && value === cursor);
      chip.box.classList.toggle(
        'past',
        !isOver && value >= 0 && !running.has(run.contents.calls[value] ?? 0),
      );
      if (!chip.box.disabled) setAttribute(chip.box, 'aria-pressed', index === chosen);
    }
    this.box.classList.toggle('all-digits', allDigits);

    for (const row of this.#marked) {
      row.classList.remove('calling');
      row.removeAttribute('aria-current');
    }
    this.#marked = stack
      .slice(1)
      .flatMap((call, i) => this.#rows.get(`${stack[i]?.function} ${call.line}`) ?? []);
    for (const row of this.#marked) row.classList.add('calling');
    const lit = isOver ? undefined : this.#chips.get(run.contents.sites[cursor] ?? -1)?.row;
    lit?.setAttribute('aria-current', 'step');
    if (lit) this.#marked.push(lit);
  }

  /** Scrolls the listing, and not the page, to a site's line; or else to the start of the last function. */
  reveal(site = -1): void {
    const { box } = this;
    const row = this.#chips.get(site)?.row;
    if (!row) {
      box.scrollTop = this.#sections[this.#sections.length - 1]?.offsetTop ?? 0;
      return;
    }
    const margin = Math.min(box.clientHeight / 6, 40);
    const [above, below] = [
      row.offsetTop - box.scrollTop,
      box.scrollTop + box.clientHeight - row.offsetTop - row.offsetHeight,
    ];
    if (Math.min(above, below) < margin) box.scrollTop = row.offsetTop - box.clientHeight / 3;
  }
}

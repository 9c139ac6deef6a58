// The inspector's listing: the lines of main, then those of the inputs, each with the values that it sets.

import { button, h, setAttribute } from '../base/dom.ts';
import { forEachPaced } from '../base/tasks.ts';
import { type SyntaxState, scan } from '../editor/syntax.ts';
import type { Subject } from './probe.ts';
import type { Reading, Watch } from './tools.ts';

// A longer function is listed by the lines that set something.
const MOST_LINES = 400;
const LONGEST_LINE = 400;

/** The fewest digits that tell a float from its neighbours. */
function exact({ boolean, type }: Watch, value: number): string {
  if (boolean) return String(Boolean(value));
  if (/^[iu]/.test(type) || !Number.isFinite(value)) return String(value);
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  const shortest = Number(value.toPrecision(digits));
  return Number.isInteger(shortest) && Math.abs(shortest) < 1e21 ? shortest.toFixed(1) : String(shortest);
}

function highlighted(line: string, state: SyntaxState): (HTMLElement | string)[] {
  const pieces: (HTMLElement | string)[] = [];
  for (let start = 0; start < line.length; ) {
    const [end, kind] = scan(line, start, state);
    const text = line.slice(start, end);
    if (kind !== 'annotation') pieces.push(kind ? h('span', { class: `glsl-${kind}` }, text) : text);
    start = end;
  }
  return pieces;
}

export interface Listing {
  rows: HTMLElement[];
  isLong: boolean;
  show(reading: Reading, chosen?: Watch): void;
}

export async function createListing(
  subject: Subject,
  inputsTitle: string,
  choose: (watch: Watch) => void,
): Promise<Listing> {
  const text = subject.source.split(/\r\n?|\n/);
  const hidden = new Set(subject.hiddenLines);
  const inFunction = new Set(subject.lines);
  const cells: { watch: Watch; chip: HTMLButtonElement; numbers: HTMLElement[] }[] = [];
  const chipFor = (watch: Watch): HTMLElement => {
    const numbers = Array.from({ length: watch.components }, () => h('span'));
    const attributes = { class: 'value', title: `${watch.type} ${watch.name}`, disabled: !watch.single };
    const chip = button(
      attributes,
      () => choose(watch),
      h('b', {}, watch.name),
      h('span', { class: 'numbers' }, ...numbers),
    );
    cells.push({ watch, chip, numbers });
    return chip;
  };
  const byLine = new Map<number, HTMLElement>();
  await forEachPaced(subject.watches, (watch) => {
    if (watch.hasAssignments && watch.role !== 'input') return;
    const chips = byLine.get(watch.line) ?? h('div');
    byLine.set(watch.line, chips);
    chips.append(chipFor(watch));
  });

  const state = { inComment: false };
  const rowFor = (line: number): HTMLElement => {
    const written = text[line - 1] ?? '';
    const code = h('code', {}, ...highlighted(written.trim().slice(0, LONGEST_LINE), state));
    code.style.setProperty('--indent', `${Math.min(written.search(/\S|$/), 12)}ch`);
    return h('div', { class: 'row' }, h('i', {}, line ? String(line) : ''), code, byLine.get(line) ?? '');
  };

  const brief = inFunction.size > MOST_LINES;
  const body = [...inFunction].filter(
    (line) => byLine.has(line) || !(brief || hidden.has(line) || !text[line - 1]?.trim()),
  );
  const others = [...byLine.keys()].filter((line) => !inFunction.has(line)).sort((a, b) => a - b);
  const rows: HTMLElement[] = [];
  await forEachPaced([...body, ...others], (line) => rows.push(rowFor(line)));
  rows.splice(body.length, 0, h('div', { class: 'heading' }, inputsTitle));
  return {
    rows,
    isLong: rows.length + cells.length > MOST_LINES,
    show({ values }, chosen) {
      for (const { watch, chip, numbers } of cells) {
        const reached = values[watch.index] ?? [];
        setAttribute(chip, 'aria-pressed', watch.single ? watch === chosen : null);
        numbers.forEach((cell, i) => {
          const value = reached[i];
          cell.textContent = value !== undefined ? `${exact(watch, value)} ` : i ? '' : '—';
        });
      }
    },
  };
}

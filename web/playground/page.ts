// The playground's markup and words, from layouts/playground.njk, and the lines in which it speaks to the reader.
import { button, h } from '../base/dom.ts';
import { fill } from '../words/fill.ts';

export function part<Type extends HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

const REMARK_MS = 4000;
const WORDS: Record<string, string> = JSON.parse(part('desk').dataset.words ?? '{}');

export const say = (phrase: string, ...values: unknown[]): string => fill(WORDS[phrase] ?? phrase, values);

/** Its message is a sentence for the reader. */
export class Refusal extends Error {
  constructor(phrase: string, ...values: unknown[]) {
    super(say(phrase, ...values));
  }
}

export function clearNews(): void {
  part('news').replaceChildren();
}

function report(kind: string, sentence: string, ...actions: HTMLElement[]): HTMLElement {
  const dismiss = button({ class: 'icon', 'aria-label': say('dismiss') }, () => line.remove(), '×');
  const line = h('p', { class: kind }, h('span', {}, sentence), ...actions, dismiss);
  return part('news').appendChild(line);
}

export function tell(sentence: string, undo?: () => void): void {
  report('', sentence, ...(undo ? [button({}, undo, say('undo'))] : []));
}

/** For what the page shows anyway. */
export function remark(sentence: string): void {
  const line = report('', sentence);
  setTimeout(() => line.remove(), REMARK_MS);
}

export function complain(error: unknown): void {
  report('bad', error instanceof Refusal ? error.message : say('failed', error));
}

/** Makes each `<details>` in the toolbar a menu: a click elsewhere, a choice or Escape closes it. */
export function watchMenus(): void {
  for (const menu of part('desk').querySelectorAll('details')) {
    addEventListener('click', (event) => {
      const isChoice = (event.target as Element).closest('[data-choice]');
      if (isChoice || !event.composedPath().includes(menu)) close();
    });
    // WebKit may not notice that a lazy image has come into view.
    menu.ontoggle = () => {
      for (const image of menu.querySelectorAll('img')) image.loading = 'eager';
    };
    addEventListener('focusin', (event) => event.composedPath().includes(menu) || close());
    addEventListener('keydown', ({ key }) => key === 'Escape' && close());
    const close = (): void => {
      if (menu.contains(document.activeElement)) menu.querySelector('summary')?.focus();
      menu.open = false;
    };
  }
}

/** Leaves a list that has not changed alone, and otherwise keeps the focus in the row with the same `data-key`. */
export function replaceRows(list: HTMLElement, rows: HTMLElement[], force = false): void {
  if (!force && rows.map(({ outerHTML }) => outerHTML).join('') === list.innerHTML) return;
  const focused = list.contains(document.activeElement) && document.activeElement?.closest('li');
  list.replaceChildren(...rows);
  const row = focused && rows.find(({ dataset }) => dataset.key === focused.dataset.key);
  if (row) row.querySelector<HTMLElement>('button:last-child')?.focus();
}

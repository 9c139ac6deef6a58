// The place in a run: a slider over the depth of its calls, a debugger's buttons and keys, and the calls that led there.
import { button, h, svg } from '../base/dom.ts';
import type { Words } from '../words/words.ts';
import { HEIGHT, line, stretched } from './curves.ts';
import { real } from './numbers.ts';
import type { Run } from './run.ts';
import type { Call } from './tools.ts';

const COLUMNS = 400;

type Move = (run: Run, cursor: number) => number;

const MOVES = {
  'step-back': (_, cursor) => cursor - 1,
  'step-in': (run, cursor) => (cursor < run.contents.end ? cursor + 1 : run.contents.begin),
  'step-over': (run, cursor) =>
    cursor < run.contents.end ? run.trace.stepOver(cursor, 1) : run.contents.begin,
  'step-out': (run, cursor) => run.trace.stepOut(cursor),
} satisfies Record<string, Move>;

const ICONS: Record<keyof typeof MOVES, string> = {
  'step-back': 'M15 9H4m4-4L4 9l4 4',
  'step-in': 'M9 2v9M5.5 7.5 9 11l3.5-3.5M8.6 15.5h.8',
  'step-over': 'M2.5 10a7 7 0 0 1 12.5-2M15.5 3.5v5h-5M8.6 14h.8',
  'step-out': 'M9 11V2M5.5 5.5 9 2l3.5 3.5M8.6 15.5h.8',
};

/** Left, right, Home and End are the slider's own. */
const SLIDER_KEYS: Record<string, Move> = {
  ArrowDown: (run, cursor) => run.trace.stepOver(cursor, 1),
  ArrowUp: (run, cursor) => run.trace.stepOver(cursor, -1),
  'Shift ArrowDown': MOVES['step-out'],
};
const DEBUGGER_KEYS: Record<string, Move> = {
  F10: MOVES['step-over'],
  F11: MOVES['step-in'],
  'Shift F11': MOVES['step-out'],
};

/** The mean depth of the calls in each column. */
function silhouette({ contents: { depths, begin, end } }: Run): SVGElement {
  const steps = end - begin;
  const means = Array.from({ length: COLUMNS }, (_, column) => {
    const first = begin + Math.floor((column * steps) / COLUMNS);
    const last = Math.max(begin + Math.floor(((column + 1) * steps) / COLUMNS), first + 1);
    return steps ? depths.subarray(first, last).reduce((sum, depth) => sum + depth, 0) / (last - first) : 0;
  });
  const deepest = Math.max(...means, 3);
  const outline = line(means.map((depth) => depth / deepest));
  return stretched(COLUMNS, undefined, svg('path', { d: `${outline}V${HEIGHT}H0z` }));
}

export class Timeline {
  #slider = h('input', { type: 'range' });
  #shape = h('div');
  #calls = h('span', { class: 'calls glsl' });
  #count = h('span', { class: 'count' });
  #buttons = Object.entries(MOVES).map(([name, move]) => {
    const icon = svg('path', { d: ICONS[name as keyof typeof MOVES] });
    const picture = svg('svg', { viewBox: '0 0 18 18', 'aria-hidden': true }, icon);
    return [name, button({}, () => this.#move(move), picture)] as const;
  });
  readonly box = h(
    'div',
    { class: 'timeline' },
    h(
      'div',
      { class: 'steppers' },
      ...this.#buttons.map(([, each]) => each),
      h('div', { class: 'track' }, this.#shape, this.#slider),
    ),
    h('div', { class: 'whereabouts' }, this.#calls, this.#count),
  );
  #run?: Run;
  #cursor = 0;

  /** The debugger's keys work anywhere within `keyed`. */
  constructor(
    readonly go: (cursor: number) => void,
    keyed: HTMLElement[],
  ) {
    this.#slider.oninput = () => go(this.#slider.valueAsNumber);
    const listen = (target: HTMLElement, keys: Record<string, Move>): void =>
      target.addEventListener('keydown', (event) => {
        const move = keys[event.shiftKey ? `Shift ${event.key}` : event.key];
        if (!move || !this.box.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this.#move(move);
      });
    listen(this.#slider, SLIDER_KEYS);
    for (const target of keyed) listen(target, DEBUGGER_KEYS);
  }

  #move(move: Move): void {
    if (this.#run) this.go(move(this.#run, this.#cursor));
  }

  show(run: Run | undefined, cursor: number, stack: Call[], words: Words): void {
    if (run !== this.#run) this.#shape.replaceChildren(run ? silhouette(run) : '');
    [this.#run, this.#cursor] = [run, cursor];
    const { begin = 0, end = 0, steps = 0, cut = false } = run?.contents ?? {};
    for (const [name, each] of this.#buttons) {
      Object.assign(each, { title: words.say(name), disabled: begin === end });
      each.setAttribute('aria-label', each.title);
    }
    const count = (number: number): string => number.toLocaleString(words.language);
    const [place, total] = [count(cursor - begin + 1), count(steps)];
    const ending = cut ? words.say('run-cut', count(end - begin), total) : words.say('run-over', total);
    this.#count.textContent = run ? (cursor < end ? words.say('step-of', place, total) : ending) : '';

    Object.assign(this.#slider, { min: begin, max: end, value: cursor, disabled: begin === end });
    const step =
      run &&
      cursor < end &&
      words.say(
        'step-said',
        place,
        run.site(cursor).line,
        run.name(cursor),
        run
          .components(cursor)
          .map((each) => real(each))
          .join(', '),
      );
    this.#slider.setAttribute('aria-label', words.say('timeline'));
    this.#slider.setAttribute('aria-valuetext', step || ending);

    this.#calls.replaceChildren(
      ...stack.map((call, depth) => {
        const at = stack[depth + 1]?.line ?? run?.site(cursor).line;
        const name = run?.code.functions[call.function]?.name ?? '';
        // To where that function carries on.
        const after = stack[depth + 1]?.end ?? cursor;
        return button({}, () => this.go(after), name, h('i', {}, at ? `:${at}` : ''));
      }),
    );
    if (run && cursor >= end) this.#calls.append(h('span', { class: 'count' }, words.say('last-values')));
    this.#calls.scrollLeft = this.#calls.scrollWidth;
  }
}

// The top of the inspector: which pixel it is and its colour, which of its runs to step through, and the two questions.
import { button, h, setAttribute, svg } from '../base/dom.ts';
import type { Size } from '../engine/pixels.ts';
import type { Words } from '../words/words.ts';
import type { Pixel } from './moment.ts';
import { real } from './numbers.ts';

export interface Requests {
  hold(pixel: Pixel): void;
  ask(purpose: 'fault' | 'work'): void;
  /** From 0, or -1 for the pixel itself. */
  visit(corner: number): void;
  toggleDigits(): void;
}

export interface Heading {
  pixel: Pixel;
  size: Size;
  color?: number[];
  asked?: string;
  corners: number;
  corner: number;
  allDigits: boolean;
}

export class Header {
  readonly box: HTMLElement;
  #fields = [h('input', { type: 'number', min: 0 }), h('input', { type: 'number', min: 0 })] as const;
  #swatch = h('span', { class: 'swatch' });
  #color = h('output', { class: 'glsl', 'aria-live': 'off' });
  #stages: HTMLElement;
  #fault: HTMLElement;
  #work: HTMLElement;
  #digits: HTMLElement;
  #pixel: Pixel = [0, 0];

  constructor(requests: Requests) {
    const [across, up] = this.#fields;
    across.oninput = up.oninput = () => {
      if (across.value && up.value) requests.hold([across.valueAsNumber, up.valueAsNumber]);
    };
    across.onblur = up.onblur = () => this.#showPixel();
    this.#stages = h(
      'span',
      { class: 'stages', role: 'group' },
      ...[-1, 0, 1, 2].map((corner) => button({}, () => requests.visit(corner))),
    );
    this.#fault = button({}, () => requests.ask('fault'));
    this.#work = button({}, () => requests.ask('work'));
    this.#digits = button({}, requests.toggleDigits);
    const fields = this.#fields.map((field, axis) => h('label', {}, axis ? 'y' : 'x', field));
    this.box = h(
      'div',
      { class: 'header' },
      ...fields,
      h('div', { class: 'questions' }, this.#fault, this.#work, this.#digits),
      h('div', { class: 'color' }, this.#color, this.#swatch),
      this.#stages,
    );
  }

  /** A field that is being typed in is left alone. */
  #showPixel(): void {
    this.#fields.forEach((field, axis) => {
      if (!field.matches(':focus')) field.value = String(this.#pixel[axis]);
    });
  }

  show({ pixel, size, color, asked, corners, corner, allDigits }: Heading, words: Words): void {
    this.#pixel = pixel;
    for (const [axis, field] of this.#fields.entries()) field.max = String((size[axis] ?? 1) - 1);
    this.#showPixel();
    const bytes = color?.slice(0, 3).map((channel) => Math.round(255 * Math.min(channel, 1)) || 0);
    this.#swatch.style.background = bytes ? `rgb(${bytes})` : 'none';
    this.#color.textContent = color?.map((channel) => real(channel, allDigits)).join(', ') ?? '';

    const label = (target: Element, text: string, title: string, pressed: boolean): void => {
      if (target.textContent !== text) target.textContent = text;
      setAttribute(target, 'title', title);
      setAttribute(target, 'aria-pressed', pressed);
    };
    label(this.#fault, words.say('ask-fault'), words.say('ask-fault-title'), asked === 'fault');
    label(this.#work, words.say('ask-work'), words.say('ask-work-title'), asked === 'work');
    label(this.#digits, words.say('all-digits'), words.say('all-digits-title'), allDigits);
    // Once shown it stays, so that nothing moves as the pointer crosses the edge of a mesh.
    if (corners) this.#stages.classList.add('used');
    [...this.#stages.children].forEach((each, i) => {
      const text = i ? words.say('corner', i) : words.say('the-pixel');
      label(each, text, i ? words.say('corner-title', i) : text, corner + 1 === i);
      (each as HTMLButtonElement).disabled = i > corners;
    });
  }
}

/** A primitive on the picture, from its corners' gl_Position, with one of them marked. */
export function outlineOf(positions: number[][], marked: number): SVGElement {
  const points = positions.map(([x = 0, y = 0, , w = 1]) => (w > 0 ? `${x / w} ${-y / w}` : ''));
  const edges = points.includes('') ? '' : `M${points.join('L')}z`;
  const dot = points[marked] ? `M${points[marked]}h0` : '';
  const layers = ['shade', 'light'].flatMap((layer) => [
    svg('path', { d: edges, class: layer }),
    svg('path', { d: dot, class: `${layer} corner` }),
  ]);
  return svg(
    'svg',
    { class: 'primitive', viewBox: '-1 -1 2 2', preserveAspectRatio: 'none', 'aria-hidden': true },
    ...layers,
  );
}

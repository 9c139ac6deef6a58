// The inspected pixel, and the ways to move it: pointing, the arrow keys, and a field for each coordinate.
import { h, positionIn } from '../base/dom.ts';
import { ARROWS } from '../panel/gestures.ts';
import type { Host } from '../panel/host.ts';
import { pixelAt } from './probe.ts';

const PIXELS_WITH_SHIFT = 10;

type Point = [u: number, v: number];

export class Reticle {
  readonly tag = h('span', { class: 'tag glsl' });
  readonly mark = h('div', { class: 'reticle', tabindex: 0, role: 'application' }, this.tag);
  readonly fields = [h('input', { type: 'number', min: 0 }), h('input', { type: 'number', min: 0 })] as const;
  #point: Point = [0.5, 0.5];
  /** Where it goes back to when the pointer leaves, so that the listing can be reached without losing the pixel. */
  #pinned?: Point;
  #listening = new AbortController();

  constructor(
    readonly host: Host,
    readonly moved: () => void,
  ) {
    const { canvas } = host.frame;
    const { signal } = this.#listening;
    const follow = (event: PointerEvent): void => this.#moveTo(positionIn(canvas, event), event.buttons > 0);
    canvas.addEventListener('pointermove', follow, { signal });
    canvas.addEventListener('pointerdown', follow, { signal });
    canvas.addEventListener('click', () => this.mark.focus({ preventScroll: true }), { signal });
    canvas.addEventListener('pointerleave', () => this.#pinned && this.#moveTo(this.#pinned, true), {
      signal,
    });
    this.mark.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      const [x, y] = this.pixel;
      const stride = event.shiftKey ? PIXELS_WITH_SHIFT : 1;
      this.#moveToPixel(x + arrow[0] * stride, y + arrow[1] * stride);
    };
    const [across, up] = this.fields;
    across.oninput = up.oninput = () => {
      if (across.value && up.value) this.#moveToPixel(across.valueAsNumber, up.valueAsNumber);
    };
    across.onchange = up.onchange = () => this.show(true);
    this.show();
  }

  get pixel(): [x: number, y: number] {
    return pixelAt(this.host.picture.surface.size, ...this.#point);
  }

  /** A field that is being typed in is left alone, unless `force`. */
  show(force = false): void {
    const { size } = this.host.picture.surface;
    const [x, y] = this.pixel;
    const [u, v] = [(x + 0.5) / size[0], (y + 0.5) / size[1]];
    this.mark.style.left = `${100 * u}%`;
    this.mark.style.bottom = `${100 * v}%`;
    this.mark.classList.toggle('right', u > 0.5);
    this.mark.classList.toggle('high', v > 0.8);
    this.fields.forEach((field, axis) => {
      field.max = String((size[axis] ?? 1) - 1);
      if (force || this.host.frame.root.activeElement !== field) field.value = String(axis ? y : x);
    });
  }

  remove(): void {
    this.#listening.abort();
    this.mark.remove();
  }

  #moveToPixel(x: number, y: number): void {
    const [width, height] = this.host.picture.surface.size;
    this.#moveTo([(x + 0.5) / width, (y + 0.5) / height], true);
  }

  #moveTo(point: Point, pins: boolean): void {
    this.#point = point;
    if (pins) this.#pinned = point;
    this.show();
    this.moved();
  }
}

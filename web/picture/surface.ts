// The box that a picture is shown in: its size in device pixels, whether it is in sight, and the canvas that it holds.

import { h } from '../base/dom.ts';
import { LARGEST_SIDE, type Size, showPixels } from '../engine/pixels.ts';

// Still pictures out of sight are dropped, oldest first, past this many pixels on the page (128 MB).
const MOST_STILL_PIXELS = 2 ** 25;

const stills = new Map<Surface, HTMLCanvasElement>();

export class Surface {
  size: Size = [0, 0];
  inSight = false;
  #resizes = new ResizeObserver(([entry]) => this.measure(entry?.devicePixelContentBoxSize?.[0]));
  #sightings = new IntersectionObserver((entries) => {
    this.inSight = Boolean(entries.pop()?.isIntersecting);
    if (this.inSight) this.measure();
    this.changed(false);
  });

  /** `changed` is told whether the picture has to be drawn again. */
  constructor(
    readonly box: HTMLElement,
    readonly changed: (stale: boolean) => void,
  ) {}

  observe(): void {
    this.#resizes.observe(this.box);
    this.#sightings.observe(this.box);
  }

  unobserve(): void {
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.inSight = false;
    this.hold();
  }

  /** `snapped` is the browser's own count of pixels, which knows how the box falls on the screen's grid. */
  measure(snapped?: ResizeObserverSize): void {
    const style = getComputedStyle(this.box);
    const sides = [style.width, style.height].map((side) =>
      side.endsWith('px') ? Number.parseFloat(side) : 0,
    );
    // Slides enlarge their contents by a transform or by zoom. One that shrinks may be the start of an animation.
    const enlarged = this.box.getBoundingClientRect().width / (sides[0] || 1);
    const exact = sides.map((side) => side * devicePixelRatio * (enlarged > 1.01 ? enlarged : 1));
    const scale = Math.min(1, LARGEST_SIDE / Math.max(...exact));
    const known = snapped ? [snapped.inlineSize, snapped.blockSize] : this.size;
    const size = exact.map((side, axis) => {
      const candidate = known[axis] ?? 0;
      return Math.abs(candidate - side * scale) < 1 ? candidate : Math.round(side * scale);
    }) as Size;
    if (String(size) === String(this.size)) return;
    this.size = size;
    this.changed(true);
  }

  /** Shows a live canvas, or nothing. */
  hold(canvas?: HTMLCanvasElement): void {
    if (this.box.firstChild === canvas) return;
    const still = stills.get(this);
    if (still) still.width = 0;
    stills.delete(this);
    this.box.replaceChildren(...(canvas ? [canvas] : []));
  }

  holdStill(pixels: ImageData): void {
    const canvas = stills.get(this) ?? h('canvas');
    showPixels(canvas, pixels);
    this.hold(canvas);
    stills.set(this, canvas);
    let total = 0;
    for (const [surface, { width, height }] of [...stills].reverse()) {
      total += width * height;
      if (total <= MOST_STILL_PIXELS || surface.inSight) continue;
      surface.hold();
      surface.changed(true);
    }
  }
}

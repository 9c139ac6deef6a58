// The pixel that the reader points at, and its mark on the picture. The inspector and `watch` aids share it.
import { h, positionIn } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import type { Size } from '../engine/pixels.ts';
import { ARROWS } from '../panel/gestures.ts';
import type { Host } from '../panel/host.ts';
import { type Pixel, pixelAt } from './moment.ts';
import css from './reticle.css?text';

const PIXELS_WITH_SHIFT = 10;

type Point = [u: number, v: number];

const reticles = new WeakMap<Host, Reticle>();

export class Reticle {
  readonly tag = h('span', { class: 'tag' });
  readonly mark = h('div', { class: 'reticle', tabindex: 0, role: 'application' }, this.tag);
  /** Covers the picture. It is beside the overlay and not in it, since aids rebuild that. */
  readonly sights = h('div', { class: 'sights' }, this.mark);
  #size: Size = [1, 1];
  #point: Point;
  /** Where it goes back to when the pointer leaves, so that the listing can be reached without losing the pixel. */
  #pinned?: Point;
  #followers = new Set<() => void>();
  #listening = new AbortController();

  /** The figure's reticle, which is there for as long as anything follows it. */
  static follow(host: Host, moved: () => void, until: AbortSignal): Reticle {
    const reticle = reticles.get(host) ?? new Reticle(host);
    reticles.set(host, reticle);
    reticle.#followers.add(moved);
    until.addEventListener('abort', () => {
      reticle.#followers.delete(moved);
      if (reticle.#followers.size) return;
      reticles.delete(host);
      reticle.#listening.abort();
      reticle.sights.remove();
      host.frame.canvas.classList.remove('aiming');
    });
    return reticle;
  }

  private constructor(readonly host: Host) {
    const { canvas, overlay, root } = host.frame;
    const { signal } = this.#listening;
    const [u = 0.5, v = 0.5] = host.picture.figure.pointer();
    this.#point = [u, v];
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
      const [x, y] = pixelAt(this.#size, ...this.#point);
      const stride = event.shiftKey ? PIXELS_WITH_SHIFT : 1;
      this.hold([x + arrow[0] * stride, y + arrow[1] * stride]);
    };
    adoptStyle(root, css);
    canvas.classList.add('aiming');
    overlay.after(this.sights);
  }

  /** In a pass of that size, whose pixels the mark and the keys go by from now on. */
  pixelIn(size: Size): Pixel {
    this.#size = size;
    this.mark.setAttribute('aria-label', this.host.words.say('reticle'));
    this.#show();
    return pixelAt(size, ...this.#point);
  }

  hold([x, y]: Pixel): void {
    const [width, height] = this.#size;
    this.#moveTo([(x + 0.5) / width, (y + 0.5) / height], true);
  }

  #show(): void {
    const [x, y] = pixelAt(this.#size, ...this.#point);
    const [u, v] = [(x + 0.5) / this.#size[0], (y + 0.5) / this.#size[1]];
    this.mark.style.left = `${100 * u}%`;
    this.mark.style.bottom = `${100 * v}%`;
    this.mark.classList.toggle('right', u > 0.5);
    this.mark.classList.toggle('high', v > 0.8);
  }

  #moveTo(point: Point, pins: boolean): void {
    this.#point = point;
    if (pins) this.#pinned = point;
    this.#show();
    for (const moved of this.#followers) moved();
  }
}

// Shows the picture's own pixels around a point, enlarged.

import { h } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import { readPixels, showPixels } from '../engine/pixels.ts';
import type { Point } from '../engine/records.ts';
import type { Host } from './host.ts';
import css from './magnifier.css?text';

const PIXELS_ACROSS = 17;

export async function drawMagnifier(
  box: HTMLElement,
  { picture, frame }: Host,
  { u, v }: Point,
): Promise<void> {
  const { size } = picture.surface;
  const across = Math.min(PIXELS_ACROSS, ...size);
  if (!across) return;
  const corner = (share: number, side: number): number =>
    Math.min(Math.max(Math.round(share * side - across / 2), 0), side - across);
  const pixels = await readPixels(picture.figure, size, [
    corner(u, size[0]),
    corner(v, size[1]),
    across,
    across,
  ]);
  if (!pixels) return;
  adoptStyle(frame.root, css);
  if (!box.firstChild) box.append(h('i'), h('canvas'));
  // The lens keeps to the side that the point is not on.
  box.classList.toggle('left', u > 0.6);
  box.style.setProperty('--side', `${(100 * across) / size[0]}%`);
  showPixels(box.lastChild as HTMLCanvasElement, pixels);
}

// Shows the picture's own pixels around a point, enlarged.
import { readPixels, showPixels } from '../engine/pixels.ts';
import type { Point } from '../engine/records.ts';
import { adoptStyle, h } from './dom.ts';
import css from './magnifier.css?text';
import type { View } from './view.ts';

const PIXELS_ACROSS = 17;

export async function drawMagnifier(box: HTMLElement, view: View, { u, v }: Point): Promise<void> {
  const { size } = view.picture.surface;
  const across = Math.min(PIXELS_ACROSS, ...size);
  if (!across) return;
  const corner = (share: number, side: number): number =>
    Math.min(Math.max(Math.round(share * side - across / 2), 0), side - across);
  const pixels = await readPixels(
    view.figure,
    size,
    [corner(u, size[0]), corner(v, size[1]), across, across],
    view.picture,
  );
  if (!pixels) return;
  adoptStyle(view.frame.root, css);
  if (!box.firstChild) box.append(h('i'), h('canvas'));
  // The lens keeps to the side that the point is not on.
  box.classList.toggle('left', u > 0.6);
  box.style.setProperty('--side', `${(100 * across) / size[0]}%`);
  showPixels(box.lastChild as HTMLCanvasElement, pixels);
}

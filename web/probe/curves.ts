// Curves as SVG paths, in a box that is as wide as they have points and HEIGHT high.
import { svg } from '../base/dom.ts';

export const HEIGHT = 1000;

// More dots would run together.
export const MOST_DOTS = 48;

const level = (height: number): number => Math.round(HEIGHT * (1 - height));

/** `heights` run from 0 to 1, and NaN leaves a gap. Only every `stride`th is drawn, and the last. */
export function line(heights: ArrayLike<number>, stride = 1): string {
  let path = '';
  let pen = 'M';
  const last = heights.length - 1;
  for (let i = 0; i <= last; i = i < last ? Math.min(i + stride, last) : i + 1) {
    const height = heights[i] as number;
    if (!Number.isNaN(height)) path += `${pen}${i} ${level(height)}`;
    pen = Number.isNaN(height) ? 'M' : 'L';
  }
  return path;
}

export function dots(heights: ArrayLike<number>, only = Array.from(heights, (_, i) => i)): string {
  return only
    .map((i) => (Number.isFinite(heights[i]) ? `M${i} ${level(heights[i] as number)}h0` : ''))
    .join('');
}

/** A path for each curve, which has the colour of its channel if there are several. */
export function paths<T>(curves: T[], pathOf: (curve: T) => string, kind = 'curve'): SVGElement[] {
  return curves.map((curve, i) =>
    svg('path', { d: pathOf(curve), class: curves.length > 1 ? `${kind} channel-${i}` : kind }),
  );
}

/** Stretched to the size that its style gives it. */
export function stretched(points: number, label: string | undefined, ...children: SVGElement[]): SVGElement {
  const access = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true };
  const viewBox = `0 0 ${Math.max(points - 1, 1)} ${HEIGHT}`;
  return svg('svg', { viewBox, preserveAspectRatio: 'none', ...access }, ...children);
}

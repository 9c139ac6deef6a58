// Draws a plot that the engine has fitted to its axes.
import { brief, svg } from '../base/dom.ts';
import type { Aid, Plot } from '../engine/records.ts';
import type { Words } from '../words/words.ts';

const CHANNEL_COLORS = ['#e5484d', '#30a46c', '#3e7bfa'];

const percent = (share: number): string => `${100 * share}%`;

/**
 * In thousandths of the height. It leaves out a sample that a straight line passes within half of one, since a slow
 * machine takes longer over some hundreds of segments than over the picture.
 */
function pathOf(curve: Float32Array): string {
  const heights = curve.map((y) => 1000 * (1 - Math.min(Math.max(y, -1), 2)));
  let path = '';
  // The last point that was kept, and the slopes from it that pass near every sample since.
  let [from, start, least, most] = [0, Number.NaN, 0, 0];
  heights.forEach((y, i) => {
    least = Math.max(least, (y - 0.5 - start) / (i - from));
    most = Math.min(most, (y + 0.5 - start) / (i - from));
    const onwards = ((heights[i + 1] as number) - start) / (i + 1 - from);
    if (onwards >= least && onwards <= most) return;
    if (!Number.isNaN(y)) path += `${Number.isNaN(start) ? 'M' : 'L'}${i} ${Math.round(y)}`;
    [from, start, least, most] = [i, y, -Infinity, Infinity];
  });
  return path;
}

export function drawPlot(
  box: HTMLElement,
  aid: Aid,
  { curves, xTicks, yTicks, marker }: Plot,
  words: Words,
): void {
  const [xLabel, yLabel] = [words.pick(aid.x), words.pick(aid.y)];
  const upright = (position: number): SVGElement =>
    svg('line', { x1: percent(position), x2: percent(position), y2: '100%' });
  const paths = curves.map((curve, i) => {
    const path = svg('path', { d: pathOf(curve) });
    if (curves.length > 1) path.style.stroke = CHANNEL_COLORS[i] ?? '';
    return path;
  });
  const cursor = upright(marker);
  cursor.style.stroke = marker >= 0 && marker <= 1 ? 'currentColor' : 'none';
  box.replaceChildren(
    svg(
      'svg',
      { role: 'img', 'aria-label': `${yLabel} / ${xLabel}` },
      ...xTicks.flatMap(({ value, position }) => [
        upright(position),
        svg('text', { x: percent(position), y: '100%', dy: 15, 'text-anchor': 'middle' }, brief(value, 10)),
      ]),
      ...yTicks.flatMap(({ value, position }) => {
        const y = percent(1 - position);
        return [
          svg('line', { y1: y, y2: y, x2: '100%' }),
          svg('text', { x: -6, y, dy: 4, 'text-anchor': 'end' }, brief(value, 10)),
        ];
      }),
      svg('text', { x: -36, y: -12 }, yLabel),
      svg('text', { x: '100%', dx: 12, y: '100%', dy: 30, 'text-anchor': 'end' }, xLabel),
      cursor,
      // A little taller than the axes, so that a curve along the top or the bottom keeps its width.
      svg(
        'svg',
        {
          y: '-2%',
          height: '104%',
          viewBox: `0 -20 ${(curves[0]?.length ?? 1) - 1} 1040`,
          preserveAspectRatio: 'none',
        },
        ...paths,
      ),
    ),
  );
}

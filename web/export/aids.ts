// Paints what explains a picture into its file: the labels, the swept value, and a strip of plots underneath.
import type { Band } from '../base/bands.ts';
import { brief, h } from '../base/dom.ts';
import { read } from '../engine/contexts.ts';
import type { Size } from '../engine/pixels.ts';
import type { Aid, Lesson, Plot, Point, Readings } from '../engine/records.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import type { Words } from '../words/words.ts';

type Pen = CanvasRenderingContext2D;

/** Lengths here are those of a figure this wide, so a file looks the same at any size. */
const WIDTH = 560;
const PLOT_HEIGHT = 160;
/** In pixels. Text in a narrower file could not be read. */
export const NARROWEST = 240;

const INK = '#3c4048';
const ACCENT = '#3e7bfa';
const CHANNEL_COLORS = ['#e5484d', '#30a46c', ACCENT];

const font = (size: number): string => `${size}px system-ui, sans-serif`;

const plotCount = ({ aids }: Lesson): number => aids.filter(({ kind }) => kind === 'plot').length;

/** The height of the plots, two to a row, as a share of the file's width. */
export const stripShare = (lesson: Lesson): number =>
  (Math.ceil(plotCount(lesson) / 2) * PLOT_HEIGHT) / WIDTH;

/** What the plots leave of a file. They take at most two thirds. */
export function pictureSize(lesson: Lesson, [width, height]: Size): Size {
  return [width, Math.max(height - Math.round(width * stripShare(lesson)), Math.ceil(height / 3))];
}

function write(pen: Pen, text: string, x: number, y: number, align: CanvasTextAlign): void {
  pen.textAlign = align;
  pen.fillText(text, x, y);
}

function line(pen: Pen, color: string, ...[x0, y0, x1, y1]: [number, number, number, number]): void {
  pen.strokeStyle = color;
  pen.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
}

/** In a cell whose top left corner is the origin. */
function paintPlot(pen: Pen, aid: Aid, plot: Plot, [cellWidth, cellHeight]: Size, words: Words): void {
  const [left, top, width, height] = [48, 28, cellWidth - 68, Math.max(cellHeight - 64, 1)];
  const x = (share: number): number => left + share * width;
  const y = (share: number): number => top + (1 - share) * height;
  Object.assign(pen, { font: font(11), fillStyle: INK, lineWidth: 1 });
  for (const { value, position } of plot.xTicks) {
    line(pen, '#dfe1e5', x(position), y(0), x(position), y(1));
    write(pen, brief(value, 10), x(position), y(0) + 11, 'center');
  }
  for (const { value, position } of plot.yTicks) {
    line(pen, '#dfe1e5', x(0), y(position), x(1), y(position));
    write(pen, brief(value, 10), left - 6, y(position), 'right');
  }
  write(pen, words.pick(aid.y), 12, 13, 'left');
  write(pen, words.pick(aid.x), x(1) + 8, y(0) + 26, 'right');
  if (plot.marker >= 0 && plot.marker <= 1) line(pen, INK, x(plot.marker), y(0), x(plot.marker), y(1));

  pen.clip(new Path2D(`M${left} ${top - 2}h${width}v${height + 4}h${-width}z`));
  plot.curves.forEach((curve, channel) => {
    pen.beginPath();
    curve.forEach((share, i) => {
      const point = [x(i / (curve.length - 1)), y(Math.min(Math.max(share, -1), 2))] as const;
      pen[Number.isNaN(curve[i - 1]) ? 'moveTo' : 'lineTo'](...point);
    });
    Object.assign(pen, {
      lineWidth: 2,
      strokeStyle: plot.curves.length > 1 ? CHANNEL_COLORS[channel] : ACCENT,
    });
    pen.stroke();
  });
}

function paintLabel(pen: Pen, aid: Aid, { u, v, number }: Point, height: number, words: Words): void {
  if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return;
  const text = words.pick(aid.text).replace('{}', number.toFixed(aid.digits));
  Object.assign(pen, {
    font: font(13),
    textAlign: 'center',
    fillStyle: '#fff',
    strokeStyle: '#000a',
    lineWidth: 3,
  });
  const inside = (place: number, margin: number, room: number): number =>
    Math.min(Math.max(place, margin), room - margin);
  const at = [
    inside(u * WIDTH, pen.measureText(text).width / 2 + 4, WIDTH),
    inside((1 - v) * height, 14, height),
  ] as const;
  pen.strokeText(text, ...at);
  pen.fillText(text, ...at);
}

/** The swept slider, in the bottom left corner. Its box is as wide in every frame. */
function paintSlider(
  pen: Pen,
  { figure, lesson }: Snapshot,
  name: string,
  height: number,
  words: Words,
): void {
  const index = lesson.parameters.findIndex((each) => each.name === name);
  const {
    label,
    min = 0,
    max = 1,
    unit = '',
    logarithmic,
  } = lesson.parameters[index] as Lesson['parameters'][0];
  const value: number = figure.state().values[index];
  const scale = logarithmic ? Math.log : Number;
  const share = (scale(value) - scale(min)) / (scale(max) - scale(min) || 1);
  pen.font = font(13);
  const width = Math.min(pen.measureText(`${words.pick(label)}  0.00000 ${unit}`).width, WIDTH - 40);
  pen.translate(18, height - 46);
  pen.fillStyle = '#000b';
  pen.fillRect(-10, 0, width + 20, 38);
  pen.fillStyle = '#fff';
  write(pen, words.pick(label), 0, 14, 'left');
  write(pen, `${brief(value)} ${unit}`.trim(), width, 14, 'right');
  pen.lineWidth = 3;
  line(pen, '#fff5', 0, 29, width, 29);
  line(pen, '#fff', 0, 29, share * width, 29);
}

/** Reads the aids, and gives what paints them over one band of a file. `picture` is the band's part of that. */
export async function aidsPainter(
  snapshot: Snapshot,
  [width, height]: Size,
  words: Words,
  swept?: string,
): Promise<(band: Band, picture?: ImageData) => ImageData> {
  const { figure, lesson } = snapshot;
  const size = pictureSize(lesson, [width, height]);
  const readings = lesson.aids.some(({ moves }) => !moves)
    ? await read<Readings>(
        figure,
        size,
        (stage) => stage.readAids(figure, size),
        (stage, ticket) => stage.collectAids(ticket, figure),
      )
    : [];

  const scale = width / WIDTH;
  const pictureHeight = size[1] / scale;
  const count = plotCount(lesson);
  const cell: Size = [WIDTH / Math.min(count, 2), (height / scale - pictureHeight) / Math.ceil(count / 2)];
  let plots = 0;
  const paints = lesson.aids.map((aid, i) => {
    const reading = readings?.[i];
    const place = aid.kind === 'plot' ? plots++ : 0;
    return (pen: Pen): void => {
      if (reading && 'curves' in reading) {
        pen.translate((place % 2) * cell[0], pictureHeight + Math.floor(place / 2) * cell[1]);
        paintPlot(pen, aid, reading, cell, words);
      } else if (reading && aid.kind === 'label') paintLabel(pen, aid, reading, pictureHeight, words);
    };
  });
  if (swept !== undefined) paints.push((pen) => paintSlider(pen, snapshot, swept, pictureHeight, words));

  return ({ top, rows }, picture) => {
    const pen = h('canvas', { width, height: rows }).getContext('2d', { willReadFrequently: true }) as Pen;
    Object.assign(pen, { fillStyle: '#fff', textBaseline: 'middle', lineJoin: 'round' });
    pen.fillRect(0, 0, width, rows);
    if (picture) pen.putImageData(picture, 0, 0);
    pen.setTransform(scale, 0, 0, scale, 0, -top);
    for (const paint of paints) {
      pen.save();
      paint(pen);
      pen.restore();
    }
    return pen.getImageData(0, 0, width, rows);
  };
}

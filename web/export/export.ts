// A figure's picture as a file. It is drawn from a copy, so the figure on the page carries on undisturbed.
import { h } from '../base/dom.ts';
import { failure, type Problem, problem } from '../base/problem.ts';
import type { BlobOptions } from '../element/types.ts';
import type { Size } from '../engine/pixels.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import type { Words } from '../words/words.ts';
import { NARROWEST, paintAids, pictureSize, stripShare } from './aids.ts';
import { bands } from './bands.ts';
import { planLoop, planSize } from './plan.ts';

const PNG_SIDE = 1280;
const GIF_SIDE = 640;
/** For a GIF whose size is left to us. */
const GIF_BYTES = 5_000_000;
/** Reading this many back from the GPU takes the page a few milliseconds. */
const PIXELS_PER_READ = 1 << 20;

/** Browsers before 2022 give no reason. */
const reasonOf = ({ reason }: AbortSignal): unknown => reason ?? new DOMException('', 'AbortError');

async function* draw(snapshot: Snapshot, size: Size, signal?: AbortSignal) {
  const [width, height] = size;
  for (const { top, rows } of bands(size, PIXELS_PER_READ)) {
    const pixels = await snapshot.pixels(size, [0, height - top - rows, width, rows]);
    if (signal?.aborted) throw reasonOf(signal);
    yield { top, pixels };
  }
}

/** The file's size, and whether it has room for aids. Plots make it taller, unless both sides are given. */
function planFile(
  options: BlobOptions,
  { aspect, lesson }: Snapshot,
  side: number,
): [size: Size, aids: boolean] {
  const explained = options.aids && planSize(options, 1 / (1 / aspect + stripShare(lesson)), side);
  return explained && explained[0] >= NARROWEST
    ? [explained, true]
    : [planSize(options, aspect, side), false];
}

/** With `words`, it has aids. */
async function paint(snapshot: Snapshot, size: Size, options: BlobOptions, words?: Words) {
  const pen = h('canvas', { width: size[0], height: size[1] }).getContext('2d', { willReadFrequently: true });
  if (!pen) throw failure(problem('no-png'));
  const picture = words ? pictureSize(snapshot.lesson, size) : size;
  for await (const { top, pixels } of draw(snapshot, picture, options.signal)) {
    pen.putImageData(pixels, 0, top);
    options.onProgress?.((top + pixels.height) / picture[1]);
  }
  if (words) await paintAids(pen, snapshot, words, options.sweep);
  return pen;
}

async function png(snapshot: Snapshot, options: BlobOptions, words: Words): Promise<Blob> {
  const [size, aids] = planFile(options, snapshot, PNG_SIDE);
  const { canvas } = await paint(snapshot, size, { ...options, sweep: undefined }, aids ? words : undefined);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw failure(problem('no-png'));
  return blob;
}

async function gif(snapshot: Snapshot, options: BlobOptions, words: Words): Promise<Blob> {
  const { width, height, sweep, signal, onProgress } = options;
  const [size, aids] = planFile(options, snapshot, GIF_SIDE);
  const loop = planLoop(options, snapshot.lesson);
  const start = snapshot.figure.time();
  const drawAt = async (stop: number, size: Size): Promise<ArrayBuffer> => {
    if (sweep === undefined) snapshot.seek(start + stop);
    else snapshot.set(sweep, stop);
    if (aids)
      return (await paint(snapshot, size, { sweep, signal }, words)).getImageData(0, 0, ...size).data.buffer;
    const rgba = new Uint8Array(4 * size[0] * size[1]);
    for await (const { top, pixels } of draw(snapshot, size, signal))
      rgba.set(pixels.data, 4 * top * size[0]);
    return rgba.buffer;
  };
  const { makeGif } = await import('./gif.ts');
  return makeGif({ loop, drawAt, onProgress }, size, (width ?? height) ? Infinity : GIF_BYTES);
}

async function make(snapshot: Snapshot, options: BlobOptions, words: Words): Promise<Blob> {
  const { type = 'image/png', signal } = options;
  if (type !== 'image/png' && type !== 'image/gif') throw failure(problem('export-type', type));
  if (signal?.aborted) throw reasonOf(signal);
  return (type === 'image/png' ? png : gif)(snapshot, options, words);
}

/** Disposes of `snapshot`. `name` is how the caller knows an option. */
export function exportBlob(
  snapshot: Snapshot,
  options: BlobOptions,
  words: Words,
  name = (option: string): string => option,
): Promise<Blob> {
  const { signal } = options;
  const explained = (error: { problem?: Problem }): unknown => {
    if (!error?.problem) return error;
    const { phrase, values } = error.problem;
    const [first = '', ...rest] = values;
    const Kind = /range|sweep|type/.test(phrase) ? RangeError : Error;
    return new Kind(words.say(phrase, phrase.endsWith('range') ? name(first) : first, ...rest));
  };
  // The caller hears of an abort at once. The work notices after the picture that it is drawing.
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal && reasonOf(signal));
    signal?.addEventListener('abort', abort);
    make(snapshot, options, words)
      .then(resolve, (error) => reject(explained(error)))
      .finally(() => {
        signal?.removeEventListener('abort', abort);
        snapshot.dispose();
      });
  });
}

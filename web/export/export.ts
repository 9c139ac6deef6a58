// A figure's picture as a file. It is drawn from a copy, so the figure on the page carries on undisturbed.
import { offload } from '../assets/offload.ts';
import { bands } from '../base/bands.ts';
import { h } from '../base/dom.ts';
import { failure, type Problem, problem } from '../base/problem.ts';
import { nextTask } from '../base/tasks.ts';
import type { BlobOptions } from '../element/types.ts';
import type { Area, Size } from '../engine/pixels.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import type { Words } from '../words/words.ts';
import { aidsPainter, NARROWEST, pictureSize, stripShare } from './aids.ts';
import { planLoop, planSize } from './plan.ts';
import { encodePng } from './png/encode.ts';
import startPngWorker from './png/worker.ts?worker';

const PNG_SIDE = 1280;
const GIF_SIDE = 640;
/** For a GIF whose size is left to us. */
const GIF_BYTES = 5_000_000;
/** A canvas for more stalls the page while its memory is cleared. */
const MOST_PIXELS_IN_PAGE = 1 << 21;

/** Browsers before 2022 give no reason. */
const reasonOf = ({ reason }: AbortSignal): unknown => reason ?? new DOMException('', 'AbortError');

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

/** The file's pixels, a band at a time from the top. With `words`, it has aids. */
async function* draw(snapshot: Snapshot, size: Size, { sweep, signal }: BlobOptions, words?: Words) {
  const [width, height] = words ? pictureSize(snapshot.lesson, size) : size;
  await snapshot.settled();
  const withAids = words && (await aidsPainter(snapshot, size, words, sweep));
  for (const band of bands(size)) {
    const rows = Math.min(band.rows, height - band.top);
    const area: Area = [0, height - band.top - rows, width, rows];
    const picture = rows > 0 ? await snapshot.pixels([width, height], area) : undefined;
    if (!picture) await nextTask();
    if (signal?.aborted) throw reasonOf(signal);
    yield { ...band, rgba: (withAids?.(band, picture) ?? (picture as ImageData)).data };
  }
}

async function png(snapshot: Snapshot, options: BlobOptions, words: Words): Promise<Blob> {
  const { signal, onProgress } = options;
  const [size, aids] = planFile(options, snapshot, PNG_SIDE);
  const parts: Blob[] = [];
  for await (const { top, rows, rgba } of draw(snapshot, size, { signal }, aids ? words : undefined)) {
    parts.push(new Blob([rgba]));
    onProgress?.((top + rows) / size[1]);
  }
  const pixels = { name: 'PNG', rgba: new Blob(parts), size };
  const run = (): Promise<Blob> => encodePng(h('canvas'), pixels);
  return size[0] * size[1] > MOST_PIXELS_IN_PAGE
    ? offload(startPngWorker, async () => ({ run }), pixels)
    : run();
}

async function gif(snapshot: Snapshot, options: BlobOptions, words: Words): Promise<Blob> {
  const { width, height, sweep, onProgress } = options;
  const [size, aids] = planFile(options, snapshot, GIF_SIDE);
  const loop = planLoop(options, snapshot.lesson);
  const start = snapshot.figure.time();
  const drawAt = async (stop: number, size: Size): Promise<ArrayBuffer> => {
    if (sweep === undefined) snapshot.seek(start + stop);
    else snapshot.set(sweep, stop);
    const whole = new Uint8Array(4 * size[0] * size[1]);
    for await (const { top, rgba } of draw(snapshot, size, options, aids ? words : undefined))
      whole.set(rgba, 4 * top * size[0]);
    return whole.buffer;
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

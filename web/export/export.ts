// A figure's picture as a file. It is drawn from a copy, so the figure on the page carries on undisturbed.
import { h } from '../element/dom.ts';
import { Snapshot } from '../element/snapshot.ts';
import type { BlobOptions } from '../element/types.ts';
import type { Asked, View } from '../element/view.ts';
import type { Size } from '../engine/pixels.ts';
import { bands } from './bands.ts';
import { planLoop, planSize } from './plan.ts';

const PNG_SIDE = 1280;
const GIF_SIDE = 640;
/** For a GIF whose size is left to us. */
const GIF_BYTES = 5_000_000;
/** Reading this many back from the GPU takes the page a few milliseconds. */
const PIXELS_PER_READ = 1 << 20;

async function* draw(snapshot: Snapshot, size: Size, signal?: AbortSignal) {
  const [width, height] = size;
  for (const { top, rows } of bands(size, PIXELS_PER_READ)) {
    const pixels = await snapshot.pixels(size, [0, height - top - rows, width, rows]);
    signal?.throwIfAborted();
    yield { top, pixels };
  }
}

async function png(snapshot: Snapshot, options: BlobOptions, aspect: number): Promise<Blob> {
  const [width, height] = planSize(options, aspect, PNG_SIDE);
  const canvas = h('canvas', { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  for await (const { top, pixels } of draw(snapshot, [width, height], options.signal)) {
    context?.putImageData(pixels, 0, top);
    options.onProgress?.((top + pixels.height) / height);
  }
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!context || !blob) throw new Error('The browser could not make a PNG of that size.');
  return blob;
}

async function gif(snapshot: Snapshot, options: BlobOptions, aspect: number): Promise<Blob> {
  const { width, height, sweep, signal, onProgress } = options;
  const size = planSize(options, aspect, GIF_SIDE);
  const loop = planLoop(options, snapshot.lesson);
  const start = snapshot.figure.time();
  const drawAt = async (stop: number, size: Size): Promise<ArrayBuffer> => {
    if (sweep === undefined) snapshot.figure.setTime(start + stop);
    else snapshot.set(sweep, stop);
    const rgba = new Uint8Array(4 * size[0] * size[1]);
    for await (const { top, pixels } of draw(snapshot, size, signal))
      rgba.set(pixels.data, 4 * top * size[0]);
    return rgba.buffer;
  };
  const { makeGif } = await import('./gif.ts');
  return makeGif({ loop, drawAt, onProgress }, size, (width ?? height) ? Infinity : GIF_BYTES);
}

export async function exportBlob(view: View, options: BlobOptions, asked?: Asked): Promise<Blob> {
  const { type = 'image/png', signal } = options;
  if (type !== 'image/png' && type !== 'image/gif') {
    throw new RangeError(`type must be image/png or image/gif, not ${type}`);
  }
  signal?.throwIfAborted();
  const snapshot = new Snapshot(view, asked);
  const work = (type === 'image/png' ? png : gif)(snapshot, options, snapshot.aspect || 16 / 9);

  // The caller hears of an abort at once. The work notices after the picture that it is drawing.
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => {
      signal?.removeEventListener('abort', abort);
      snapshot.dispose();
    });
  });
}

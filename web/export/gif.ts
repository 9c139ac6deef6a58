// Draws a loop frame by frame, and joins the encoded frames into a GIF.
import type { Size } from '../engine/pixels.ts';
import type { Frame } from './encoder.ts';
import { startEncoding } from './encoding.ts';
import type { Loop } from './plan.ts';

export interface Job {
  loop: Loop;
  /** The RGBA pixels of the picture at one of the loop's stops, top row first. Rejects once cancelled. */
  drawAt(stop: number, size: Size): Promise<ArrayBuffer>;
  onProgress: ((fraction: number) => void) | undefined;
}

const TRAILER = 0x3b;
/** How many pictures it takes to judge the size of the whole file. */
const PICTURES_TO_JUDGE = 4;

/** The file, or as soon as it is on course to pass `maxBytes`, the size that it would reach. */
async function attempt({ loop, drawAt, onProgress }: Job, size: Size, maxBytes: number) {
  const { stops, delayMs, reversible } = loop;
  const [width, height] = size;
  const encoding = await startEncoding({ width, height, delayMs, reversible });
  // Blobs, so that a long GIF is never copied in one task, and the browser may keep it on disk.
  const there: Blob[] = [];
  const back: Blob[] = [];
  let laterBytes = 0;
  try {
    let rgba: ArrayBuffer | undefined = await drawAt(stops[0] ?? 0, size);
    for (let i = 0; rgba; i++) {
      // The GPU draws the next picture while this one is encoded.
      const stop = stops[i + 1];
      const [frame, next]: [Frame, ArrayBuffer | undefined] = await Promise.all([
        encoding.encode(rgba),
        stop === undefined ? stop : drawAt(stop, size),
      ]);
      rgba = next;
      there.push(frame.bytes);
      // The loop's own first frame is the way back from the second.
      if (i > 1) back.unshift(frame.undo);
      if (i > 0) laterBytes += frame.bytes.size + frame.undo.size;

      const expected = (there[0]?.size ?? 0) + (laterBytes * (stops.length - 1)) / Math.max(i, 1);
      if (i + 1 >= Math.min(PICTURES_TO_JUDGE, stops.length) && expected >= maxBytes) return expected;
      onProgress?.((i + 1) / stops.length);
    }
  } finally {
    encoding.close();
  }
  return new Blob([...there, ...back, Uint8Array.of(TRAILER)], { type: 'image/gif' });
}

/** Starts again at a smaller size for as long as the file would pass `maxBytes`. */
export async function makeGif(job: Job, size: Size, maxBytes: number): Promise<Blob> {
  let done = 0;
  const report = (fraction: number): void => {
    done = fraction;
    job.onProgress?.(fraction);
  };
  const result = await attempt({ ...job, onProgress: report }, size, maxBytes);
  if (result instanceof Blob) return result;

  // Bytes go roughly as the area. The margin makes a third attempt rare.
  const scale = 0.85 * Math.sqrt(maxBytes / result);
  const smaller = size.map((side) => Math.ceil(side * scale)) as Size;
  const onProgress = (fraction: number) => job.onProgress?.(1 - (1 - done) * (1 - fraction));
  return makeGif({ ...job, onProgress }, smaller, maxBytes);
}

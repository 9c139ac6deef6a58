// Draws a loop frame by frame, and joins the encoded frames into a GIF.
import type { Size } from '../engine/pixels.ts';
import { startEncoding } from './encoding.ts';
import type { Loop } from './plan.ts';

export interface Job {
  loop: Loop;
  /** The RGBA pixels of the picture at one of the loop's stops, top row first. */
  draw(stop: number, size: Size): Promise<ArrayBuffer>;
  signal: AbortSignal | undefined;
  onProgress: ((fraction: number) => void) | undefined;
}

const TRAILER = Uint8Array.of(0x3b);
/** How many pictures it takes to judge the size of the whole file. */
const PICTURES_TO_JUDGE = 4;

/** The file, or as soon as it is on course to pass `maxBytes`, the size that it would reach. */
async function attempt(job: Job, size: Size, maxBytes: number): Promise<Blob | number> {
  const { stops, delayMs, reversible } = job.loop;
  const pictures = stops.length;
  const [width, height] = size;
  const encoding = await startEncoding({ width, height, delayMs, reversible });
  const there: Uint8Array<ArrayBuffer>[] = [];
  const back: Uint8Array<ArrayBuffer>[] = [];
  let laterBytes = 0;
  try {
    let next = job.draw(stops[0] ?? 0, size);
    for (let i = 0; i < pictures; i++) {
      const encoded = encoding.add(await next);
      if (i + 1 < pictures) next = job.draw(stops[i + 1] ?? 0, size);
      const [{ bytes, undo }] = await Promise.all([encoded, next]);
      job.signal?.throwIfAborted();
      there.push(bytes);
      // The loop's own first frame is the way back from the second.
      if (i > 1) back.unshift(undo);
      if (i > 0) laterBytes += bytes.length + undo.length;

      const expected =
        (there[0]?.length ?? 0) + (laterBytes * (pictures - 1)) / Math.max(i, 1) + TRAILER.length;
      if (i + 1 >= Math.min(PICTURES_TO_JUDGE, pictures) && expected > maxBytes) return expected;
      job.onProgress?.((i + 1) / pictures);
    }
  } finally {
    encoding.close();
  }
  return new Blob([...there, ...back, TRAILER], { type: 'image/gif' });
}

/** Starts again at a smaller size for as long as the file would pass `maxBytes`. */
export async function makeGif(job: Job, size: Size, maxBytes: number): Promise<Blob> {
  const result = await attempt(job, size, maxBytes);
  if (result instanceof Blob) return result;
  // Bytes go roughly as the area. The margin makes a third attempt rare.
  const scale = 0.85 * Math.sqrt(maxBytes / result);
  return makeGif(job, size.map((side) => Math.ceil(side * scale)) as Size, maxBytes);
}

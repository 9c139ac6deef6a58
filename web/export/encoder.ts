// Turns pictures into the frames of a GIF. src/dither finds what changed and dithers it; gifenc chooses each
// frame's palette and compresses it.
import { GIFEncoder, quantize } from 'gifenc/dist/gifenc.esm.js';
import createModule from '#wasm/dither';
import { bands } from '../base/bands.ts';

export interface Format {
  width: number;
  height: number;
  delayMs: number;
  /** Whether the loop will also be played backwards, so that every frame needs its `undo`. */
  reversible: boolean;
}

export interface Frame {
  /** The first frame's bytes start with the file's header. */
  bytes: Blob;
  /** A frame that brings back the picture before this one; empty for the first, or if not `reversible`. */
  undo: Blob;
}

/** Takes RGBA pixels, top row first. One call at a time. */
export type Encode = (rgba: ArrayBuffer) => Promise<Frame>;

const PIXELS_PER_CALL = 8192;
const TRANSPARENT = 0;
const LEAVE_IN_PLACE = 1;

/** `pause` is awaited after every few milliseconds of work. */
export async function createEncoder(format: Format, pause?: () => unknown): Promise<Encode> {
  const { width, height, delayMs, reversible } = format;
  // The module is this encoder's own, and is collected with it.
  const frames = new (await createModule()).Frames(width, height);
  const slices = bands([width, height], PIXELS_PER_CALL);
  let first = true;

  async function write(backward: boolean): Promise<Blob> {
    const samples = frames.samples(backward);
    const colors = samples.length ? quantize(samples, 255) : [];
    frames.setPalette(Uint8Array.from(colors.flat()));
    const indices = new Uint8Array(width * height);
    for (const { top, rows } of slices) {
      indices.set(frames.indices(backward, top, rows), top * width);
      await pause?.();
    }
    const gif = GIFEncoder({ auto: false });
    if (first) gif.writeHeader();
    gif.writeFrame(indices, width, height, {
      palette: [[0, 0, 0], ...colors],
      first,
      delay: delayMs,
      transparent: !first,
      transparentIndex: TRANSPARENT,
      dispose: LEAVE_IN_PLACE,
    });
    await pause?.();
    return new Blob([gif.bytesView()]);
  }

  return async (rgba) => {
    for (const { top, rows } of slices) {
      frames.show(new Uint8Array(rgba, 4 * top * width, 4 * rows * width));
      await pause?.();
    }
    const bytes = await write(false);
    const undo = reversible && !first ? await write(true) : new Blob();
    first = false;
    return { bytes, undo };
  };
}

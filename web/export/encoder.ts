// Turns pictures into the frames of a GIF. Each frame has a palette of its own and holds only what changed.
import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import { dither, KEEP, type Sliced } from './dither.ts';

export interface Format {
  width: number;
  height: number;
  delayMs: number;
  /** Whether the loop will also be played backwards, so that every frame needs its `undo`. */
  reversible: boolean;
}

export interface Frame {
  /** The first frame's bytes start with the file's header. */
  bytes: Uint8Array<ArrayBuffer>;
  /** A frame that brings back the picture before this one; empty for the first, or if not `reversible`. */
  undo: Uint8Array<ArrayBuffer>;
}

/** A pixel is painted again once a channel is further than this from what it shows, out of 255. */
const TOLERANCE = 1;
const LEAVE_IN_PLACE = 1;

function differs(a: number, b: number): boolean {
  for (let shift = 0; shift < 24; shift += 8) {
    if (Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) > TOLERANCE) return true;
  }
  return false;
}

export class Encoder {
  readonly #format: Format;
  /** The colour for which each pixel was last painted. */
  #shown: Uint32Array | undefined;

  constructor(format: Format) {
    this.#format = format;
  }

  /** Takes RGBA pixels, top row first, and keeps their buffer. */
  *add(rgba: ArrayBuffer): Sliced<Frame> {
    const pixels = new Uint32Array(rgba);
    const before = this.#shown;
    const changed = new Uint8Array(pixels.length).fill(1);
    for (let i = 0; before && i < pixels.length; i++) {
      if (i % 65536 === 0) yield;
      if (differs(pixels[i] ?? 0, before[i] ?? 0)) continue;
      changed[i] = 0;
      pixels[i] = before[i] ?? 0;
    }
    this.#shown = pixels;

    const bytes = yield* this.#write(pixels, changed, !before);
    const undo =
      before && this.#format.reversible ? yield* this.#write(before, changed, false) : new Uint8Array();
    return { bytes, undo };
  }

  *#write(pixels: Uint32Array, changed: Uint8Array, first: boolean): Sliced<Uint8Array<ArrayBuffer>> {
    const { width, height, delayMs } = this.#format;
    const { palette, indices } = yield* dither(pixels, changed, width);
    yield;
    const gif = GIFEncoder({ auto: false });
    if (first) gif.writeHeader();
    gif.writeFrame(indices, width, height, {
      palette,
      first,
      delay: delayMs,
      transparent: !first,
      transparentIndex: KEEP,
      dispose: LEAVE_IN_PLACE,
    });
    return gif.bytes();
  }
}

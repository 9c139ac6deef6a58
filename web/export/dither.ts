// Reduces a picture to the colours of one GIF frame. The dither is ordered: unlike error diffusion, it stands
// still from frame to frame, and its repeats compress.
import { quantize } from 'gifenc/dist/gifenc.esm.js';

/** Work that yields every few milliseconds, so that its caller can let the page breathe. */
export type Sliced<Result> = Generator<void, Result>;

export interface Indexed {
  palette: [r: number, g: number, b: number][];
  indices: Uint8Array;
}

/** The index of a pixel that keeps the colour it had in the frame before. */
export const KEEP = 0;

const PIXELS_PER_SLICE = 4096;
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
/** Of each kind. The quantiser cannot be interrupted, and its time is quadratic in the colours it is given. */
const SAMPLES = 700;
/** What visible grain costs, beside the same error in the mean colour. */
const GRAIN_COST = 0.06;

/** At most `count` of the values, spread by the golden ratio so as not to line up with rows or patterns. */
function thin(values: Uint32Array, count: number): number[] {
  if (values.length <= count) return [...values];
  const at = (i: number) => Math.floor(((i * 0.6180339887498949) % 1) * values.length);
  return Array.from({ length: count }, (_, i) => values[at(i)] ?? 0);
}

/** Samples by area, for the gradients, and by colour, for a thin ray that covers next to none. */
function* choosePalette(pixels: Uint32Array, wanted: Uint8Array): Sliced<Indexed['palette']> {
  const byArea = new Uint32Array(pixels.length);
  const byColor = new Map<number, number>();
  let area = 0;
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i] ?? 0;
    if (wanted[i]) {
      if (pixel !== byArea[area - 1]) byColor.set(pixel & 0xf0f0f0, pixel);
      byArea[area++] = pixel;
    }
    if (i % (16 * PIXELS_PER_SLICE) === 0) yield;
  }
  if (area === 0) return [[0, 0, 0]];
  const samples = Uint32Array.from([
    ...thin(byArea.subarray(0, area), SAMPLES),
    ...thin(Uint32Array.from(byColor.values()), SAMPLES),
  ]);
  yield;
  return quantize(new Uint8Array(samples.buffer), 255);
}

/** The two palette entries whose mixture is most like the pixel, and the second's sixteenths, a byte each. */
function chooseMixture(pixel: number, palette: Int32Array): number {
  const [r, g, b] = [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
  let near = 0;
  let nearError = Infinity;
  for (let i = 0; i < palette.length; i += 3) {
    const dr = r - (palette[i] ?? 0);
    const dg = g - (palette[i + 1] ?? 0);
    const db = b - (palette[i + 2] ?? 0);
    const error = dr * dr + dg * dg + db * db;
    if (error < nearError) {
      near = i;
      nearError = error;
    }
  }

  const nearR = palette[near] ?? 0;
  const nearG = palette[near + 1] ?? 0;
  const nearB = palette[near + 2] ?? 0;
  let far = near;
  let share = 0;
  let bestGain = 0;
  for (let i = 0; i < palette.length; i += 3) {
    const dr = (palette[i] ?? 0) - nearR;
    const dg = (palette[i + 1] ?? 0) - nearG;
    const db = (palette[i + 2] ?? 0) - nearB;
    const along = dr * (r - nearR) + dg * (g - nearG) + db * (b - nearB);
    if (along <= 0) continue;
    const t = along / (dr * dr + dg * dg + db * db);
    const gain = along * (t - GRAIN_COST * (1 - t));
    if (gain > bestGain) {
      far = i;
      share = t;
      bestGain = gain;
    }
  }
  return (near / 3) | ((far / 3) << 8) | (Math.round(share * BAYER.length) << 16);
}

/** `pixels` are RGBA, top row first. Those that are not `wanted` become KEEP. */
export function* dither(pixels: Uint32Array, wanted: Uint8Array, width: number): Sliced<Indexed> {
  const palette = yield* choosePalette(pixels, wanted);
  const channels = Int32Array.from(palette.flat());
  const indices = new Uint8Array(pixels.length).fill(KEEP);
  const cachedColors = new Int32Array(1 << 16).fill(-1);
  const cachedMixtures = new Int32Array(1 << 16);

  for (let i = 0; i < pixels.length; i++) {
    if (i % PIXELS_PER_SLICE === 0) yield;
    if (!wanted[i]) continue;
    const color = (pixels[i] ?? 0) & 0xffffff;
    const slot = Math.imul(color, 0x9e3779b1) >>> 16;
    if (cachedColors[slot] !== color) {
      cachedColors[slot] = color;
      cachedMixtures[slot] = chooseMixture(color, channels);
    }
    const mixture = cachedMixtures[slot] ?? 0;
    const threshold = BAYER[(Math.floor(i / width) & 3) * 4 + ((i % width) & 3)] ?? 0;
    indices[i] = 1 + ((threshold < mixture >> 16 ? mixture >> 8 : mixture) & 255);
  }
  return { palette: [[0, 0, 0], ...palette], indices };
}

// A figure's picture as an image in memory.
import { read } from './contexts.ts';
import type { Figure } from './figure.ts';
import type { Area, Size } from './records.ts';

export { LARGEST_SIDE } from './webgl.ts';

export type { Area, Size };

/** With its top row first, as the page's images have it. */
function upright(words: Uint32Array<ArrayBuffer>, width: number): ImageData {
  for (let low = 0, high = words.length - width; low < high; low += width, high -= width) {
    const row = words.slice(low, low + width);
    words.copyWithin(low, high, high + width).set(row, high);
  }
  return new ImageData(new Uint8ClampedArray(words.buffer), width);
}

/** `area` is of the canvas, which is smaller than `size` for a coarse picture. */
export function readPixels(
  figure: Figure,
  size: Size,
  area: Area = [0, 0, ...size],
  canvas = size,
): Promise<ImageData | undefined> {
  return read(
    figure,
    size,
    (stage) => stage.readPicture(figure, [...size, ...canvas, ...area]),
    (stage, ticket) => upright(stage.collectWords(ticket), area[2]),
  );
}

export function showPixels(canvas: HTMLCanvasElement, pixels: ImageData): void {
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  // Kept out of the GPU, whose resets would wipe it.
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
}

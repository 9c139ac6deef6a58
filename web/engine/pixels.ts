// A figure's picture as an image in memory.
import { type Borrower, read } from './contexts.ts';
import type { Figure } from './engine.ts';

export const LARGEST_SIDE = 4096;

export type Size = [width: number, height: number];

/** From the bottom left. */
export type Area = [x: number, y: number, width: number, height: number];

export function readPixels(
  figure: Figure,
  size: Size,
  area: Area = [0, 0, ...size],
  user?: Borrower,
): Promise<ImageData | undefined> {
  const width = area[2];
  return read(
    user,
    (stage) => stage.readPicture(figure, ...size, ...area),
    (stage, ticket) =>
      new ImageData(new Uint8ClampedArray(stage.collectPicture(ticket, width).buffer as ArrayBuffer), width),
  );
}

export function showPixels(canvas: HTMLCanvasElement, pixels: ImageData): void {
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  // Kept out of the GPU, whose resets would wipe it.
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
}

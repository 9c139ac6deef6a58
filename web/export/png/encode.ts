// Has the browser encode pixels as a PNG, through a canvas of the page's or of a worker's.
import { failure, problem } from '../../base/problem.ts';
import type { Size } from '../../engine/records.ts';

export interface Pixels {
  name: string;
  /** Top row first. */
  rgba: Blob;
  size: Size;
}

export async function encodePng(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  { rgba, size: [width, height] }: Pixels,
): Promise<Blob> {
  const image = new ImageData(new Uint8ClampedArray(await rgba.arrayBuffer()), width);
  Object.assign(canvas, { width, height });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasImageData | null;
  pen?.putImageData(image, 0, 0);
  const blob =
    'toBlob' in canvas
      ? await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))
      : await canvas.convertToBlob();
  if (!pen || !blob) throw failure(problem('no-png'));
  return blob;
}

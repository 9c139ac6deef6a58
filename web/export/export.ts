// A figure's picture as a file.
import { h } from '../element/dom.ts';
import { Snapshot } from '../element/snapshot.ts';
import type { BlobOptions } from '../element/types.ts';
import type { View } from '../element/view.ts';
import { LARGEST_SIDE, type Size, showPixels } from '../engine/pixels.ts';

export async function exportBlob(view: View, options: BlobOptions): Promise<Blob> {
  const aspect = view.frame.aspect || 16 / 9;
  const width = options.width ?? Math.round(options.height ? options.height * aspect : 800);
  const size: Size = [width, options.height ?? Math.round(width / aspect)];
  if (!size.every((side) => Number.isInteger(side) && side >= 1 && side <= LARGEST_SIDE)) {
    throw new RangeError(`width and height must be whole numbers from 1 to ${LARGEST_SIDE}`);
  }
  const snapshot = new Snapshot(view);
  try {
    const canvas = h('canvas');
    showPixels(canvas, await snapshot.pixels(size));
    return await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob as Blob)));
  } finally {
    snapshot.dispose();
  }
}

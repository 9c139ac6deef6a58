// Cuts a picture into bands, so that no one task has to handle all of a large one.
import type { Size } from '../engine/pixels.ts';

/** Whole rows, from the top, about `pixels` at a time. */
export function bands([width, height]: Size, pixels: number): { top: number; rows: number }[] {
  const most = Math.ceil(pixels / width);
  return Array.from({ length: Math.ceil(height / most) }, (_, i) => ({
    top: i * most,
    rows: Math.min(most, height - i * most),
  }));
}

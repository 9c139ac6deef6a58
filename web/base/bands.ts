// Cuts a picture into bands, so that no one task has to handle all of a large one.

/** Copying this many takes the page a few milliseconds. */
const PIXELS_PER_TASK = 1 << 20;

export interface Band {
  top: number;
  rows: number;
}

/** Whole rows, from the top, about `pixels` at a time. */
export function bands([width, height]: [number, number], pixels = PIXELS_PER_TASK): Band[] {
  const most = Math.ceil(pixels / width);
  return Array.from({ length: Math.ceil(height / most) }, (_, i) => ({
    top: i * most,
    rows: Math.min(most, height - i * most),
  }));
}

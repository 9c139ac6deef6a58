// Turns the options of `toBlob` into a size and a list of pictures to draw, or refuses them.
import { failure, problem } from '../base/problem.ts';
import type { BlobOptions } from '../element/types.ts';
import { LARGEST_SIDE, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';

export const MOST_FRAMES = 300;
export const FRAMES_PER_SECOND = 20;
export const DEFAULT_SECONDS = 4;
/** A GIF counts time in hundredths of a second, and browsers slow down any frame shorter than two. */
const SHORTEST_FRAME_MS = 20;
const LONGEST_FRAME_MS = 655_350;

export interface Loop {
  /** For each picture, the seconds to add to the clock, or the value of the swept parameter. */
  stops: number[];
  delayMs: number;
  /** Whether the pictures are played there and back. */
  reversible: boolean;
}

function check(name: string, value: number, min: number, max: number, whole = false): number {
  if ((whole ? Number.isInteger(value) : Number.isFinite(value)) && value >= min && value <= max)
    return value;
  throw failure(problem(whole ? 'whole-number-range' : 'number-range', name, min, max, value));
}

/** A side that is not given follows `aspect`. With neither, the longer one is `defaultSide`. */
export function planSize({ width, height }: BlobOptions, aspect: number, defaultSide: number): Size {
  // The other side has to fit too.
  const most = (ratio: number, other?: number): number =>
    other === undefined ? Math.min(Math.floor(LARGEST_SIDE * ratio), LARGEST_SIDE) : LARGEST_SIDE;
  if (width !== undefined) check('width', width, 1, most(aspect, height), true);
  if (height !== undefined) check('height', height, 1, most(1 / aspect, width), true);
  const across = width ?? Math.max(1, Math.round((height ?? defaultSide / Math.max(aspect, 1)) * aspect));
  const up = height ?? Math.max(1, Math.round(across / aspect));
  return [across, up];
}

/** Eases out of one end and into the other, as a pendulum does, along the slider's own scale. */
function sweepStops(options: BlobOptions, lesson: Lesson, count: number): number[] {
  const sliders = lesson.parameters.filter(({ kind }) => kind === 'number');
  const slider = sliders.find(({ name }) => name === options.sweep);
  if (!slider) {
    const choices = sliders.map(({ name }) => name).join(', ') || '—';
    throw failure(problem('sweep-unknown', options.sweep, choices));
  }
  const { min = 0, max = 1, logarithmic } = slider;
  const from = check('from', options.from ?? min, min, max);
  const to = check('to', options.to ?? max, min, max);
  return Array.from({ length: count }, (_, i) => {
    const share = (1 - Math.cos((Math.PI * i) / (count - 1))) / 2;
    return logarithmic ? from * (to / from) ** share : from + (to - from) * share;
  });
}

export function planLoop(options: BlobOptions, lesson: Lesson): Loop {
  const reversible = options.sweep !== undefined;
  const period = (!reversible && lesson.period) || DEFAULT_SECONDS;
  const seconds = check('seconds', options.seconds ?? period, 0.04, 3600);
  const moves = reversible || lesson.animated;
  const usual = moves ? Math.min(Math.max(Math.round(seconds * FRAMES_PER_SECOND), 2), MOST_FRAMES) : 1;
  const asked = check('frames', options.frames ?? usual, reversible ? 2 : 1, MOST_FRAMES, true);
  // There and back, the two ends are shown once and every other picture twice.
  const frames = reversible ? asked - (asked % 2) : asked;
  const frameMs = 10 * Math.round((100 * seconds) / frames);
  return {
    stops: reversible
      ? sweepStops(options, lesson, frames / 2 + 1)
      : Array.from({ length: frames }, (_, i) => (i * seconds) / frames),
    delayMs: Math.min(Math.max(frameMs, SHORTEST_FRAME_MS), LONGEST_FRAME_MS),
    reversible,
  };
}

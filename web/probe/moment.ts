// What is looked into: one pass of a figure, at one moment.
import type { Figure } from '../engine/figure.ts';
import { type Inspection, inspect, passSizes } from '../engine/inspect.ts';
import type { Size } from '../engine/pixels.ts';
import type { Pass } from '../engine/records.ts';
import type { Host } from '../panel/host.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import type { Script } from '../session/script.ts';
import { type Rewrites, rewritesOf, unreadable } from './rewrites.ts';

const UNMEASURED_SIZE: Size = [640, 360];

/** One pass of what the figure shows. It stays the same while the clock runs and the reader types. */
export interface Moment {
  rewrites: Rewrites;
  script: Script;
  figure: Figure;
  pass: Pass;
  passIndex: number;
  pictureSize: Size;
  /** The pass's. */
  size: Size;
  /** Runs the pass again. */
  run(inspection: Inspection): Promise<Uint32Array>;
}

/**
 * `index` is that of the pass, or -1 for the last. Disposes of `snapshot`. An aid needs no line numbers, and follows a
 * picture that has shrunk in motion, whose passes it would otherwise draw again in full.
 */
export async function atThisMoment<T>(
  { picture }: Host,
  snapshot: Snapshot | undefined,
  index: number,
  act: (moment: Moment) => Promise<T>,
  forAid = false,
): Promise<T> {
  if (!snapshot) throw unreadable();
  const { lesson, figure } = snapshot;
  const measured = forAid ? picture.size : picture.surface.size;
  const pictureSize = measured.includes(0) ? UNMEASURED_SIZE : measured;
  const passIndex = lesson.passes[index] ? index : lesson.passes.length - 1;
  const run = async (inspection: Inspection): Promise<Uint32Array> => {
    const words = await inspect(figure, pictureSize, { ...inspection, pass: passIndex });
    if (!words) throw unreadable();
    return words;
  };
  try {
    const [rewrites] = await Promise.all([rewritesOf(snapshot, !forAid), snapshot.settled()]);
    const { script } = rewrites;
    const size = passSizes(figure, pictureSize)[passIndex] as Size;
    const pass = lesson.passes[passIndex] as Pass;
    return await act({ rewrites, script, figure, pass, passIndex, pictureSize, size, run });
  } finally {
    snapshot.dispose();
  }
}

export const programOf = ({ pass }: Moment, draw: number): number => pass.draws[draw]?.program ?? 0;

/** For `Inspection.programs`: what `make` gives for each program of the pass, or only for that of one draw. */
export function standIns<T>(moment: Moment, make: (program: number) => T, draw = -1): T[] {
  const programs: T[] = [];
  moment.pass.draws.forEach(({ program }, each) => {
    if (draw < 0 || draw === each) programs[program] = make(program);
  });
  return programs;
}

export type Pixel = [x: number, y: number];

export function pixelAt([width, height]: Size, u: number, v: number): Pixel {
  const index = (share: number, count: number): number =>
    Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  return [index(u, width), index(v, height)];
}

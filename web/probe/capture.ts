// Finds a fragment or a vertex, and reads what goes into it. src/probe/capture.h has the layout of the words.
import { type Moment, type Pixel, programOf, standIns } from './moment.ts';
import type { StageName } from './rewrites.ts';

/** By GL's number for a primitive: points, lines and triangles. */
const CORNERS: Record<number, number> = { 0: 1, 1: 2, 4: 3 };
const SCREEN = -1;

// A primitive is found among so many groups at a time.
const GROUPS = 64;
const LARGEST_GROUP = GROUPS ** 3;

/** One run of a stage. */
export interface Invocation {
  stage: StageName;
  draw: number;
  part: number;
  /** Its fragment's place in the quad. */
  lane: number;
  /** Of a fragment, its primitive's last. */
  vertex: number;
  instance: number;
  primitive: number;
  /** It was found only by ignoring `discard`. */
  hidden: boolean;
  words: Uint32Array;
}

const slotsUpTo = (count: number): number[] => Array.from({ length: count }, (_, slot) => slot);

function invocationOf(stage: StageName, words: Uint32Array, hidden = false): Invocation | undefined {
  const [drawn = 0, part = 0, , primitive = 0, vertex = 0, instance = 0, lane = 0] = Int32Array.from(words);
  return drawn
    ? { stage, draw: drawn - 1, part, lane, vertex, instance, primitive, hidden, words }
    : undefined;
}

/** The fragment that shows at a pixel, or else one that was discarded there. With `draw`, only that is drawn. */
export async function findFragment(moment: Moment, pixel: Pixel, draw = -1): Promise<Invocation | undefined> {
  const programs = standIns(moment, (program) => moment.rewrites.capture(program, 'fragment'), draw);
  const slots = slotsUpTo(programs.reduce((most, each) => Math.max(most, each.slots), 0));
  const read = (chosen: number[]): Promise<Uint32Array> =>
    moment.run({ programs, draw, area: [...pixel, 1, 1], slots: chosen });
  const shown = invocationOf('fragment', await read(slots));
  if (shown || !programs.some(({ discards }) => discards)) return shown;
  return invocationOf('fragment', await read(slots.map((slot) => ~slot)), true);
}

/** `vertex` is its gl_VertexID, or with the assembly `corners` a place in the list of indices. */
export async function findVertex(
  moment: Moment,
  { draw, part, instance, vertex }: Pick<Invocation, 'draw' | 'part' | 'instance' | 'vertex'>,
  assembly: 'vertices' | 'corners' = 'vertices',
): Promise<Invocation | undefined> {
  const capture = moment.rewrites.capture(programOf(moment, draw), 'vertex');
  const words = await moment.run({
    programs: standIns(moment, () => capture, draw),
    area: [0, 0, 1, 1],
    slots: slotsUpTo(capture.slots),
    data: [instance, 0, 0, 0],
    ...{ assembly, draw, part, first: vertex, count: 1 },
  });
  return invocationOf('vertex', words);
}

export const cornersOf = ({ primitive }: Invocation): number =>
  primitive === SCREEN ? 0 : (CORNERS[primitive] ?? 1);

/** The vertices of a fragment's triangle, line or point. Of a strip, only the last is known. */
export async function findCorners(moment: Moment, pixel: Pixel, fragment: Invocation): Promise<Invocation[]> {
  if (fragment.primitive === SCREEN) return [];
  const { draw, part } = fragment;
  const corners = CORNERS[fragment.primitive];
  const programs = standIns(moment, (program) => moment.rewrites.capture(program, 'fragment'), draw);
  let [first, count] = [0, -1];
  for (let group = (corners ?? 0) * LARGEST_GROUP; group >= 1; group /= GROUPS) {
    const search = { programs, draw, part, first, count, group, slots: [fragment.hidden ? ~0 : 0] };
    const [drawn, , start = 0] = await moment.run({ ...search, area: [...pixel, 1, 1] });
    if (!drawn) break;
    [first, count] = [start, group];
  }
  const found = await Promise.all(
    count === corners
      ? slotsUpTo(count).map((corner) =>
          findVertex(moment, { ...fragment, vertex: first + corner }, 'corners'),
        )
      : [findVertex(moment, fragment)],
  );
  return found.filter((each) => each !== undefined);
}

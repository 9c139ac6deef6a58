// What is looked into: a figure at one moment, and the shaders that stand in for its own.
import { failure, problem } from '../base/problem.ts';
import { compile } from '../element/compiler.ts';
import type { Figure } from '../engine/figure.ts';
import { type Inspection, inspect, passSizes, shadersOf } from '../engine/inspect.ts';
import type { Size } from '../engine/pixels.ts';
import type { Lesson, Pass, Shaders } from '../engine/records.ts';
import type { Host } from '../panel/host.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import type { Script } from '../session/script.ts';
import {
  type Capture,
  type Description,
  loadTools,
  PURPOSES,
  type Purpose,
  type Rewritten,
  type Tools,
} from './tools.ts';

const UNMEASURED_SIZE: Size = [640, 360];

export type StageName = keyof Shaders;

/** One stage of one program, rewritten for a purpose. */
export interface Instrumented extends Description {
  program: Rewritten;
}

export interface Watched {
  name: string;
  within: string;
}

const owners = new FinalizationRegistry<Rewritten>((program) => program.delete());

export const unreadable = (): Error => failure(problem('not-probed'));

/** Makes each shader for a lesson when it is first needed. */
class Subject {
  #captures = new Map<string, Capture>();
  #instrumented = new Map<string, Instrumented>();

  constructor(
    readonly tools: Tools,
    readonly script: Script,
    readonly shaders: Shaders[],
  ) {}

  capture(program: number, stage: StageName): Capture {
    const { vertex, fragment } = this.shaders[program] as Shaders;
    const key = `${program} ${stage}`;
    const made: Capture | undefined =
      this.#captures.get(key) ?? this.tools.capture(vertex, stage === 'fragment' ? fragment : '');
    if (!made) throw unreadable();
    this.#captures.set(key, made);
    return made;
  }

  instrumented(index: number, stage: StageName, purpose: Purpose, watched?: Watched): Instrumented {
    const { name = '', within = '' } = watched ?? {};
    const key = [index, stage, purpose, name, within].join();
    let made = this.#instrumented.get(key);
    if (!made) {
      const text = (this.shaders[index] as Shaders)[stage];
      const program = this.tools.instrument(
        text,
        stage === 'vertex',
        PURPOSES.indexOf(purpose),
        name,
        within,
      );
      made = { ...(program.describe() as Description), program };
      owners.register(made, program);
      this.#instrumented.set(key, made);
    }
    if (!made.shader) throw unreadable();
    return made;
  }
}

const subjects = new WeakMap<Lesson, Promise<Subject>>();
const unnumberedSubjects = new WeakMap<Lesson, Promise<Subject>>();

/** A lesson that was compiled ahead of time has lost the numbers of its lines, so for those it is compiled again. */
function subjectOf({ lesson, script, files, figure }: Snapshot, needsLines: boolean): Promise<Subject> {
  const recompiles = needsLines && script.isBuilt;
  const made = needsLines || !script.isBuilt ? subjects : unnumberedSubjects;
  const make = async (): Promise<Subject> => {
    const shaders = shadersOf(figure);
    if (!recompiles) return new Subject(await loadTools(), script, shaders);
    const [tools, compiled] = await Promise.all([loadTools(), compile(script.source, files)]);
    return new Subject(tools, compiled, compiled.parse(lesson.step).programs ?? shaders);
  };
  const subject = made.get(lesson) ?? make();
  made.set(lesson, subject);
  subject.catch(() => made.delete(lesson));
  return subject;
}

/** One pass of what the figure shows. It stays the same while the clock runs and the reader types. */
export interface Moment {
  subject: Subject;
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

/** `index` is that of the pass, or -1 for the last. Disposes of `snapshot`. */
export async function atThisMoment<T>(
  { picture }: Host,
  snapshot: Snapshot | undefined,
  index: number,
  act: (moment: Moment) => Promise<T>,
  needsLines = true,
): Promise<T> {
  if (!snapshot) throw unreadable();
  const { lesson, figure } = snapshot;
  const pictureSize = picture.surface.size.includes(0) ? UNMEASURED_SIZE : picture.surface.size;
  const passIndex = lesson.passes[index] ? index : lesson.passes.length - 1;
  const run = async (inspection: Inspection): Promise<Uint32Array> => {
    const words = await inspect(figure, pictureSize, { ...inspection, pass: passIndex });
    if (!words) throw unreadable();
    return words;
  };
  try {
    const [subject] = await Promise.all([subjectOf(snapshot, needsLines), snapshot.settled()]);
    const { script } = subject;
    const size = passSizes(figure, pictureSize)[passIndex] as Size;
    const pass = lesson.passes[passIndex] as Pass;
    return await act({ subject, script, figure, pass, passIndex, pictureSize, size, run });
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

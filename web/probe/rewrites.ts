// The shaders that stand in for a lesson's own.
import { failure, problem } from '../base/problem.ts';
import { compile } from '../element/compiler.ts';
import { shadersOf } from '../engine/inspect.ts';
import type { Lesson, Shaders } from '../engine/records.ts';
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
export class Rewrites {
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

const numbered = new WeakMap<Lesson, Promise<Rewrites>>();
const unnumbered = new WeakMap<Lesson, Promise<Rewrites>>();

/** A lesson that was compiled ahead of time has lost the numbers of its lines, so for those it is compiled again. */
export function rewritesOf(
  { lesson, script, files, figure }: Snapshot,
  needsLines: boolean,
): Promise<Rewrites> {
  const recompiles = needsLines && script.isBuilt;
  const made = needsLines || !script.isBuilt ? numbered : unnumbered;
  const make = async (): Promise<Rewrites> => {
    const shaders = shadersOf(figure);
    if (!recompiles) return new Rewrites(await loadTools(), script, shaders);
    const [tools, compiled] = await Promise.all([loadTools(), compile(script.source, files)]);
    return new Rewrites(tools, compiled, compiled.parse(lesson.step).programs ?? shaders);
  };
  const rewrites = made.get(lesson) ?? make();
  made.set(lesson, rewrites);
  rewrites.catch(() => made.delete(lesson));
  return rewrites;
}

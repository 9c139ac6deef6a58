// A figure's GLSL: as the author gave it, and as something that can be opened at any of its steps.
import type { Files } from '../base/files.ts';
import type { Problem } from '../base/problem.ts';
import type { Lesson, Parsed, Step } from '../engine/records.ts';

export interface Included {
  name: string;
  text: string;
}

export interface Script {
  source: string;
  /** File 1 of a `#line` directive is the first of these. */
  included?: Included[];
  /** The GLSL that `source` stands for, if that is Shadertoy's JSON. Lines are then those of this text. */
  listing?: string;
  /**
   * At the showpiece if there is no such step. Lines are the author's. `settings` alternates names and values, of which
   * the later wins, for the parameters that are compiled in.
   */
  parse(step: string, settings?: string[]): Parsed;
  /** Compiled ahead of time: each step is always the same lesson, whose shaders have lost the numbers of their lines. */
  isBuilt?: boolean;
  /** Turns the driver's log into errors at the author's lines. */
  readLog?(log: string): Problem[];
}

/** What `lesson`, `src` or the element's children hold. */
export interface Source {
  text: string;
  /** Absent until there is text that could name one. */
  files?: Files;
  /** Absent until it has been compiled. */
  script?: Script;
  /** With the way that it was given. */
  problems?: Problem[];
}

/** A lesson that went through the compiler ahead of time, so that readers need not download that. */
export interface BuiltLesson extends Pick<Script, 'source' | 'included' | 'listing'> {
  steps: Step[];
  /** The showpiece first. */
  lessons: Lesson[];
  /** The warnings and notes of each, if there are any. */
  diagnostics?: Problem[][];
}

export function builtScript({ steps, lessons, diagnostics, ...texts }: BuiltLesson): Script {
  return {
    ...texts,
    isBuilt: true,
    parse(step) {
      const index = Math.max(
        0,
        lessons.findIndex((each) => each.step === step),
      );
      return { diagnostics: diagnostics?.[index] ?? [], steps, lesson: lessons[index] };
    },
  };
}

// A GLSL file that can be opened at any of its steps.
import type { Lesson, Parsed, Problem, Step } from './records.ts';

export interface Script {
  source: string;
  /** At the showpiece if there is no such step. Lines are the author's. */
  parse(step: string): Parsed;
  /** Turns the driver's log into errors at the author's lines. Built-in lessons have none, and outlive every figure. */
  readLog?(log: string): Problem[];
}

/** A built-in lesson, which went through the parser when Fogbow was built, so that readers need not download it. */
export interface BuiltLesson {
  source: string;
  steps: Step[];
  /** The showpiece first. */
  lessons: Lesson[];
}

export function builtScript({ source, steps, lessons }: BuiltLesson): Script {
  return {
    source,
    parse: (step) => ({
      diagnostics: [],
      steps,
      lesson: lessons.find((each) => each.step === step) ?? lessons[0],
    }),
  };
}

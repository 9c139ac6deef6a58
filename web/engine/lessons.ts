// Hands lessons to the GPU.
import { type Problem, problem, problemOf } from '../base/problem.ts';
import { type Borrower, contextFor } from './contexts.ts';
import { engine, type Figure } from './engine.ts';
import type { Lesson } from './records.ts';

/** Holders of lessons that were compiled ahead of time, so that any number of figures share one copy and one program. */
const shared = new Map<Lesson, Figure>();

/** Shows `lesson` in `figure`, or says why it cannot. `readLog` comes with a lesson that was compiled in the page. */
export function openLesson(
  figure: Figure,
  user: Borrower,
  lesson: Lesson,
  readLog?: (log: string) => Problem[],
): Problem[] {
  try {
    const known = shared.get(lesson);
    if (known) {
      figure.showSame(known);
      return [];
    }
    const { stage, gl } = contextFor(user);
    const log: string | false | undefined = figure.open(stage, lesson.wire);
    if (log === false) return [{ ...problem('damaged-lesson'), remedy: 'reload' }];
    if (log !== undefined && gl.isContextLost()) return openLesson(figure, user, lesson, readLog);
    if (log !== undefined) return readLog?.(log) ?? [problem('verbatim', log)];
    if (readLog) return [];
    const holder = new engine.Figure();
    holder.showSame(figure);
    shared.set(lesson, holder);
    return [];
  } catch (error) {
    return [problemOf(error)];
  }
}

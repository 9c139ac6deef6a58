// Hands lessons to the GPU.
import { type Problem, problem, problemOf } from '../base/problem.ts';
import { contextFor } from './contexts.ts';
import { engine } from './engine.ts';
import { type Figure, leaveHome } from './figure.ts';
import type { Lesson } from './records.ts';

/** Holders of lessons that were compiled ahead of time, so that any number of figures share one copy and one program. */
const shared = new Map<Lesson, Figure>();

/** Shows `lesson` in `figure`, or says why it cannot. `readLog` comes with a lesson that was compiled in the page. */
export function openLesson(figure: Figure, lesson: Lesson, readLog?: (log: string) => Problem[]): Problem[] {
  const opened = (): Problem[] => {
    leaveHome(figure);
    figure.simulates = lesson.simulation;
    return [];
  };
  try {
    const known = shared.get(lesson);
    if (known) {
      figure.showSame(known);
      return opened();
    }
    const { stage, gl } = contextFor(figure);
    const log: string | false | undefined = stage.open(figure, lesson.wire);
    if (log === false) return [{ ...problem('damaged-lesson'), remedy: 'reload' }];
    if (log !== undefined && gl.isContextLost()) return openLesson(figure, lesson, readLog);
    if (log !== undefined) return readLog?.(log) ?? [problem('verbatim', log)];
    if (readLog) return opened();
    const holder = new engine.Figure();
    holder.showSame(figure);
    shared.set(lesson, holder);
    return opened();
  } catch (error) {
    return [problemOf(error)];
  }
}

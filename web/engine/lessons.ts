// Hands lessons to the GPU.
import { failure, type Problem, problem, problemOf } from '../base/problem.ts';
import type { Script } from '../session/script.ts';
import { contextFor, isLinked, linked } from './contexts.ts';
import { createFigure, type Figure, releaseFigure, showSame } from './figure.ts';
import type { Lesson } from './records.ts';

/** Figures that only hold a lesson, so that any number of others share one copy and one program. */
const holders = new WeakMap<Lesson, Figure>();

/** In the context of `figure`. */
function holderOf(lesson: Lesson, figure: Figure): Figure {
  const holder = holders.get(lesson) ?? createFigure(lesson);
  if (!holders.has(lesson) && !holder.show(lesson.wire)) throw failure(problem('damaged-lesson'), 'reload');
  holders.set(lesson, holder);
  return Object.assign(holder, { home: contextFor(figure).stage, simulates: lesson.simulation });
}

/** Resolves once `openLesson` can tell whether the driver accepts the lesson. */
export async function prepareLesson(figure: Figure, lesson: Lesson): Promise<void> {
  try {
    await linked(holderOf(lesson, figure));
  } catch {
    // openLesson meets the same, and reports it.
  }
}

/** Shows `lesson` in `figure`, or says why it cannot. If the driver has yet to answer, the picture waits for it. */
export function openLesson(figure: Figure, lesson: Lesson, script: Script): Problem[] {
  try {
    const holder = holderOf(lesson, figure);
    isLinked(holder);
    showSame(figure, holder);
    return [];
  } catch (error) {
    const found = problemOf(error);
    return (found.phrase === 'verbatim' && script.readLog?.(found.values[0] as string)) || [found];
  } finally {
    // An edit's lesson is shown once, and its programs should go with the next edit.
    const holder = holders.get(lesson);
    if (holder && !script.isBuilt && holders.delete(lesson)) releaseFigure(holder);
  }
}

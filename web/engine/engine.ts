// The one instance of the engine that all figures on a page share.
import createEngine, { type Figure, type MainModule, type Stage } from '#wasm/engine';
import type { Lesson } from './records.ts';

export type { Figure, Stage };

export let engine: MainModule;

let loading: Promise<void> | undefined;

export function loadEngine(binary: BufferSource): Promise<void> {
  // Compiled here first, because the glue would leave a failure unreported.
  loading ??= WebAssembly.compile(binary).then(async () => {
    engine = await createEngine({ wasm: binary });
  });
  return loading;
}

const owners = new FinalizationRegistry<Figure>((figure) => figure.delete());

/** A copy of `original`, or a new figure, that is deleted when `owner` has been collected. */
export function createFigure(owner: object, original?: Figure): Figure {
  const figure = new engine.Figure();
  if (original) figure.copyFrom(original);
  owners.register(owner, figure);
  return figure;
}

/** Holders of built-in lessons, so that any number of figures share one copy and one program. */
const shared = new Map<Lesson, Figure>();

/** Shows `lesson` in `figure`, unless the driver rejects it: then its log is returned. */
export function openLesson(
  figure: Figure,
  stage: Stage,
  lesson: Lesson,
  builtIn: boolean,
): string | undefined {
  if (!builtIn) return figure.open(stage, lesson.wire);
  let holder = shared.get(lesson);
  if (!holder) {
    holder = new engine.Figure();
    const log: string | undefined = holder.open(stage, lesson.wire);
    if (log !== undefined) {
      holder.delete();
      return log;
    }
    shared.set(lesson, holder);
  }
  figure.showSame(holder);
  return undefined;
}

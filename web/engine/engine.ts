// The one instance of the engine that all figures on a page share.
import createEngine, { type Figure, type MainModule, type Stage } from '#wasm/engine';
import { instantiate } from '../base/wasm.ts';

export type { Figure, Stage };

export let engine: MainModule;

export async function loadEngine(binary: BufferSource): Promise<void> {
  engine ??= await instantiate(createEngine, binary, 'engine.wasm');
}

const owners = new FinalizationRegistry<Figure>((figure) => figure.delete());

/** A copy of `original`, or a new figure, that is deleted when `owner` has been collected. */
export function createFigure(owner: object, original?: Figure): Figure {
  const figure = new engine.Figure();
  if (original) figure.copyFrom(original);
  owners.register(owner, figure, figure);
  return figure;
}

/** Deletes it now, without waiting for its owner. */
export function releaseFigure(figure: Figure): void {
  owners.unregister(figure);
  figure.delete();
}

// Makes and deletes the engine's figures, and keeps track of where the outputs of their passes are.
import { type Asset, handOver } from './asset.ts';
import { type Bound, engine } from './engine.ts';

export type Stage = Bound<'Stage'>;

export interface Figure extends Bound<'Figure'> {
  /** The stage that last drew it, which keeps its passes' outputs. */
  home?: Stage;
  /** Whether its lesson is a simulation. */
  simulates?: boolean;
  /** Whether that has started, so that the figure can no longer move to another stage. */
  running?: boolean;
  /** The stage that is known to have its lesson's programs ready. */
  linkedIn?: Stage;
}

const homeOf = ({ home }: Figure): Stage | undefined => (home?.isDeleted() ? undefined : home);

/** Drops what its passes wrote, so a simulation runs again from its first frame. */
export function leaveHome(figure: Figure): void {
  homeOf(figure)?.forget(figure);
  figure.running = false;
  figure.linkedIn = undefined;
}

/** Shows the lesson that `other` shows, and shares its programs. */
export function showSame(figure: Figure, other: Figure): void {
  figure.showSame(other);
  leaveHome(figure);
  figure.simulates = other.simulates;
}

/** Shares what the passes of a figure with the same lesson wrote. */
export function takeState(figure: Figure, from: Figure): void {
  ({ simulates: figure.simulates, running: figure.running, home: figure.home } = from);
  homeOf(from)?.fork(from, figure);
}

function destroy(figure: Figure): void {
  leaveHome(figure);
  figure.delete();
}

const owners = new FinalizationRegistry(destroy);

/** A copy of `original`, or a new figure, that is deleted when `owner` has been collected. */
export function createFigure(owner: object, original?: Figure): Figure {
  const figure = new engine.Figure(original);
  if (original) takeState(figure, original);
  owners.register(owner, figure, figure);
  return figure;
}

/** Deletes it now, without waiting for its owner. */
export function releaseFigure(figure: Figure): void {
  owners.unregister(figure);
  destroy(figure);
}

export function supply(figure: Figure, key: string, asset: Asset): void {
  figure.supply([key, ...handOver(asset)]);
}

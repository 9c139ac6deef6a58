// The page's few WebGL contexts. A figure in motion borrows one with its canvas; any other is drawn off screen by
// whichever is at hand, and shows a still copy. A simulation keeps to the context that has its state, whoever has
// the canvas.
import { failure, problem } from '../base/problem.ts';
import { nextTask } from '../base/tasks.ts';
import { engine } from './engine.ts';
import { type Figure, leaveHome, type Stage } from './figure.ts';
import type { Size, Standing } from './records.ts';
import { openContext } from './webgl.ts';

export interface Borrower {
  /** When it last drew, by `performance.now()`. */
  drawnAt: number;
  /** Asks it to take a still copy and give the canvas back. */
  vacate(): void;
}

export interface Context {
  canvas: HTMLCanvasElement;
  gl: WebGL2RenderingContext;
  stage: Stage;
  borrower?: Borrower;
}

// Browsers drop the oldest context past about 16, and the page may have its own.
const MOST_CONTEXTS = 4;
const IDLE_MS = 250;
/** In place of a ticket: see src/stage/stage.h. */
const COMPILING = -2;

const contexts = new Set<Context>();

/** Called with a context that was lost, or with nothing when one has come back. */
export const watchers = new Set<(lost?: Context) => void>();

export const noContext = (): Error => failure(problem('no-webgl'), 'retry');

let impatient = false;

/** While it is set, reading waits for the GPU there and then, and not for a later task. */
export function setImpatient(value: boolean): void {
  impatient = value;
}

function adopt(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext): Context {
  const context: Context = { canvas, gl, stage: new engine.Stage(gl) };
  contexts.add(context);
  return context;
}

/** Adds a context to the pool, if there is room. */
export function create(opened?: WebGL2RenderingContext | null): Context | undefined {
  if (contexts.size >= MOST_CONTEXTS) return undefined;
  const gl = opened ?? openContext();
  if (!gl || gl.isContextLost()) return undefined;
  const canvas = gl.canvas as HTMLCanvasElement;
  let surplus = false;
  canvas.addEventListener('webglcontextlost', (event) => {
    if (!surplus) event.preventDefault();
    dropLost();
  });
  canvas.addEventListener('webglcontextrestored', () => {
    surplus = contexts.size >= MOST_CONTEXTS;
    if (surplus) gl.getExtension('WEBGL_lose_context')?.loseContext();
    else adopt(canvas, gl);
    for (const watcher of watchers) watcher();
  });
  return adopt(canvas, gl);
}

/** The event comes late, so this is also called before a context is used. */
export function dropLost(): void {
  for (const context of contexts) {
    if (!context.gl.isContextLost()) continue;
    contexts.delete(context);
    context.stage.delete();
    for (const watcher of watchers) watcher(context);
  }
}

/** The one that last drew `figure`, else any. */
export function contextFor(figure?: Figure): Context {
  dropLost();
  const all = [...contexts];
  const context = all.find(({ stage }) => stage === figure?.home) ?? all[0] ?? create();
  if (!context) throw noContext();
  if (figure) settle(figure, context);
  return context;
}

function settle(figure: Figure, { stage }: Context): void {
  if (figure.home === stage) return;
  leaveHome(figure);
  figure.home = stage;
}

let turn = 0;

/** A picture at rest takes a free canvas, but is not worth a new context or another figure's. */
export function borrow(borrower: Borrower, figure: Figure, moving: boolean): Context | undefined {
  const home = contextFor(figure);
  const all = figure.running ? [home] : [home, ...contexts];
  const context = all.find((each) => !each.borrower) ?? (moving && !figure.running ? create() : undefined);
  if (context) {
    context.borrower = borrower;
    settle(figure, context);
  } else if (moving) {
    const age = (each: Context): number => performance.now() - (each.borrower?.drawnAt ?? 0);
    const idlest = all.reduce((a, b) => (age(b) > age(a) ? b : a));
    if (age(idlest) > IDLE_MS) idlest.borrower?.vacate();
    // Neighbours that start in different contexts can each have a canvas later.
    if (figure.simulates && !figure.running) settle(figure, [...contexts][turn++ % contexts.size] ?? home);
  }
  return context;
}

/** Frees the programs and textures of figures that are gone. */
export function sweep(): void {
  for (const { stage } of contexts) stage.sweep();
}

/** A hidden tab runs its timers once a second. */
const pause = (): Promise<unknown> =>
  document.hidden ? nextTask() : new Promise((resolve) => setTimeout(resolve, 2));

/** Whether the figure can be drawn without waiting for the driver's compiler. Throws a `failure` if that refuses it. */
export function isLinked(figure: Figure): boolean {
  if (figure.linkedIn && figure.linkedIn === figure.home) return true;
  const { stage, gl } = contextFor(figure);
  if (stage.compiling(figure) && !impatient) return false;
  const log: string | undefined = stage.refusal(figure);
  if (gl.isContextLost()) return isLinked(figure);
  if (log !== undefined) throw failure(problem('verbatim', log));
  figure.linkedIn = stage;
  return true;
}

export async function linked(figure: Figure): Promise<void> {
  while (!figure.isDeleted() && !isLinked(figure)) await pause();
}

/** Resolves when the GPU has done all that was asked so far, or with false when the context is lost. */
export async function finished(context: Context): Promise<boolean> {
  const { gl } = context;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (
    fence &&
    !impatient &&
    !gl.isContextLost() &&
    gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED
  )
    await pause();
  gl.deleteSync(fence);
  dropLost();
  return contexts.has(context);
}

/** Runs one slice of a simulation, and returns how much of the way to its clock it now is. */
export function runSlice(figure: Figure, size: Size): number {
  const { stage } = contextFor(figure);
  figure.running = true;
  return stage.advance(figure, [...size, 1]).progress;
}

/** Runs a simulation up to its clock, in slices that let the page respond, for as long as `goOn` returns true. */
export async function catchUp(figure: Figure, size: Size, goOn = (_progress: number) => true): Promise<void> {
  await linked(figure);
  for (let losses = 0; !figure.isDeleted() && figure.simulates;) {
    const start = performance.now();
    const progress = runSlice(figure, size);
    if (!goOn(progress) || progress >= 1) return;
    if (!(await finished(contextFor(figure))) && ++losses > 2) throw noContext();
    if (!figure.isDeleted()) figure.observe(0, performance.now() - start, 1);
  }
}

/**
 * Draws off screen and reads the result without stalling the page. `begin` returns a ticket of the stage's, or -1
 * to give up. If the context is lost meanwhile, another one tries.
 */
export async function read<T>(
  figure: Figure,
  size: Size,
  begin: (stage: Stage) => number,
  collect: (stage: Stage, ticket: number) => T,
): Promise<T | undefined> {
  for (let losses = 0; losses < 3;) {
    if (figure.simulates || !isLinked(figure)) await catchUp(figure, size);
    const context = contextFor(figure);
    const ticket = begin(context.stage);
    if (ticket === COMPILING) {
      figure.linkedIn = undefined;
      continue;
    }
    if (ticket < 0 && !context.gl.isContextLost()) {
      const { usable, notice }: Standing = context.stage.advance(figure, size);
      if (!usable) throw failure(problem(notice));
      return undefined;
    }
    if (await finished(context)) return collect(context.stage, ticket);
    losses++;
  }
  throw noContext();
}

// The page's few WebGL contexts. A figure in motion borrows one with its canvas; any other is drawn off screen by
// whichever is at hand, and shows a still copy.
import { failure, problem } from '../base/problem.ts';
import { nextTask } from '../base/tasks.ts';
import { engine, type Stage } from './engine.ts';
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

/** The one that `user` has borrowed, else any. */
export function contextFor(user?: Borrower): Context {
  dropLost();
  const all = [...contexts];
  const context = all.find((each) => user && each.borrower === user) ?? all[0] ?? create();
  if (!context) throw noContext();
  return context;
}

/** A picture at rest takes a free canvas, but is not worth a new context or another figure's. */
export function borrow(borrower: Borrower, moving: boolean): Context | undefined {
  contextFor();
  const all = [...contexts];
  const context = all.find((each) => !each.borrower) ?? (moving ? create() : undefined);
  if (context) context.borrower = borrower;
  else if (moving) {
    const age = (each: Context): number => performance.now() - (each.borrower?.drawnAt ?? 0);
    const idlest = all.reduce((a, b) => (age(b) > age(a) ? b : a));
    if (age(idlest) > IDLE_MS) idlest.borrower?.vacate();
  }
  return context;
}

/** Frees the programs and textures of figures that are gone. */
export function sweep(): void {
  for (const { stage } of contexts) stage.sweep();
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
  ) {
    // A hidden tab runs its timers once a second.
    await (document.hidden ? nextTask() : new Promise((resolve) => setTimeout(resolve, 2)));
  }
  gl.deleteSync(fence);
  dropLost();
  return contexts.has(context);
}

/**
 * Draws off screen and reads the result without stalling the page. `begin` returns a ticket of the stage's, or -1
 * to give up. If the context is lost meanwhile, another one tries.
 */
export async function read<T>(
  user: Borrower | undefined,
  begin: (stage: Stage) => number,
  collect: (stage: Stage, ticket: number) => T,
): Promise<T | undefined> {
  for (let attempt = 0; attempt < 3; attempt++) {
    const context = contextFor(user);
    const ticket = begin(context.stage);
    if (ticket < 0 && !context.gl.isContextLost()) return undefined;
    if (await finished(context)) return collect(context.stage, ticket);
  }
  throw noContext();
}

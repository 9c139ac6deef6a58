// Decides when a figure is drawn: only if something changed or moves, and only in sight, unless a script is waiting.
import { type Problem, problem, problemOf } from '../base/problem.ts';
import {
  type Borrower,
  borrow,
  type Context,
  catchUp,
  contextFor,
  dropLost,
  finished,
  isLinked,
  runSlice,
} from '../engine/contexts.ts';
import type { Figure } from '../engine/figure.ts';
import { readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson, Standing } from '../engine/records.ts';
import { Surface } from './surface.ts';

// Changes closer together than this are a motion, and this long after one the picture gets its full resolution.
const MOTION_MS = 200;

const due = new Set<Picture>();
let frameRequested = false;

function onFrame(now: number): void {
  frameRequested = false;
  const pictures = [...due];
  due.clear();
  for (const picture of pictures) picture.frame(now);
}

export interface PictureListener {
  /** `changed` is false if only the clock moved. */
  drawn(changed: boolean, context: Context): void;
  /** What now keeps the picture from being all that was asked for. */
  troubled(problems: Problem[]): void;
  /** From 0 to 1, while a simulation runs on to its clock. */
  replaying(progress: number): void;
}

export class Picture implements Borrower {
  drawnAt = Number.NEGATIVE_INFINITY;
  #paused = false;
  /** Nothing is drawn while an asset has no version at all: the poster or the last picture stays. */
  unready = false;
  lesson?: Lesson;
  /** The output that is shown in place of the last pass's. */
  looked?: string;
  readonly surface: Surface;
  #context?: Context;
  #stale = true;
  #coarse = false;
  /** The GPU's work on an earlier frame, which the next one waits for. */
  #inFlight?: Promise<void>;
  /** How many scripts wait for it. */
  #waiters = 0;
  #notice?: string;
  #sharpen?: ReturnType<typeof setTimeout>;

  constructor(
    readonly figure: Figure,
    box: HTMLElement,
    readonly listener: PictureListener,
  ) {
    this.surface = new Surface(box, (stale) => {
      figure.resize(...this.surface.size);
      if (stale) this.invalidate();
      else this.schedule();
    });
  }

  get #playing(): boolean {
    return Boolean(this.lesson?.animated) && !this.#paused && this.surface.inSight && !document.hidden;
  }

  /** With no lesson, the last picture goes: it would be another figure's. */
  show(lesson: Lesson | undefined, paused: boolean): void {
    const wasShown = Boolean(this.lesson);
    // Another simulation has to start from its first frame, and a reader who is watching would rather see that.
    if (wasShown && lesson?.simulation && lesson !== this.lesson && !paused) this.figure.setTime(0);
    this.lesson = lesson;
    this.#paused = paused;
    if (wasShown && !lesson) this.#blank();
  }

  /** Later, so that the poster does not flash between two lessons. */
  #blank(): void {
    requestAnimationFrame(() => this.lesson || this.release());
  }

  invalidate(): void {
    this.#stale = true;
    this.schedule();
  }

  schedule(): void {
    const playing = this.#playing;
    if (!playing) this.figure.hold();
    if (!this.lesson || !(playing || (this.#stale && this.surface.inSight && !document.hidden))) return;
    due.add(this);
    if (!frameRequested) requestAnimationFrame(onFrame);
    frameRequested = true;
  }

  frame(now: number): void {
    // Coarse frames are cheap enough to overlap, and the compositor keeps each for several of its own.
    if ((this.#inFlight && !(this.#coarse && this.#context)) || !this.surface.inSight) return;
    const playing = this.#playing;
    if (playing && !(this.unready && this.figure.simulates)) this.figure.tick(now);
    if (playing || this.#stale)
      this.#draw(playing || performance.now() - this.drawnAt < MOTION_MS, this.figure.motionScale());
  }

  /** Draws what is not yet shown, at once and at full resolution, wherever the figure is. */
  async flush(): Promise<void> {
    this.#waiters++;
    await this.#inFlight;
    while (this.#inFlight && !this.#playing) await this.#inFlight;
    dropLost();
    this.surface.measure();
    if (!this.lesson) this.release();
    if (this.#stale || this.#coarse) this.#draw(false);
    await this.#inFlight;
    this.#waiters--;
  }

  vacate(): void {
    if (this.#inFlight) return;
    this.#coarse = false;
    this.#await(this.#drawStill(this.surface.size).then(() => this.#giveBack()));
  }

  /** Lets go of the canvas, because the figure left the page or, if one is named, because that context is lost. */
  release(lost?: Context): void {
    if (lost && lost !== this.#context) return;
    clearTimeout(this.#sharpen);
    this.surface.hold();
    this.#giveBack();
    this.invalidate();
  }

  #giveBack(): void {
    if (this.#context) this.#context.borrower = undefined;
    this.#context = undefined;
  }

  #draw(moving: boolean, motionScale = 1): void {
    const { figure, lesson, surface } = this;
    if (!lesson || this.unready || surface.size.includes(0)) return;
    clearTimeout(this.#sharpen);
    try {
      if (this.#context?.gl.isContextLost()) dropLost();
      const scale = lesson.adaptive && !lesson.simulation ? motionScale : 1;
      const size = surface.size.map((side) => Math.ceil(side * scale)) as Size;
      const start = performance.now();
      this.drawnAt = start;
      // The page cannot show through a context's own canvas.
      if (lesson.transparent) this.#giveBack();
      else this.#context ??= borrow(this, figure, moving || Boolean(figure.simulates && !figure.running));
      if (!isLinked(figure) || (lesson.simulation && runSlice(figure, size) < 1)) {
        this.#await(Promise.resolve().then(() => this.#replay(size)));
        return;
      }
      const changed = this.#stale;
      this.#stale = false;
      this.#coarse = scale < 1;
      const context = this.#context ?? contextFor(figure);
      // A canvas that is not drawn on may still show another figure.
      if (
        !this.#tell(
          lesson.passes[0]?.name ? context.stage.advance(figure, size) : { usable: true, notice: '' },
        )
      )
        return;
      let work: Promise<unknown> | undefined;
      if (this.#context) {
        const { canvas } = context;
        if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
        context.stage.draw(figure, size);
        surface.hold(canvas);
        if ((lesson.adaptive || lesson.simulation) && !this.#inFlight) work = finished(context);
      } else {
        work = this.#drawStill(size);
      }
      this.listener.drawn(changed, context);
      if (work) this.#await(work.then(() => this.#paced(scale, start)));
      else this.schedule();
    } catch (error) {
      this.#fail(error);
    }
  }

  /**
   * Waits for the driver's compiler, and runs a simulation up to its clock. The last picture stays meanwhile. A replay
   * stops if nobody is looking or waiting, and goes on when they are.
   */
  async #replay(size: Size): Promise<void> {
    const { figure, lesson, surface, listener } = this;
    let reached = lesson?.simulation ? 0 : 1;
    this.#stale = true;
    figure.hold();
    await catchUp(figure, size, (progress) => {
      listener.replaying(progress);
      reached = progress;
      this.drawnAt = performance.now();
      return lesson === this.lesson && surface.box.isConnected && (surface.inSight || this.#waiters > 0);
    }).finally(() => listener.replaying(1));
    if (reached < 1) return;
    this.#inFlight = undefined;
    this.#draw(false);
    await this.#inFlight;
  }

  /** Returns whether the passes can be drawn. */
  #tell({ usable, notice }: Pick<Standing, 'usable' | 'notice'>): boolean {
    if (notice === this.#notice) return usable;
    this.#notice = notice;
    this.listener.troubled(notice ? [{ ...problem(notice), severity: usable ? 'warning' : 'error' }] : []);
    return usable;
  }

  async #drawStill(size: Size): Promise<void> {
    const pixels = size.includes(0) ? undefined : await readPixels(this.figure, size);
    if (pixels && this.surface.box.isConnected) this.surface.holdStill(pixels);
    else this.surface.hold();
  }

  #paced(scale: number, start: number): void {
    this.drawnAt = performance.now();
    this.figure.observe(scale, this.drawnAt - start);
    if (scale < 1) this.#sharpen = setTimeout(() => this.#stale || this.#playing || this.flush(), MOTION_MS);
  }

  #await(work: Promise<unknown>): void {
    const inFlight = work.then(
      () => {
        if (this.#inFlight === inFlight) this.#inFlight = undefined;
        this.schedule();
      },
      (error: unknown) => {
        this.#inFlight = undefined;
        this.#fail(error);
      },
    );
    this.#inFlight = inFlight;
  }

  /** Nothing is tried again until something changes. */
  #fail(error: unknown): void {
    this.surface.hold();
    this.#notice = undefined;
    this.listener.troubled([problemOf(error)]);
  }
}

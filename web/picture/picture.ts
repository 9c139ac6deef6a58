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
import { Pace, sharp } from './pace.ts';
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
  /** As its shaders knew it in the last frame. */
  size: Size = [1, 1];
  #context?: Context;
  #stale = true;
  #coarse = false;
  #pace: Pace;
  /** The GPU's work on an earlier frame, which the next one waits for unless it `#overlaps`. */
  #inFlight?: Promise<void>;
  #overlaps = false;
  /** How many scripts wait for it. */
  #waiters = 0;
  #notice?: string;
  #sharpen?: ReturnType<typeof setTimeout>;

  constructor(
    readonly figure: Figure,
    box: HTMLElement,
    readonly listener: PictureListener,
  ) {
    this.#pace = new Pace(figure);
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
    const { figure, lesson } = this;
    if (!lesson || (this.#inFlight && !this.#overlaps) || !this.surface.inSight) return;
    const playing = this.#playing;
    if (playing && !(this.unready && figure.simulates)) figure.tick(now);
    if (playing || this.#stale) this.#draw(true);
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

  /** A `hurried` frame may be coarse. */
  #draw(hurried: boolean): void {
    const { figure, lesson, surface } = this;
    if (!lesson || this.unready || surface.size.includes(0)) return;
    clearTimeout(this.#sharpen);
    try {
      if (this.#context?.gl.isContextLost()) dropLost();
      const restedMs = performance.now() - this.drawnAt;
      this.drawnAt = performance.now();
      const moving = hurried && (this.#playing || restedMs < MOTION_MS);
      // The page cannot show through a context's own canvas.
      if (lesson.transparent) this.#giveBack();
      else this.#context ??= borrow(this, figure, moving || Boolean(figure.simulates && !figure.running));
      if (isLinked(figure) && !(lesson.simulation && runSlice(figure, surface.size) < 1))
        this.#paint(lesson, hurried, this.#pace.lags(restedMs));
      else this.#await(Promise.resolve().then(() => this.#replay(surface.size)));
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Once its programs are linked, and its simulation has reached the clock. */
  #paint(lesson: Lesson, hurried: boolean, late: boolean): void {
    const { figure, surface } = this;
    const context = this.#context ?? contextFor(figure);
    const { stage, canvas: live } = context;
    const { scale, size, canvas } = hurried
      ? this.#pace.resolution(lesson, stage, surface.size)
      : sharp(surface.size);
    const changed = this.#stale || (this.#coarse && !hurried);
    [this.size, this.#stale, this.#coarse] = [size, false, scale < 1];
    if (this.#coarse)
      this.#sharpen = setTimeout(() => this.#stale || this.#playing || this.flush(), MOTION_MS);
    // A canvas that is not drawn on may still show another figure.
    if (!this.#tell(lesson.passes[0]?.name ? stage.advance(figure, size) : { usable: true, notice: '' }))
      return;

    const end = this.#pace.begin(lesson, hurried ? scale : 0, this.drawnAt);
    let work: Promise<unknown> | undefined;
    if (this.#context) {
      if (live.width !== canvas[0] || live.height !== canvas[1]) [live.width, live.height] = canvas;
      stage.draw(figure, [...size, ...canvas]);
      surface.hold(live);
    } else {
      work = this.#drawStill(size, canvas);
    }
    this.listener.drawn(changed, context);
    if ((changed || late || this.#coarse || lesson.simulation) && !this.#inFlight) work ??= finished(context);
    const ended = (): void => {
      end();
      // A figure is not at rest while the GPU works on it.
      if (!this.#pace.isLight(lesson)) this.drawnAt = performance.now();
    };
    if (work) this.#await(work.then(ended), this.#pace.isLight(lesson) && Boolean(this.#context));
    this.schedule();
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

  async #drawStill(size: Size, canvas = size): Promise<void> {
    const pixels = size.includes(0)
      ? undefined
      : await readPixels(this.figure, size, [0, 0, ...canvas], canvas);
    if (pixels && this.surface.box.isConnected) this.surface.holdStill(pixels);
    else this.surface.hold();
  }

  #await(work: Promise<unknown>, overlaps = false): void {
    this.#overlaps = overlaps;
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

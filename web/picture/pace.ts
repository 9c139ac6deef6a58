// Times a figure's frames for its Pacer (src/figure/pacing.h), and chooses the resolution of the next.
import type { Figure, Stage } from '../engine/figure.ts';
import type { Lesson, Size } from '../engine/records.ts';

// An animation whose frames come sooner than this keeps up with the screen, and is not timed.
const LATE_MS = 25;
// A frame that may take longer than this is finished before the next is begun.
const HEAVY_MS = 100;

export interface Resolution {
  /** Of the canvas's sides, to those of the picture at rest. */
  scale: number;
  /** As the shaders know it. */
  size: Size;
  canvas: Size;
}

export const sharp = (size: Size): Resolution => ({ scale: 1, size, canvas: size });

export class Pace {
  /** Of the last frame that was timed. */
  #lesson?: Lesson;
  #endedAt = 0;
  #costMs = 0;
  /** How many frames were begun after that one. */
  #untimed = 0;

  constructor(readonly figure: Figure) {}

  /** As coarse as the machine needs. A picture either shrinks, or is stretched: see src/stage/stage.h. */
  resolution(lesson: Lesson, stage: Stage, whole: Size): Resolution {
    const { figure } = this;
    const scale = figure.motionScale();
    if (scale === 1) return sharp(whole);
    const canvas = whole.map((side) => Math.ceil(side * scale)) as Size;
    const canShrink = lesson.adaptive && !lesson.simulation;
    // Shrinking the passes that need not be drawn again would cost more than it saves.
    if (figure.canStretch() && (!canShrink || stage.keepsPasses(figure)))
      return { scale, size: whole, canvas };
    return canShrink ? { scale, size: canvas, canvas } : sharp(whole);
  }

  /** The compositor keeps a frame for several of its own, so light ones would be few if each waited for the last. */
  isLight(lesson: Lesson): boolean {
    return this.#lesson === lesson && this.#costMs < HEAVY_MS;
  }

  /** Whether the next frame is worth timing: it comes late, or the last that was timed did. */
  lags(restedMs: number): boolean {
    return Math.max(restedMs, this.#costMs) > LATE_MS;
  }

  /**
   * Counts a frame. To time it as well, call the result when the GPU has finished it. One at rest has a `scale` of 0,
   * since it may redraw other passes than a motion will, so the pacer takes it only for a first guess.
   */
  begin(lesson: Lesson, scale: number, startedAt: number): () => void {
    const frames = ++this.#untimed;
    return () => {
      const now = performance.now();
      // Frames that overlap wait for each other, and then cost the time between their ends.
      this.#costMs = Math.min(now - startedAt, (now - this.#endedAt) / frames);
      this.#endedAt = now;
      this.#untimed -= frames;
      // The driver finishes compiling a lesson in its first frame, so that too is only good for a guess.
      this.figure.observe(this.#lesson === lesson ? scale : 0, this.#costMs, frames);
      this.#lesson = lesson;
    };
  }
}

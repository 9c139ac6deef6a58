// A copy of a figure that can be changed and drawn at any size while the one on the page carries on.
import { Assets } from '../assets/assets.ts';
import type { Files } from '../base/files.ts';
import { failure, problem } from '../base/problem.ts';
import { createFigure, type Figure, releaseFigure, takeState } from '../engine/figure.ts';
import { type Area, readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';
import type { Script } from '../session/script.ts';

export interface Subject {
  figure: Figure;
  lesson: Lesson;
  script: Script;
  files?: Files;
  aspect: number;
}

export class Snapshot implements Subject {
  readonly figure: Figure;
  readonly lesson: Lesson;
  readonly script: Script;
  readonly files?: Files;
  readonly aspect: number;
  #assets?: Assets;
  #supplied: boolean;
  /** A simulation as it was before the first `seek`. */
  #start?: Figure;

  /** `supplied` is whether the figure has all its assets and final tables. Call `dispose` afterwards. */
  constructor({ figure, lesson, script, files, aspect }: Subject, supplied: boolean) {
    this.figure = createFigure(this, figure);
    this.lesson = lesson;
    this.script = script;
    this.files = files;
    this.aspect = aspect;
    this.#supplied = supplied;
  }

  set(name: string, value: number): void {
    this.figure.set(name, String(value));
    this.#supplied &&= !this.lesson.assets.some(({ kind }) => kind === 'table');
  }

  /** A simulation goes back only as far as the state that it was copied with, which a replay might not give. */
  seek(seconds: number): void {
    if (this.figure.simulates) this.#start ??= createFigure(this, this.figure);
    if (this.#start && seconds < this.figure.time()) takeState(this.figure, this.#start);
    this.figure.setTime(seconds);
  }

  /** Waits for assets and final tables. */
  async settled(): Promise<void> {
    if (this.#supplied) return;
    this.#assets ??= new Assets(this.figure, () => {});
    this.#assets.supply(this.lesson, this.files);
    await this.#assets.settled();
    this.#supplied = true;
  }

  /** Each side is a whole number from 1 to LARGEST_SIDE. */
  async pixels(size: Size, area?: Area): Promise<ImageData> {
    await this.settled();
    const pixels = await readPixels(this.figure, size, area);
    if (!pixels) throw failure(problem('not-running'));
    return pixels;
  }

  dispose(): void {
    this.#assets?.stop();
    releaseFigure(this.figure);
    if (this.#start) releaseFigure(this.#start);
  }
}

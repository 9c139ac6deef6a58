// A copy of a figure that can be changed and drawn at any size while the one on the page carries on.
import type { Files } from '../base/files.ts';
import { failure, problem } from '../base/problem.ts';
import { createFigure, type Figure, releaseFigure } from '../engine/engine.ts';
import { type Area, readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';
import type { Script } from '../session/script.ts';
import type { Images } from './images.ts';
import { loadImages } from './supplier.ts';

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
  #images?: Images;
  #supplied: boolean;

  /** `supplied` is whether the figure has all its images and final tables. Call `dispose` afterwards. */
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
    this.#supplied &&= !this.lesson.samplers.some(({ table }) => table);
  }

  /** Waits for images and final tables. */
  async settled(): Promise<void> {
    if (this.#supplied) return;
    const { Images } = await loadImages();
    this.#images ??= new Images(this.figure, () => {});
    this.#images.supply(this.lesson, this.files);
    await this.#images.settled();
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
    this.#images?.stop();
    releaseFigure(this.figure);
  }
}

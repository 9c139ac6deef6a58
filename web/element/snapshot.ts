// A copy of a figure that can be changed and drawn at any size while the one on the page carries on.
import { engine, type Figure } from '../engine/engine.ts';
import { type Area, readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';
import { Images } from './images.ts';
import { refusal } from './names.ts';
import type { Value } from './types.ts';
import type { View } from './view.ts';

export class Snapshot {
  readonly figure: Figure = new engine.Figure();
  readonly lesson: Lesson;
  #images = new Images(this.figure, () => {});
  #base: string;
  #changed = false;

  /** The view must have a lesson, and should be settled. Call `dispose` afterwards. */
  constructor(view: View) {
    this.figure.copyFrom(view.figure);
    this.lesson = view.lesson as Lesson;
    this.#base = view.sources.base;
  }

  set(name: string, value: Value): void {
    if (!this.figure.set(name, String(value)))
      throw new RangeError(refusal(this.lesson, name, value).message.en);
    this.#changed = true;
  }

  /** Waits for final tables. Each side is a whole number from 1 to LARGEST_SIDE. */
  async pixels(size: Size, area?: Area): Promise<ImageData> {
    if (this.#changed) this.#images.supply(this.lesson, this.#base);
    await this.#images.settled();
    const pixels = await readPixels(this.figure, size, area);
    if (!pixels) throw new Error('The figure could not be drawn.');
    return pixels;
  }

  dispose(): void {
    this.#images.stop();
    this.figure.delete();
  }
}

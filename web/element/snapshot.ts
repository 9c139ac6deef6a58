// A copy of a figure that can be changed and drawn at any size while the one on the page carries on.
import { engine, type Figure } from '../engine/engine.ts';
import { type Area, readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';
import type { Images } from './images.ts';
import { refusal } from './names.ts';
import type { Value } from './types.ts';
import type { Asked, View } from './view.ts';

export class Snapshot {
  readonly figure: Figure = new engine.Figure();
  readonly lesson: Lesson;
  #images?: Images;
  #base: string;
  #changed = false;

  /**
   * The view must have a lesson, and should be settled. Call `dispose` afterwards. `asked` counts unless it was made
   * while the present source was still on its way.
   */
  constructor(view: View, asked?: Asked) {
    const { figure, lesson } = asked?.lesson && asked.script === view.sources.running ? asked : view;
    this.lesson = lesson as Lesson;
    this.#base = view.sources.base;
    // The settled figure has its images and tables, which the one that was asked for may have lacked.
    this.#changed = lesson !== view.lesson || String(figure.state().values) !== String(view.state.values);
    this.figure.copyFrom(this.#changed ? figure : view.figure);
    this.figure.setTime(figure.time());
  }

  set(name: string, value: Value): void {
    if (!this.figure.set(name, String(value)))
      throw new RangeError(refusal(this.lesson, name, value).message.en);
    this.#changed = true;
  }

  /** Waits for images and final tables. */
  async settled(): Promise<void> {
    if (!this.#changed || !this.lesson.samplers.length) return;
    const { Images } = await import('./images.ts');
    this.#images ??= new Images(this.figure, () => {});
    this.#images.supply(this.lesson, this.#base);
    await this.#images.settled();
  }

  /** Each side is a whole number from 1 to LARGEST_SIDE. */
  async pixels(size: Size, area?: Area): Promise<ImageData> {
    await this.settled();
    const pixels = await readPixels(this.figure, size, area);
    if (!pixels) throw new Error('The figure could not be drawn.');
    return pixels;
  }

  dispose(): void {
    this.#images?.stop();
    this.figure.delete();
  }
}

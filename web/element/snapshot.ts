// A copy of a figure that can be changed and drawn at any size while the one on the page carries on.
import { engine, type Figure } from '../engine/engine.ts';
import { type Area, readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';
import type { Images } from './images.ts';
import { refusal } from './names.ts';
import type { Value } from './types.ts';
import type { Asked, View } from './view.ts';

/** Typing, and a change to the children, are noticed only after the call that follows them. */
function isOutdated(asked: Asked, { sources, element }: View): boolean {
  if (asked.original !== sources.original) return !element.matches('[lesson],[src]');
  return Boolean(sources.typed) && asked.running !== sources.running;
}

export class Snapshot {
  readonly figure: Figure = new engine.Figure();
  readonly lesson: Lesson;
  readonly source: string;
  readonly aspect: number;
  #images?: Images;
  #base: string;
  #changed = false;

  /** The view must have a lesson, and should be settled. Call `dispose` afterwards. */
  constructor(view: View, asked?: Asked) {
    const earlier = asked?.lesson && !isOutdated(asked, view) ? asked : undefined;
    const { figure, lesson } = earlier ?? view;
    const { running, base } = earlier ?? view.sources;
    this.lesson = lesson as Lesson;
    this.source = running?.source ?? '';
    this.aspect = (earlier ?? view.frame).aspect;
    this.#base = base;
    // The settled figure has its images and tables, which the one that was asked for may have lacked.
    if (earlier)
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

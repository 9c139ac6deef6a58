// Sees that the figure on the page has its images and tables. What gets them is loaded only for a lesson that has any.
import { h } from '../base/dom.ts';
import type { Files } from '../base/files.ts';
import { once } from '../base/load.ts';
import type { Problem } from '../base/problem.ts';
import type { Lesson } from '../engine/records.ts';
import type { Words } from '../words/words.ts';
import type { Images } from './images.ts';
import type { Picture } from './picture.ts';

// Work that ends sooner than this shows no progress bar.
const PATIENCE_MS = 700;

export const loadImages = once(() => import('./images.ts'));

export interface Client {
  words(): Words;
  report(problems: Problem[]): void;
  errand(work: () => Promise<unknown>): void;
}

export class Supplier {
  #images?: Images;
  #wanted?: { lesson: Lesson; files?: Files };
  #bar = h('progress');
  #since = 0;
  #progress = 1;

  constructor(
    readonly picture: Picture,
    readonly overlay: HTMLElement,
    readonly client: Client,
  ) {}

  get complete(): boolean {
    return this.#images ? this.#images.complete : !this.#wanted;
  }

  supply(lesson?: Lesson, files?: Files): void {
    this.#wanted = lesson?.samplers.some(({ url, table }) => url || table) ? { lesson, files } : undefined;
    if (this.#images) {
      this.#images.supply(lesson, files);
      return;
    }
    this.picture.unready = Boolean(this.#wanted);
    if (!this.#wanted) return;
    this.client.errand(async () => {
      const { Images } = await loadImages();
      this.#images ??= new Images(this.picture.figure, (...news) => this.#changed(...news));
      this.supply(this.#wanted?.lesson, this.#wanted?.files);
    });
  }

  retry(): void {
    this.#images?.forgetFailures();
    this.supply(this.#wanted?.lesson, this.#wanted?.files);
  }

  async settled(): Promise<void> {
    await this.#images?.settled();
  }

  stop(): void {
    this.#images?.stop();
  }

  #changed(progress: number, blank: boolean, problems: Problem[]): void {
    const bar = this.#bar;
    if (progress <= this.#progress) this.#since = performance.now();
    this.#progress = bar.value = progress;
    bar.setAttribute('aria-label', this.client.words().say('computing'));
    if (progress === 1) bar.remove();
    else if (!bar.parentNode && performance.now() - this.#since > PATIENCE_MS) this.overlay.append(bar);
    this.picture.unready = blank;
    this.picture.invalidate();
    this.client.report(problems);
  }
}

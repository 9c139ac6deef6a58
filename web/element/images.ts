// Supplies a figure's samplers with what only the page can get: images by URL, and tables from the optics.

import { decodeImage } from '../engine/decode.ts';
import type { Figure } from '../engine/engine.ts';
import type { Lesson, Problem, Sampler, State } from '../engine/records.ts';
import { createTableFeed, type TableFeed } from '../optics/tables.ts';
import enOptics from '../words/en/optics.json';
import zhOptics from '../words/zh/optics.json';
import { h } from './dom.ts';
import { notLoaded, problem } from './problems.ts';
import type { View } from './view.ts';

interface Job {
  key: string;
  done: Promise<void>;
  finish(): void;
  progress: number;
  /** A table that the figure has no version of yet. */
  blank: boolean;
  problem?: Problem;
  feed?: TableFeed;
}

export class Images {
  #jobs = new Map<string, Job>();

  /** `changed` gets the least progress of any table, whether one is still blank, and what went wrong. */
  constructor(
    readonly figure: Figure,
    readonly changed: (progress: number, blank: boolean, problems: Problem[]) => void,
  ) {}

  /** Starts whatever the figure's lesson and values now need and it does not have. */
  supply(lesson: Lesson, base: string): void {
    const { tableArguments }: State = this.figure.state();
    const before = this.#jobs;
    this.#jobs = new Map();
    lesson.samplers.forEach((sampler, i) => {
      if (!sampler.url && !sampler.table) return;
      const args = tableArguments[i] ?? [];
      const key = JSON.stringify([sampler.url, base, lesson.topLeftOrigin, sampler.table, args]);
      const earlier = before.get(sampler.name);
      before.delete(sampler.name);
      if (earlier?.key === key) {
        this.#jobs.set(sampler.name, earlier);
        return;
      }
      earlier?.finish();
      if (!sampler.table) earlier?.feed?.stop();
      let finish = (): void => {};
      const done = new Promise<void>((resolve) => {
        finish = resolve;
      });
      const job: Job = sampler.table
        ? { key, done, finish, progress: 0, blank: earlier?.blank ?? true, feed: earlier?.feed }
        : { key, done, finish, progress: 1, blank: false };
      this.#jobs.set(sampler.name, job);
      if (sampler.table) {
        job.feed ??= this.#openFeed(sampler);
        job.feed.request(sampler.table, args);
      } else this.#fetch(sampler, job, base, lesson.topLeftOrigin);
    });
    this.#cancel(before);
    this.#notify();
  }

  async settled(): Promise<void> {
    for (let jobs: Map<string, Job> | undefined; jobs !== this.#jobs; ) {
      jobs = this.#jobs;
      await Promise.all([...jobs.values()].map(({ done }) => done));
    }
  }

  stop(): void {
    this.#cancel(this.#jobs);
    this.#jobs = new Map();
  }

  #cancel(jobs: Map<string, Job>): void {
    for (const job of jobs.values()) {
      job.feed?.stop();
      job.finish();
    }
  }

  async #fetch({ name, url, line }: Sampler, job: Job, base: string, topFirst = false): Promise<void> {
    try {
      const { width, height, data } = await decodeImage(new URL(url, base), topFirst);
      if (this.#jobs.get(name) === job) this.figure.setImage(name, width, height, data);
      this.#end(job);
    } catch (error) {
      const tooLarge = problem(
        `${url} is over 4,096 pixels a side.`,
        `${url} 的边长超过了 4096 像素。`,
        line,
      );
      const unread = problem(
        `Could not load the image ${url}. One on another site has to allow CORS.`,
        `无法加载图片 ${url}。其他网站上的图片需要允许跨域（CORS）。`,
        line,
      );
      this.#end(job, error instanceof RangeError ? tooLarge : unread);
    }
  }

  /** A feed outlives its requests, and answers for whichever is the newest. */
  #openFeed({ name, line }: Sampler): TableFeed {
    return createTableFeed(
      ({ width, height, texels, progress }) => {
        const job = this.#jobs.get(name);
        if (!job) return;
        this.figure.setImage(name, width, height, new Uint8Array(texels.buffer));
        job.progress = progress;
        job.blank = false;
        if (progress < 1) this.#notify();
        else this.#end(job);
      },
      (failure) => {
        const job = this.#jobs.get(name);
        if (!job) return;
        if ('error' in failure) return this.#end(job, notLoaded(failure.error, line));
        const say = (words: Record<string, string>) =>
          words[failure.phrase]?.replace('{0}', `${failure.args}`) ?? '';
        this.#end(job, problem(say(enOptics), say(zhOptics), line));
      },
    );
  }

  #end(job: Job, failure?: Problem): void {
    job.problem = failure;
    job.progress = 1;
    job.blank = false;
    if ([...this.#jobs.values()].includes(job)) this.#notify();
    job.finish();
  }

  #notify(): void {
    const jobs = [...this.#jobs.values()];
    this.changed(
      Math.min(1, ...jobs.map(({ progress }) => progress)),
      jobs.some(({ blank }) => blank),
      jobs.flatMap((job) => job.problem ?? []),
    );
  }
}

// Work that ends sooner than this shows no progress bar.
const PATIENCE_MS = 700;

export function imagesFor(view: View): Images {
  const bar = h('progress');
  let [since, last] = [0, 1];
  return new Images(view.figure, (progress, blank, problems) => {
    if (progress <= last) since = performance.now();
    last = progress;
    bar.value = progress;
    bar.ariaLabel = view.language === 'zh' ? '正在计算' : 'Computing';
    if (progress === 1) bar.remove();
    else if (!bar.parentNode && performance.now() - since > PATIENCE_MS) view.frame.overlay.append(bar);
    view.report('images', problems);
    view.picture.unready = blank;
    view.picture.invalidate();
  });
}

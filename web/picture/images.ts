// Supplies a figure's samplers with what only the page can get: images by URL, and tables from the optics.

import { Files } from '../base/files.ts';
import { type Problem, problem, problemOf } from '../base/problem.ts';
import { decodeImage } from '../engine/decode.ts';
import type { Figure } from '../engine/engine.ts';
import type { Lesson, Sampler, State } from '../engine/records.ts';
import { createTableFeed, type TableFeed } from '../optics/tables.ts';

const MOST_IMAGE_BYTES = 64 * 2 ** 20;

interface Job {
  key: string;
  files?: Files;
  ended?: boolean;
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

  get complete(): boolean {
    return [...this.#jobs.values()].every(({ ended }) => ended);
  }

  /** So that the next `supply` tries them again. */
  forgetFailures(): void {
    for (const job of this.#jobs.values()) if (job.problem) job.key = '';
  }

  /** Starts whatever the figure's lesson and values now need and it does not have. */
  supply(lesson?: Lesson, files?: Files): void {
    const { tableArguments }: State = this.figure.state();
    const before = this.#jobs;
    this.#jobs = new Map();
    lesson?.samplers.forEach((sampler, i) => {
      if (!sampler.url && !sampler.table) return;
      const args = tableArguments[i] ?? [];
      const key = JSON.stringify([sampler.url, lesson.topLeftOrigin, sampler.table, args]);
      const earlier = before.get(sampler.name);
      before.delete(sampler.name);
      if (earlier?.key === key && earlier.files === files) {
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
        ? { key, files, done, finish, progress: 0, blank: earlier?.blank ?? true, feed: earlier?.feed }
        : { key, files, done, finish, progress: 1, blank: false };
      this.#jobs.set(sampler.name, job);
      if (sampler.table) {
        job.feed ??= this.#openFeed(sampler);
        job.feed.request(sampler.table, args);
      } else this.#fetch(sampler, job, lesson.topLeftOrigin);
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

  async #fetch({ name, url, line }: Sampler, job: Job, topFirst = false): Promise<void> {
    try {
      const file = await (job.files ?? new Files(document.baseURI)).read(url, MOST_IMAGE_BYTES);
      const { width, height, data } = await decodeImage(file, url, topFirst);
      if (this.#jobs.get(name) === job) this.figure.setImage(name, width, height, data);
      this.#end(job);
    } catch (error) {
      this.#end(job, { ...problemOf(error), line });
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
        const found =
          'error' in failure ? problemOf(failure.error) : problem(failure.phrase, ...failure.args);
        if (job) this.#end(job, { ...found, line });
      },
    );
  }

  #end(job: Job, failure?: Problem): void {
    job.problem = failure;
    job.ended = true;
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

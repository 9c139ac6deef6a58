// Supplies a figure with what only the page can get: images, models, and tables from the optics.
import type { Files } from '../base/files.ts';
import { once } from '../base/load.ts';
import { type Problem, problemOf } from '../base/problem.ts';
import type { Asset } from '../engine/asset.ts';
import { type Figure, supply } from '../engine/figure.ts';
import type { AssetRequest, Lesson } from '../engine/records.ts';
import { fetchAsset } from './shelf.ts';
import type { Feed } from './tables.ts';

const loadTables = once(() => import('./tables.ts'));

interface Job {
  /** All that its result depends on, but for `files`. */
  wanted: string;
  files?: Files;
  /** Which of the figure's assets it is, whatever its name. */
  role: string;
  line: number;
  done: Promise<void>;
  finish(): void;
  /** From 0 to 1, and 1 only when it has ended. */
  progress: number;
  /** The figure has no version of it yet. */
  blank: boolean;
  problems: Problem[];
  /** The last that loaded, or else the one that an edit replaced by this. */
  asset?: Asset;
  /** Keeps it on the shelf. */
  held?: unknown;
  /** Outlives its jobs, and answers for whichever is the newest. */
  feed?: Promise<Feed>;
}

function latch(): Pick<Job, 'done' | 'finish'> {
  let finish = (): void => {};
  const done = new Promise<void>((resolve) => {
    finish = resolve;
  });
  return { done, finish };
}

export class Assets {
  #jobs = new Map<string, Job>();

  /** `changed` gets the least progress of any, whether one is still blank, and what went wrong. */
  constructor(
    readonly figure: Figure,
    readonly changed: (progress: number, blank: boolean, problems: Problem[]) => void,
  ) {}

  get complete(): boolean {
    return [...this.#jobs.values()].every(({ progress }) => progress === 1);
  }

  /** So that the next `supply` tries them again. */
  forgetFailures(): void {
    for (const job of this.#jobs.values()) if (job.problems.length) job.wanted = '';
  }

  /** Starts whatever the figure's lesson and values now need and it does not have. */
  supply(lesson?: Lesson, files?: Files): void {
    const before = this.#jobs;
    if (!before.size && !lesson?.assets.length) return;
    const { tableArguments } = this.figure.state();
    const all = [...before.values()];
    this.#jobs = new Map();
    lesson?.assets.forEach((request, i) => {
      const { key, kind, line } = request;
      const args = tableArguments[i] ?? [];
      const wanted = `${[args, lesson.topLeftOrigin, lesson.readsVertexId, lesson.readsTangents]}`;
      const role = `${[lesson.step, kind, i]}`;
      const earlier = before.get(key);
      before.delete(key);
      if (earlier?.wanted === wanted && earlier.files === files) {
        this.#jobs.set(key, Object.assign(earlier, { role, line }));
        return;
      }
      earlier?.finish();
      const { blank = true, feed } = earlier ?? {};
      const { asset } = all.find((each) => each.role === role && each.files === files) ?? {};
      const job: Job = {
        wanted,
        files,
        role,
        line,
        asset,
        feed,
        blank,
        progress: 0,
        problems: [],
        ...latch(),
      };
      this.#jobs.set(key, job);
      const work = kind === 'table' ? this.#compute(request, job, args) : this.#fetch(request, job, lesson);
      work.catch((error) => {
        // As with any other slip in an edit, the last good picture stays.
        if (asset && this.#jobs.get(key) === job) supply(this.figure, key, asset);
        this.#advance(job, 1, [problemOf(error)]);
      });
    });
    this.#cancel(before);
    this.#notify();
  }

  async settled(): Promise<void> {
    for (let jobs: Map<string, Job> | undefined; jobs !== this.#jobs;) {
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
      job.feed?.then(
        (feed) => feed.stop(),
        () => {},
      );
      job.finish();
    }
  }

  async #fetch(request: AssetRequest, job: Job, lesson: Lesson): Promise<void> {
    const loading = fetchAsset(request, lesson, job.files);
    job.held = loading;
    const { asset, warnings, used } = await loading;
    if (this.#jobs.get(request.key) !== job) return;
    for (const entry of used) job.files?.used.set(...entry);
    job.asset = asset;
    supply(this.figure, request.key, asset);
    this.#advance(job, 1, warnings);
  }

  async #compute({ key, urls: [table = ''] }: AssetRequest, job: Job, args: number[]): Promise<void> {
    job.feed ??= loadTables().then(({ openFeed }) =>
      openFeed((progress, asset, problems) => {
        const newest = this.#jobs.get(key);
        if (newest && asset) supply(this.figure, key, asset);
        if (newest) this.#advance(newest, progress, problems);
      }),
    );
    const feed = await job.feed.catch((error: unknown) => {
      job.feed = undefined;
      throw error;
    });
    if (this.#jobs.get(key) === job) feed.request(table, args);
  }

  #advance(job: Job, progress: number, problems: Problem[] = []): void {
    // While a failure may yet pass, the poster is a truer picture than one that lacks the asset.
    job.blank &&= problems.some(({ remedy }) => remedy === 'wait' || remedy === 'reload');
    Object.assign(job, { progress, problems });
    if ([...this.#jobs.values()].includes(job)) this.#notify();
    if (progress === 1) job.finish();
  }

  #notify(): void {
    const jobs = [...this.#jobs.values()];
    this.changed(
      Math.min(1, ...jobs.map(({ progress }) => progress)),
      jobs.some(({ blank }) => blank),
      jobs.flatMap(({ problems, line }) => problems.map((each) => ({ ...each, line }))),
    );
  }
}

// Work that a figure does beside its commands, such as fetching a panel: `settled` waits for it, and it can be retried.
import { type Problem, problemOf } from '../base/problem.ts';

export class Errands {
  #pending = new Set<Promise<unknown>>();
  #failed = new Map<string, () => Promise<unknown>>();

  constructor(readonly report: (origin: string, problems: Problem[]) => void) {}

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  /** A failure is reported as from `origin`, until another errand from there succeeds. */
  run(origin: string, errand: () => Promise<unknown>): void {
    const end = (problems: Problem[]): void => {
      this.#pending.delete(work);
      if (problems.length) this.#failed.set(origin, errand);
      else this.#failed.delete(origin);
      this.report(origin, problems);
    };
    const work: Promise<unknown> = errand().then(
      () => end([]),
      (error: unknown) => end([problemOf(error)]),
    );
    this.#pending.add(work);
  }

  retry(): void {
    for (const [origin, errand] of [...this.#failed]) this.run(origin, errand);
  }

  /** Resolves when those that are under way have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.#pending);
  }
}

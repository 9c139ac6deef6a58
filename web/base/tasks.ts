// For work that is spread over several tasks, so that the page can respond in between.

export const SLICE_MS = 5;

/** Through a message, because timers are slowed down in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

/** Calls `part` for as long as it returns true. */
async function paced(part: () => boolean): Promise<void> {
  // The present task may have run for any time already.
  let deadline = 0;
  for (let more = true; ; more = part()) {
    if (performance.now() > deadline) {
      await nextTask();
      deadline = performance.now() + SLICE_MS;
    }
    if (!more) return;
  }
}

export function forEachPaced<T>(items: T[], act: (item: T) => void): Promise<void> {
  const rest = items.values();
  return paced(() => {
    const { done, value } = rest.next();
    if (!done) act(value);
    return !done;
  });
}

/** C++ work that pauses: see src/base/job.h. */
interface Job {
  advance(): boolean;
  finish(): unknown;
  delete(): void;
}

/** Runs a job to its end, and deletes it. */
export async function resultOf<T>(job: Job): Promise<T> {
  await paced(() => job.advance());
  const result = job.finish() as T;
  job.delete();
  return result;
}

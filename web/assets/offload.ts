// Runs one long job in a worker, so that the page stays responsive, and so that its memory goes when it ends.
import { failure, type Problem, problem } from '../base/problem.ts';

export type Reply<Result> = { result: Result } | { problem: Problem };

/** A job fails with a `failure`, or by running out of memory. */
export async function attempt<Job extends { name: string }, Result>(
  run: (job: Job) => Promise<Result>,
  job: Job,
): Promise<Reply<Result>> {
  try {
    return { result: await run(job) };
  } catch (error) {
    return { problem: (error as { problem?: Problem }).problem ?? problem('out-of-memory', job.name) };
  }
}

/** Does nothing but in a worker. `buffers` are those of a result that are moved rather than copied. */
export function serve<Job extends { name: string }, Result>(
  run: (job: Job) => Promise<Result>,
  buffers: (result: Result) => ArrayBufferLike[],
): void {
  if ('document' in globalThis) return;
  self.onmessage = async ({ data }: MessageEvent<Job>) => {
    const reply = await attempt(run, data);
    self.postMessage(reply, { transfer: 'result' in reply ? (buffers(reply.result) as ArrayBuffer[]) : [] });
  };
}

/** The worker starts while `job` is awaited. `inPage` gives the same code for a page whose policy forbids workers. */
export async function offload<Job extends { name: string }, Result>(
  start: () => Worker,
  inPage: () => Promise<{ run(job: Job): Promise<Result> }>,
  job: Job | Promise<Job>,
): Promise<Result> {
  let worker: Worker | undefined;
  const reply = await new Promise<Reply<Result>>((resolve, reject) => {
    worker = start();
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => reject(event.preventDefault());
    Promise.resolve(job)
      .then((given) => worker?.postMessage(given))
      .catch(reject);
  })
    .finally(() => worker?.terminate())
    .catch(async () => {
      const given = await job;
      return attempt((await inPage()).run, given);
    });
  if ('problem' in reply) throw failure(reply.problem);
  return reply.result;
}

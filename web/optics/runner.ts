// Refines the tables that figures are waiting for, one slice a task, taking the figures in turn.
import createModule, { type Table as Computation, type MainModule } from '#wasm/optics';

export interface Table {
  width: number;
  height: number;
  /** RGBA, row by row. Figures share it: read only. */
  texels: Float32Array;
  /** Towards the newest request: from 0 to 1, which means final. */
  progress: number;
}

/** A request that the optics refuse, as a phrase of the catalogues; or what kept them from running. */
export type Failure = { phrase: string; args: string[] } | { error: unknown };

/** What one feed is waiting for. Feeds that want the same table have the same key, and share the work. */
export interface Order {
  feed: number;
  key: string;
  kind: string;
  args: Float64Array;
}

export type Report = { key: string; table: Table; heapBytes: number } | { key: string; failure: Failure };

interface Job {
  computation: Computation;
  reportedProgress: number;
  reportedAtMs: number;
}

// Every report costs the page an upload and a redraw. One is worth that when the work behind it has doubled, which
// visibly lowers the noise, or when a progress bar would otherwise stall. A longer silence would also pass for
// rest, and a slow machine would stop to draw at full resolution.
const MAX_SILENCE_MS = 150;

// In a drag, a table is replaced before refining it would show, so the processor is left to the drawing meanwhile.
const DRAG_REST_MS = 60;

/** Returns the function that replaces the whole list of orders. With none, nothing runs. */
export function createRunner(send: (report: Report) => void): (orders: Order[]) => void {
  const loading = createModule();
  const jobs = new Map<string, Job>();
  const nextTask = new MessageChannel(); // a timer would idle for 4 ms between slices
  let queue: Order[] = [];
  let running = false;
  let dragged = false;
  let resting = false;

  function setQueue(orders: Order[]): void {
    queue = orders;
    for (const [key, job] of jobs) {
      if (queue.some((order) => order.key === key)) continue;
      job.computation.delete();
      jobs.delete(key);
    }
  }

  function finish(key: string): void {
    setQueue(queue.filter((order) => order.key !== key));
  }

  function fail(key: string, failure: Failure): void {
    finish(key);
    send({ key, failure });
  }

  function advance(wasm: MainModule, { key, kind, args }: Order): void {
    const computation = jobs.get(key)?.computation ?? wasm.startTable(kind, args);
    if ('phrase' in computation) {
      fail(key, { phrase: computation.phrase, args: [String(computation.argument)] });
      return;
    }
    const job = jobs.get(key) ?? { computation, reportedProgress: 0, reportedAtMs: 0 };
    jobs.set(key, job);
    computation.refine();

    const progress = computation.progress();
    const now = performance.now();
    if (progress < Math.min(2 * job.reportedProgress, 1) && now - job.reportedAtMs < MAX_SILENCE_MS) return;
    job.reportedProgress = progress;
    job.reportedAtMs = now;
    const table = {
      width: computation.width(),
      height: computation.height(),
      texels: computation.texels(),
      progress,
    };
    if (progress === 1) finish(key);
    send({ key, table, heapBytes: wasm.heapBytes() });
  }

  async function run(): Promise<void> {
    running = true;
    for (let order = queue.shift(); order; order = queue.shift()) {
      queue.push(order);
      try {
        advance(await loading, order);
      } catch (error) {
        fail(order.key, { error });
      }
      await new Promise((resolve) => {
        nextTask.port1.onmessage = resolve;
        resting = dragged && queue.length === 1;
        if (resting) setTimeout(resolve, DRAG_REST_MS);
        else nextTask.port2.postMessage(null);
        dragged = false;
      });
    }
    nextTask.port1.onmessage = null; // a listening port would keep this runner and its memory alive
    running = false;
  }

  // A feed keeps its place in the queue when its order changes, so a drag neither starves nor starves others.
  return (orders) => {
    const place = ({ feed }: Order): number => queue.findIndex((order) => order.feed === feed);
    const unfinished = jobs.size;
    setQueue([...orders].sort((a, b) => place(a) - place(b)));
    dragged ||= jobs.size < unfinished;
    if (!running) run();
    else if (resting) nextTask.port2.postMessage(null);
    resting = false;
  };
}

// Feeds figures with the tables that they ask for, from a cache or from the one worker that they all share.
import type { Failure, Order, Report, Table } from './runner.ts';
import { numbers } from './values.ts';
import startWorker from './worker.ts?worker';

export interface TableFeed {
  /** Replaces the older request. */
  request(kind: string, args: number[]): void;
  stop(): void;
}

interface Waiting {
  order: Order;
  /** Keys that the order replaced, oldest first. A table for one of them is still better than none in a drag. */
  replaced: string[];
  deliver(table: Table): void;
  fail(failure: Failure): void;
}

/** Where the runner is: in the worker, or on the main thread. */
interface Runner {
  setOrders(orders: Order[]): void;
  close(): void;
}

const MAX_CACHE_BYTES = 4 << 20; // a few charts and dozens of bows
const MAX_IDLE_HEAP_BYTES = 16 << 20; // WebAssembly memory never shrinks, so a larger worker is ended once idle

const cache = new Map<string, Table>(); // least recently used first
const waiting = new Map<number, Waiting>();
let feeds = 0;
let runner: Runner | undefined;
let heapBytes = 0;
let workersForbidden = false;

function remember(key: string, table: Table): void {
  cache.delete(key);
  cache.set(key, table);
  let bytes = 0;
  for (const [older, { texels }] of [...cache].reverse()) {
    bytes += texels.byteLength;
    if (bytes > MAX_CACHE_BYTES) cache.delete(older);
  }
}

function receive(report: Report): void {
  const { key } = report;
  const table = 'table' in report ? report.table : undefined;
  const last = !table || table.progress === 1;
  if (table?.progress === 1) remember(key, table);
  if ('heapBytes' in report) heapBytes = report.heapBytes;

  for (const [feed, wait] of [...waiting]) {
    if (waiting.get(feed) !== wait) continue; // changed by an earlier feed's callback
    if (wait.order.key === key) {
      wait.replaced = [];
      if (last) waiting.delete(feed);
      if ('table' in report) wait.deliver(report.table);
      else wait.fail(report.failure);
    } else if (table && wait.replaced.includes(key)) {
      wait.replaced.splice(0, wait.replaced.indexOf(key));
      wait.deliver({ ...table, progress: 0 });
    }
  }
  if (last) sendOrders();
}

function closeRunner(): void {
  runner?.close();
  runner = undefined;
  heapBytes = 0;
}

function failAll(error: unknown): void {
  closeRunner();
  const failed = [...waiting.values()];
  waiting.clear();
  for (const { fail } of failed) fail({ error });
}

function startOnMainThread(): Runner {
  const loading = import('./runner.ts').then(({ createRunner }) => createRunner(receive));
  return { setOrders: (orders) => loading.then((setOrders) => setOrders(orders), failAll), close() {} };
}

function startInWorker(): Runner {
  const worker = startWorker();
  let started = false;
  worker.onmessage = (event: MessageEvent<Report>): void => {
    started = true;
    receive(event.data);
  };
  worker.onerror = (event): void => {
    event.preventDefault();
    if (started) {
      failAll(new Error(event.message));
    } else {
      workersForbidden = true;
      closeRunner();
      sendOrders();
    }
  };
  return { setOrders: (orders) => worker.postMessage(orders), close: () => worker.terminate() };
}

// A Content Security Policy may forbid the blob: URL by which a worker starts from another origin. Some browsers
// say so by throwing, and others by an error event.
function startRunner(): Runner {
  try {
    if (!workersForbidden) return startInWorker();
  } catch {
    workersForbidden = true;
  }
  return startOnMainThread();
}

function sendOrders(): void {
  if (waiting.size > 0) runner ??= startRunner();
  runner?.setOrders([...waiting.values()].map(({ order }) => order));
  if (waiting.size === 0 && heapBytes > MAX_IDLE_HEAP_BYTES) closeRunner();
}

/** Rows are started in order. Those that `table` has not reached keep what the older table showed. */
function laidOver(table: Table, older?: Table): Table {
  const rowLength = 4 * table.width;
  let end = table.texels.length;
  while (end > 0 && !table.texels[end - 1]) end -= rowLength;
  if (end === table.texels.length || older?.texels.length !== table.texels.length) return table;
  const texels = older.texels.slice();
  texels.set(table.texels.subarray(0, end));
  return { ...table, texels };
}

/** Neither callback is ever called from within `request`. */
export function createTableFeed(show: (table: Table) => void, fail: (failure: Failure) => void): TableFeed {
  const feed = feeds++;
  let shown: Table | undefined;
  const deliver = (table: Table): void => {
    shown = laidOver(table, shown);
    show(shown);
  };
  return {
    request(kind, args) {
      const key = `${kind} ${args}`;
      const older = waiting.get(feed);
      if (older?.order.key === key) return;
      const replaced = older?.order.kind === kind ? [...older.replaced, older.order.key] : [];
      waiting.set(feed, { order: { feed, key, kind, args: numbers(args) }, replaced, deliver, fail });

      const table = cache.get(key);
      if (table) queueMicrotask(() => receive({ key, table, heapBytes }));
      else sendOrders();
    },
    stop() {
      if (waiting.delete(feed)) sendOrders();
    },
  };
}

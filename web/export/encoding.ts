// Runs the GIF encoder where it will not hold up the page: in a worker, or if the page's security policy
// forbids one, on the main thread a few milliseconds at a time.
import { Encoder, type Format, type Frame } from './encoder.ts';
import start from './worker.ts?worker';

export interface Encoding {
  /** Takes the buffer. One call at a time. */
  add(rgba: ArrayBuffer): Promise<Frame>;
  close(): void;
}

const SLICE_MS = 8;

/** A new task. Unlike a timer, a message is not slowed down in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

function ask<Answer>(worker: Worker, message: Format | ArrayBuffer): Promise<Answer> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(message, message instanceof ArrayBuffer ? [message] : []);
  });
}

async function inWorker(format: Format): Promise<Encoding> {
  const worker = start();
  await ask(worker, format);
  return { add: (rgba) => ask(worker, rgba), close: () => worker.terminate() };
}

function inSlices(format: Format): Encoding {
  const encoder = new Encoder(format);
  let closed = false;
  return {
    async add(rgba) {
      const work = encoder.add(rgba);
      while (!closed) {
        await nextTask();
        for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
          const slice = work.next();
          if (slice.done) return slice.value;
        }
      }
      throw new DOMException('The encoder was closed', 'AbortError');
    },
    close() {
      closed = true;
    },
  };
}

export function startEncoding(format: Format): Promise<Encoding> {
  return inWorker(format).catch(() => inSlices(format));
}

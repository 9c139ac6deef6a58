// Runs the GIF encoder where it will not hold up the page: in a worker, or if the page's security policy
// forbids one, on the main thread a few milliseconds at a time.

import { nextTask, SLICE_MS } from '../base/tasks.ts';
import type { Encode, Format } from './encoder.ts';
import start from './worker.ts?worker';

export interface Encoding {
  encode: Encode;
  close(): void;
}

function ask<Answer>(worker: Worker, message: Format | ArrayBuffer): Promise<Answer> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(event.message));
    };
    worker.postMessage(message, message instanceof ArrayBuffer ? [message] : []);
  });
}

async function inWorker(format: Format): Promise<Encoding> {
  const worker = start();
  await ask(worker, format);
  return { encode: (rgba) => ask(worker, rgba), close: () => worker.terminate() };
}

async function inSlices(format: Format): Promise<Encoding> {
  const { createEncoder } = await import('./encoder.ts');
  const closing = new AbortController();
  let sliceEnd = 0;
  const encode = await createEncoder(format, async () => {
    if (performance.now() < sliceEnd) return;
    await nextTask();
    if (closing.signal.aborted) throw new DOMException('', 'AbortError');
    sliceEnd = performance.now() + SLICE_MS;
  });
  return { encode, close: () => closing.abort() };
}

export function startEncoding(format: Format): Promise<Encoding> {
  return inWorker(format).catch(() => inSlices(format));
}

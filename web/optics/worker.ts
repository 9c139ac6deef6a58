// The worker that computes the sky's tables.
import { createRunner, type Order } from './runner.ts';

const setOrders = createRunner((report) =>
  self.postMessage(report, { transfer: 'table' in report ? [report.table.texels.buffer] : [] }),
);

self.onmessage = (event: MessageEvent<Order[]>): void => setOrders(event.data);

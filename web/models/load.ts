// An author's model as an asset, read from its own file in a worker.
import { offload } from '../assets/offload.ts';
import type { Loader } from '../assets/order.ts';
import { once } from '../base/load.ts';
import { dress, excuseFor } from './dress.ts';
import { gather } from './gather.ts';
import startWorker, { inPage } from './worker.ts?worker';

const loadReader = once(inPage<typeof import('./worker.ts')>);

export const load: Loader = async (order) => {
  const [name = ''] = order.urls;
  return dress(
    await gather(name, order.read, excuseFor(order), (job) => offload(startWorker, loadReader, job)),
    order,
  );
};

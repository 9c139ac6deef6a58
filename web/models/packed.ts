// A model that `fogbow build` has packed, as an asset.
import type { Loader } from '../assets/order.ts';
import { download } from '../base/download.ts';
import { once } from '../base/load.ts';
import { dress } from './dress.ts';
import { unpack } from './unpack.ts';

const loadReader = once(() => import('./load.ts'));

/** If that file is gone or damaged, the model's own is read. */
export const load: Loader = async (order) => {
  const made = await download(new URL(order.packed as string))
    .then(unpack)
    .catch(() => undefined);
  return made ? dress(made, order) : (await loadReader()).load(order);
};

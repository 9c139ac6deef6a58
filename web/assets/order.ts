// What the loader of one kind of asset is asked for, and gives.
import type { Problem } from '../base/problem.ts';
import type { Asset } from '../engine/asset.ts';
import type { AssetRequest } from '../engine/records.ts';

export interface Order extends Pick<AssetRequest, 'kind' | 'urls' | 'packed'> {
  /** An image's first row is at v = 0, as in Cocos Creator. */
  topFirst?: boolean;
  /** A model's triangles share no vertices. */
  unshared?: boolean;
  /** `name` is relative to the shader. Rejects with a `failure`. */
  read(name: string, mostBytes: number): Promise<Blob>;
  /** For a fault that leaves the asset usable. */
  warn(problem: Problem): void;
}

export type Loader = (order: Order) => Promise<Asset>;

// One copy of each asset for the whole page, for as long as a figure holds it. The code for each kind is loaded when a
// figure first has one.
import type { Files } from '../base/files.ts';
import { once } from '../base/load.ts';
import { failure, type Problem, problem } from '../base/problem.ts';
import type { Asset } from '../engine/asset.ts';
import type { AssetRequest, Lesson } from '../engine/records.ts';

export interface Loaded {
  asset: Asset;
  warnings: Problem[];
  /** The files that it was made from. */
  used: Map<string, Blob>;
}

const shapes = once(() => import('./shapes.ts'));
const images = once(() => import('./images.ts'));
const builtIn = once(() => import('../textures/built-in.ts'));
const models = once(() => import('../models/load.ts'));
const LOADERS = {
  shape: shapes,
  image: images,
  cubemap: images,
  texture: builtIn,
  cube: builtIn,
  volume: builtIn,
  model: models,
  packed: once(() => import('../models/packed.ts')),
};

const shelf = new Map<string, WeakRef<Promise<Loaded>>>();

const numbers = new WeakMap<object, number>();
let count = 0;

/** Tells apart the files that a page hands over, which have no URL. */
function identity(place?: string | object): unknown {
  if (typeof place !== 'object') return place;
  return numbers.get(place) ?? numbers.set(place, ++count).get(place);
}

/** Whoever needs it keeps the promise. `files` is absent only for a lesson that names none. */
export function fetchAsset(
  { kind, urls, packed }: AssetRequest,
  lesson: Lesson,
  files?: Files,
): Promise<Loaded> {
  const isMesh = kind === 'shape' || kind === 'model';
  const options = isMesh ? { unshared: lesson.readsVertexId } : { topFirst: lesson.topLeftOrigin };
  const loader = LOADERS[packed ? 'packed' : (kind as keyof typeof LOADERS)];
  const named = loader === images || kind === 'model';
  const places = named ? urls.map((url) => files?.locate(url)) : urls;
  // A model names further files.
  if (kind === 'model') places.push(...Object.values(files?.given ?? {}));
  const key = JSON.stringify([kind, packed, Object.values(options).map(Boolean), places.map(identity)]);

  const make = async (): Promise<Loaded> => {
    const [warnings, used] = [[] as Problem[], new Map<string, Blob>()];
    const read = async (name: string, mostBytes: number): Promise<Blob> => {
      const file = await (files as Files).read(name, mostBytes);
      used.set(name, file);
      return file;
    };
    try {
      const asset = await (await loader()).load({
        kind,
        urls,
        packed,
        ...options,
        read,
        warn: (each) => warnings.push(each),
      });
      if (warnings.length) shelf.delete(key);
      return { asset, warnings, used };
    } catch (error) {
      shelf.delete(key);
      throw error instanceof RangeError ? failure(problem('out-of-memory', urls[0])) : error;
    }
  };
  for (const [each, held] of shelf) if (!held.deref()) shelf.delete(each);
  const loaded = shelf.get(key)?.deref() ?? make();
  shelf.set(key, new WeakRef(loaded));
  return loaded;
}

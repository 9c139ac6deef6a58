// Makes texels with src/textures, in a worker or in the page.
import createTextures from '#wasm/textures';
import { failure, problem } from '../base/problem.ts';
import type { Size } from '../engine/records.ts';

export interface Texels {
  /** With the number of faces or slices. */
  size: [number, number, number];
  halves: boolean;
  bytes: Uint8Array;
}

/** With `topFirst`, a flat picture's top is at v = 0. A panorama is RGBA bytes. */
export type Job = { name: string; topFirst?: boolean } & (
  | { kind: string }
  | { radiance: Blob; cube: boolean }
  | { panorama: Blob; size: Size }
);

export async function run({ name, topFirst = false, ...job }: Job): Promise<Texels> {
  const tools = await createTextures();
  if ('kind' in job) return tools.builtIn(job.kind, name, topFirst);
  if ('panorama' in job) return tools.panorama(await job.panorama.arrayBuffer(), ...job.size);
  const read: Texels | string = tools.radiance(await job.radiance.arrayBuffer(), job.cube, topFirst);
  if (typeof read === 'string') throw failure(problem(read, name));
  return read;
}

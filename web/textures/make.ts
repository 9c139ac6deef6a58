// Makes texels with src/textures, in a worker or in the page.
import createTextures from '#wasm/textures';
import { failure, problem } from '../base/problem.ts';

export interface Texels {
  /** With the number of faces or slices. */
  size: [number, number, number];
  halves: boolean;
  bytes: Uint8Array;
}

export type Job = { name: string } & (
  | { kind: string }
  | { radiance: Blob; cube: boolean }
  | { panorama: ImageData }
);

export async function run(job: Job): Promise<Texels> {
  const tools = await createTextures();
  if ('kind' in job) return tools.builtIn(job.kind, job.name);
  if ('panorama' in job) return tools.panorama(job.panorama.data, job.panorama.width, job.panorama.height);
  const read: Texels | string = tools.radiance(await job.radiance.arrayBuffer(), job.cube);
  if (typeof read === 'string') throw failure(problem(read, job.name));
  return read;
}

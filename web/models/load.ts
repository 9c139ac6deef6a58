// An author's model as an asset, with the files that it names.
import { imageAsset, MOST_IMAGE_BYTES } from '../assets/bitmaps.ts';
import { modelAsset } from '../assets/mesh.ts';
import { offload } from '../assets/offload.ts';
import type { Loader } from '../assets/order.ts';
import { once } from '../base/load.ts';
import { problemOf } from '../base/problem.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import { besides, gather } from './gather.ts';
import type { Picture } from './job.ts';
import startWorker from './worker.ts?worker';

const inPage = once(() => import('./read.ts'));

function plainTexture(...rgba: number[]): Asset {
  return newAsset({
    size: [1, 1],
    upload: (gl) =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(rgba)),
  });
}

/** For a material that has no texture of base colours, or none of normals. */
const PLAIN = [plainTexture(255, 255, 255, 255), plainTexture(128, 128, 255, 255)];

export const load: Loader = async ({ urls: [name = ''], unshared, read, warn }) => {
  const excuse = (error: unknown): undefined => void warn({ ...problemOf(error), severity: 'warning' });

  const { meshes, materials } = await gather(name, read, excuse, (job) => offload(startWorker, inPage, job));

  const decode = async (picture: Blob | string): Promise<Asset> => {
    const [image, called] =
      typeof picture === 'string'
        ? [await read(besides(name, picture), MOST_IMAGE_BYTES), picture]
        : [picture, `${name} (${picture.type})`];
    return imageAsset([image], [called]);
  };
  const pictures = [...new Set<Picture>(meshes.flatMap(({ material }) => materials[material] ?? []))];
  const decoded = await Promise.all(pictures.map((each) => (each ? decode(each).catch(excuse) : undefined)));
  // A model with materials has its own colours, which the test card would spoil.
  const textured = [materials.length > 0, materials.some(([, normals]) => normals)];
  const textures = (material: number): (Asset | undefined)[] =>
    PLAIN.map(
      (plain, slot) =>
        decoded[pictures.indexOf(materials[material]?.[slot])] ?? (textured[slot] ? plain : undefined),
    );
  return modelAsset(
    meshes.map((mesh) => ({ ...mesh, textures: textures(mesh.material) })),
    unshared,
  );
};

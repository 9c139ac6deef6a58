// Makes an asset of a model that has been read, by giving its meshes the images of their materials.
import { imageAsset, MOST_IMAGE_BYTES } from '../assets/bitmaps.ts';
import { modelAsset } from '../assets/mesh.ts';
import type { Order } from '../assets/order.ts';
import { problemOf } from '../base/problem.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import { besides } from './gather.ts';
import type { Made, Picture } from './job.ts';

function plainTexture(...rgba: number[]): Asset {
  return newAsset({
    size: [1, 1],
    upload: (gl) =>
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(rgba)),
  });
}

/** For a material that has no texture of base colours, or none of normals. */
const PLAIN = [plainTexture(255, 255, 255, 255), plainTexture(128, 128, 255, 255)];

/** Turns the failure of a file that the model can do without into a warning. */
export const excuseFor =
  ({ warn }: Order) =>
  (error: unknown): undefined =>
    void warn({ ...problemOf(error), severity: 'warning' });

export async function dress({ meshes, materials }: Made, order: Order): Promise<Asset> {
  const { urls, unshared, read } = order;
  const [name = ''] = urls;
  const decode = async (picture: Blob | string): Promise<Asset> => {
    const [image, called] =
      typeof picture === 'string'
        ? [await read(besides(name, picture), MOST_IMAGE_BYTES), picture]
        : [picture, `${name} (${picture.type})`];
    return imageAsset([image], [called]);
  };
  const pictures = [...new Set<Picture>(meshes.flatMap(({ material }) => materials[material] ?? []))];
  const decoded = await Promise.all(
    pictures.map((each) => (each ? decode(each).catch(excuseFor(order)) : undefined)),
  );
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
}

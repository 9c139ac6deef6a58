// An author's model as an asset, with the files that it names.
import { imageAsset, MOST_IMAGE_BYTES } from '../assets/bitmaps.ts';
import { modelAsset } from '../assets/mesh.ts';
import { offload } from '../assets/offload.ts';
import type { Loader } from '../assets/order.ts';
import { once } from '../base/load.ts';
import { problemOf } from '../base/problem.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import type { Made, Picture } from './job.ts';
import startWorker from './worker.ts?worker';

const MOST_MODEL_BYTES = 256 * 2 ** 20;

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

/** The name, relative to the shader, of a file that `model` names. */
function besides(model: string, file: string): string {
  if (/^\w{2,}:/.test(file)) return file;
  // Exporters write Windows's separators, and sometimes the whole path on their own disk.
  const path = file.replace(/\\+/g, '/').replace(/^(.*\/)?[A-Za-z]:\/(.*\/)?/, '');
  // glTF escapes its names, and a dropped file's is not escaped.
  return model.replace(/[?#].*/, '').replace(/[^/]*$/, '') + path.replace(/%20/g, ' ');
}

export const load: Loader = async ({ urls: [name = ''], unshared, read, warn }) => {
  const readBeside = (file: string, mostBytes: number): Promise<Blob> => read(besides(name, file), mostBytes);
  const excuse = (error: unknown): undefined => void warn({ ...problemOf(error), severity: 'warning' });

  const file = await read(name, MOST_MODEL_BYTES);
  let result = await offload(startWorker, inPage, { name, file });
  if (!('meshes' in result)) {
    const [names, optional] = 'needs' in result ? [result.needs, false] : [result.wants, true];
    const entries = names.map(async (each): Promise<[string, Blob]> => {
      const reading = readBeside(each, MOST_MODEL_BYTES);
      return [each, (await (optional ? reading.catch(excuse) : reading)) ?? new Blob()];
    });
    result = await offload(startWorker, inPage, { name, file, beside: new Map(await Promise.all(entries)) });
  }
  const { meshes, materials } = result as Made;

  const decode = async (picture: Blob | string): Promise<Asset> => {
    const [image, called] =
      typeof picture === 'string'
        ? [await readBeside(picture, MOST_IMAGE_BYTES), picture]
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

// The built-in models.
import createShapes from '#wasm/shapes';
import bytes from '#wasm/shapes?bytes';
import { once } from '../base/load.ts';
import { newAsset } from '../engine/asset.ts';
import { type Mesh, modelAsset } from './mesh.ts';
import type { Loader } from './order.ts';

/** In the order of src/bindings/shapes. */
const SHAPES = ['knot', 'sphere', 'cube', 'torus', 'plane', 'monument', 'field'];

const binary = once(bytes);

/** Each has an instance of its own, whose memory goes when it is done. */
export const load: Loader = async ({ urls: [name = '', ...options], unshared }) => {
  const meshes: Mesh[] = [];
  const take = (
    vertices: ArrayBuffer,
    indices: ArrayBuffer,
    texels: ArrayBuffer,
    side: number,
    mipmapped: boolean,
  ) => {
    const upload = (gl: WebGL2RenderingContext): void =>
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA8,
        side,
        side,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        new Uint8Array(texels),
      );
    meshes.push({
      vertices: new Float32Array(vertices),
      indices: new Uint32Array(indices),
      textures: side ? [newAsset({ size: [side, side], mipmapped, upload })] : [],
    });
  };
  const shapes = await createShapes({ wasm: await binary(), take });
  shapes._make(SHAPES.indexOf(name), Number(options.includes('coarse')), Number(options.includes('dome')));
  return modelAsset(meshes, unshared);
};

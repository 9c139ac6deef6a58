// The textures that need no file.
import type { Loader } from '../assets/order.ts';
import { newAsset } from '../engine/asset.ts';
import { makeElsewhere, texelAsset } from './convert.ts';
import { run } from './make.ts';

/** A shadow map in which nothing casts a shadow. */
function uploadFarthest(gl: WebGL2RenderingContext): void {
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    gl.DEPTH_COMPONENT32F,
    1,
    1,
    0,
    gl.DEPTH_COMPONENT,
    gl.FLOAT,
    Float32Array.of(1),
  );
}

export const load: Loader = async ({ kind, urls: [name = ''], topFirst }) => {
  if (name === 'unshadowed') return newAsset({ size: [1, 1], upload: uploadFarthest });
  // Only the sky takes longer to make than a worker takes to start.
  return kind === 'cube' ? makeElsewhere({ kind, name }) : texelAsset(await run({ kind, name, topFirst }));
};

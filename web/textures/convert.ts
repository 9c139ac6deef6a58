// Textures whose texels Fogbow computes, as assets.
import { offload } from '../assets/offload.ts';
import { once } from '../base/load.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import { contextFor } from '../engine/contexts.ts';
import type { Job, Texels } from './make.ts';
import startWorker from './worker.ts?worker';

export const loadMaker = once(() => import('./make.ts'));

/** Mipmaps are made by drawing, which for half floats takes an extension. */
const drawsHalves = (gl: WebGL2RenderingContext): boolean =>
  Boolean(gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float'));

export function texelAsset({ size, halves, bytes }: Texels): Asset {
  const [width, height, layers] = size;
  return newAsset({
    size,
    mipmapped: !halves || drawsHalves(contextFor().gl),
    upload(gl) {
      if (halves) drawsHalves(gl);
      const [format, type] = halves ? [gl.RGBA16F, gl.HALF_FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
      const data = halves ? new Uint16Array(bytes.buffer) : bytes;
      if (layers > 6) return gl.texImage3D(gl.TEXTURE_3D, 0, format, ...size, 0, gl.RGBA, type, data);
      for (let face = 0; face < layers; face++) {
        const target = layers > 1 ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
        gl.texImage2D(target, 0, format, width, height, 0, gl.RGBA, type, data, face * 4 * width * height);
      }
    },
  });
}

export const makeElsewhere = async (job: Job): Promise<Asset> =>
  texelAsset(await offload(startWorker, loadMaker, job));

export const fromRadiance = (radiance: Blob, name: string, cube: boolean): Promise<Asset> =>
  makeElsewhere({ name, radiance, cube });

/** Closes `bitmap`. */
export function fromPanorama(bitmap: ImageBitmap, name: string): Promise<Asset> {
  const { width, height } = bitmap;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return makeElsewhere({ name, panorama: context.getImageData(0, 0, width, height) });
}

// Textures whose texels Fogbow computes, as assets.
import { offload } from '../assets/offload.ts';
import { bands } from '../base/bands.ts';
import { h } from '../base/dom.ts';
import { once } from '../base/load.ts';
import { forEachPaced } from '../base/tasks.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import { contextFor } from '../engine/contexts.ts';
import type { Size } from '../engine/records.ts';
import type { Job, Texels } from './make.ts';
import startWorker from './worker.ts?worker';

const loadMaker = once(() => import('./make.ts'));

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

/** Closes `bitmap`. Its pixels are read a band in each task, since all of them would stall the page. */
export async function fromPanorama(bitmap: ImageBitmap, name: string): Promise<Asset> {
  const size: Size = [bitmap.width, bitmap.height];
  const parts: Blob[] = [];
  await forEachPaced(bands(size), ({ top, rows }) => {
    const canvas = h('canvas', { width: bitmap.width, height: rows });
    const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    pen.drawImage(bitmap, 0, -top);
    parts.push(new Blob([pen.getImageData(0, 0, bitmap.width, rows).data]));
  });
  bitmap.close();
  return makeElsewhere({ name, panorama: new Blob(parts), size });
}

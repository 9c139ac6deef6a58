// Decodes image files to their exact bytes: no colour profile is applied, and colours are not multiplied by alpha.
import { dataUrlOf } from '../base/files.ts';
import { failure, problem } from '../base/problem.ts';
import { type Asset, newAsset } from '../engine/asset.ts';

export const MOST_IMAGE_BYTES = 128 * 2 ** 20;

const LONGEST_SIDE = 4096;
const EXACT = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

async function decoded(file: Blob): Promise<ImageBitmap> {
  if (!file.type.startsWith('image/svg')) return createImageBitmap(file, EXACT);
  // Only an <img> reads an SVG, and one with no size of its own is drawn at the size that it is given.
  const image = Object.assign(new Image(), { src: await dataUrlOf(file) });
  await image.decode();
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const [width, height] = [image.naturalWidth, image.naturalHeight].map(
    (side) => Math.ceil(side * scale) || 512,
  );
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return createImageBitmap(canvas, EXACT);
}

/** Scaled down to what every GPU takes, or to a square of `side`. Rejects with a `failure` that calls it `name`. */
export async function decodeBitmap(
  file: Blob,
  name: string,
  topFirst = false,
  side?: number,
): Promise<ImageBitmap> {
  const whole = await decoded(file).catch(() => {
    throw failure(problem('not-an-image', name));
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(whole.width, whole.height));
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map(
    (each) => side ?? Math.ceil(each * scale),
  );
  const fits = resizeWidth === whole.width && resizeHeight === whole.height;
  if (fits && topFirst) return whole;
  // In a step of its own, since browsers differ on whether a flip replaces a photo's own orientation.
  return createImageBitmap(whole, {
    ...EXACT,
    ...(!topFirst && { imageOrientation: 'flipY' }),
    ...(!fits && { resizeWidth, resizeHeight, resizeQuality: 'high' }),
  })
    .catch(() => {
      throw failure(problem('out-of-memory', name));
    })
    .finally(() => whole.close());
}

/** One is a flat texture, and six are a cubemap. */
export function bitmapAsset(bitmaps: ImageBitmap[]): Asset {
  const [{ width, height }] = bitmaps as [ImageBitmap];
  return newAsset({
    size: [width, height],
    mipmapped: true,
    upload(gl) {
      bitmaps.forEach((bitmap, face) => {
        const target = bitmaps.length > 1 ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
        gl.texImage2D(target, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
      });
    },
  });
}

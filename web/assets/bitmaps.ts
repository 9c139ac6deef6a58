// Decodes image files to their exact bytes: no colour profile is applied, and colours are not multiplied by alpha.
import { dataUrlOf } from '../base/files.ts';
import { once } from '../base/load.ts';
import { failure, problem } from '../base/problem.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import { contextFor } from '../engine/contexts.ts';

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

/** A PNG of one pixel, (100, 0, 0, 1), with a gamma of 1. */
const SAMPLE =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAABGdBTUEAAYagMeiWXwAAAA1JREFUeJxjSGFgYAQAAZYAZuGpxQYAAAAASUVORK5CYII=';

/** WebKit may ignore the options of a bitmap, though not those of an upload from an <img>. */
const bitmapsAreExact = once(async () => {
  const sample = await decoded(new Blob([Uint8Array.from(atob(SAMPLE), (byte) => byte.charCodeAt(0))]));
  const { gl } = contextFor();
  const [texture, framebuffer, pixel] = [gl.createTexture(), gl.createFramebuffer(), new Uint8Array(4)];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, sample);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return pixel[0] === 100;
});

/** A bitmap if it can be, since an <img> is decoded again in the page's own thread for each upload. */
async function decodeExactly(
  file: Blob,
  name: string,
  topFirst: boolean,
  side?: number,
): Promise<ImageBitmap | HTMLImageElement> {
  const bitmap = await decodeBitmap(file, name, topFirst, side);
  if (await bitmapsAreExact()) return bitmap;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  // A Content Security Policy may forbid this, and then it has no size.
  await image.decode().catch(() => {});
  URL.revokeObjectURL(image.src);
  if (image.naturalWidth !== bitmap.width || image.naturalHeight !== bitmap.height) return bitmap;
  bitmap.close();
  return image;
}

/** One file is a flat texture. Six are a cubemap, whose faces GL wants top row first, square and of one size. */
export async function imageAsset(
  files: Blob[],
  names: string[],
  topFirst = files.length > 1,
): Promise<Asset> {
  const cube = files.length > 1;
  const first = cube ? await decodeBitmap(files[0] as Blob, names[0] as string, true) : undefined;
  const side = first && Math.min(first.width, first.height);
  first?.close();
  const images = await Promise.all(
    files.map((file, i) => decodeExactly(file, names[i] as string, topFirst, side)),
  );
  const [{ width, height }] = images as [ImageBitmap];
  return newAsset({
    size: [width, height],
    mipmapped: true,
    upload(gl) {
      images.forEach((image, face) => {
        gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, !topFirst && image instanceof Image);
        gl.texImage2D(
          cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D,
          0,
          gl.RGBA8,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          image,
        );
      });
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    },
  });
}

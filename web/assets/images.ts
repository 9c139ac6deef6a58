// An author's image files: flat textures, the faces of a cubemap, panoramas and Radiance pictures.
import { once } from '../base/load.ts';
import { bitmapAsset, decodeBitmap, MOST_IMAGE_BYTES } from './bitmaps.ts';
import type { Loader } from './order.ts';

const loadConverter = once(() => import('../textures/convert.ts'));

export const load: Loader = async ({ kind, urls, topFirst, read }) => {
  const files = await Promise.all(urls.map((url) => read(url, MOST_IMAGE_BYTES)));
  const [[file], [name]] = [files as [Blob], urls as [string]];
  if (files.length > 1) {
    // GL wants a cubemap's faces top row first, square and of one size.
    const first = await decodeBitmap(file, name, true);
    const side = Math.min(first.width, first.height);
    first.close();
    return bitmapAsset(
      await Promise.all(files.map((face, i) => decodeBitmap(face, urls[i] as string, true, side))),
    );
  }
  const cube = kind === 'cubemap';
  if ((await file.slice(0, 2).text()) === '#?') return (await loadConverter()).fromRadiance(file, name, cube);
  const bitmap = await decodeBitmap(file, name, topFirst && !cube);
  return cube ? (await loadConverter()).fromPanorama(bitmap, name) : bitmapAsset([bitmap]);
};

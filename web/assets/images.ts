// An author's image files: flat textures, the faces of a cubemap, panoramas and Radiance pictures.
import { once } from '../base/load.ts';
import { decodeBitmap, imageAsset, MOST_IMAGE_BYTES } from './bitmaps.ts';
import type { Loader } from './order.ts';

const loadConverter = once(() => import('../textures/convert.ts'));

export const load: Loader = async ({ kind, urls, topFirst, read }) => {
  const files = await Promise.all(urls.map((url) => read(url, MOST_IMAGE_BYTES)));
  const [[file], [name]] = [files as [Blob], urls as [string]];
  if (files.length > 1) return imageAsset(files, urls);
  const cube = kind === 'cubemap';
  if ((await file.slice(0, 2).text()) === '#?')
    return (await loadConverter()).makeElsewhere({ name, radiance: file, cube, topFirst });
  if (!cube) return imageAsset(files, urls, topFirst);
  return (await loadConverter()).fromPanorama(await decodeBitmap(file, name), name);
};

// An image's bytes, exactly. A 2D canvas would multiply the colours by alpha, so a WebGL context reads them.
import { dataUrlOf } from '../base/files.ts';
import { failure, problem } from '../base/problem.ts';
import { contextFor, noContext } from './contexts.ts';
import { LARGEST_SIDE } from './pixels.ts';

/** Rejects with a `failure` that calls the file `name`. */
export async function decodeImage(file: Blob, name: string, topFirst: boolean): Promise<ImageData> {
  // Only an <img> reads an SVG.
  const isSvg = file.type.startsWith('image/svg');
  const vector = isSvg && Object.assign(new Image(), { src: await dataUrlOf(file) });
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const image = await (vector ? vector.decode().then(() => vector) : createImageBitmap(file, options)).catch(
    () => {
      throw failure(problem('not-an-image', name));
    },
  );
  const { width, height } = image;
  if (Math.max(width, height) > LARGEST_SIDE) throw failure(problem('image-too-large', name));

  const { gl } = contextFor();
  const pixels = new ImageData(width, height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  if (gl.isContextLost()) throw noContext();
  if (topFirst) return pixels;
  const flipped = new ImageData(width, height);
  for (let y = 0, row = 4 * width; y < height; y++)
    flipped.data.set(pixels.data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return flipped;
}

// An image's bytes, exactly. A 2D canvas would multiply the colours by alpha, so a WebGL context reads them.
import { contextFor, NoContext } from './contexts.ts';
import { LARGEST_SIDE } from './pixels.ts';

const TIMEOUT_MS = 30_000;

/** Throws a RangeError for one that is too large. */
export async function decodeImage(url: URL, topFirst: boolean): Promise<ImageData> {
  const image = Object.assign(new Image(), { crossOrigin: '', src: url.href });
  const timer = setTimeout(() => image.removeAttribute('src'), TIMEOUT_MS);
  await image.decode().finally(() => clearTimeout(timer));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (Math.max(width, height) > LARGEST_SIDE) throw new RangeError(`${width} × ${height}`);
  // An SVG is drawn at this size.
  Object.assign(image, { width, height });

  const { gl } = contextFor();
  const pixels = new ImageData(width, height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, !topFirst);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels.data);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  if (gl.isContextLost()) throw new NoContext();
  return pixels;
}

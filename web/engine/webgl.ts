// A new WebGL2 context on a canvas of its own, if the browser has one to give.
import { h } from '../base/dom.ts';

export const LARGEST_SIDE = 4096;

export function openContext(size = [1, 1]): WebGL2RenderingContext | null {
  const [width, height] = size.map((side) => Math.min(side || 1, LARGEST_SIDE));
  const canvas = h('canvas', { width, height });
  // Scenes with edges bring their own samples and depth. Nothing behind an opaque canvas has to be composited.
  return canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
}

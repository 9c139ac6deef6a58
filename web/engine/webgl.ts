// A new WebGL2 context on a canvas of its own, if the browser has one to give.

export function openContext(): WebGL2RenderingContext | null {
  // Scenes with edges bring their own samples and depth. Nothing behind an opaque canvas has to be composited.
  return document
    .createElement('canvas')
    .getContext('webgl2', { alpha: false, antialias: false, depth: false });
}

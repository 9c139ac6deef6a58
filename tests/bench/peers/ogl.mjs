import { Geometry, Mesh, Program, Renderer } from 'ogl';
import { fragment, mount, TRIANGLE, VERTEX } from './page.mjs';

mount((canvas) => {
  const { width, height } = canvas;
  const renderer = new Renderer({ canvas, width, height, depth: false });
  const { gl } = renderer;
  const uniforms = { resolution: { value: [width, height] }, radius: {}, time: {} };
  const version = '#version 300 es\n';
  const program = new Program(gl, { vertex: version + VERTEX, fragment: version + fragment, uniforms });
  const scene = new Mesh(gl, {
    geometry: new Geometry(gl, { position: { size: 3, data: TRIANGLE } }),
    program,
  });
  return (radius, time) => {
    uniforms.radius.value = radius;
    uniforms.time.value = time;
    renderer.render({ scene });
  };
});

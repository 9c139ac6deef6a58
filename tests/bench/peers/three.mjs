import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  GLSL3,
  Mesh,
  RawShaderMaterial,
  Vector2,
  WebGLRenderer,
} from 'three';
import { fragment, mount, TRIANGLE, VERTEX } from './page.mjs';

mount((canvas) => {
  const renderer = new WebGLRenderer({ canvas, depth: false });
  const uniforms = { resolution: { value: new Vector2(canvas.width, canvas.height) }, radius: {}, time: {} };
  const material = new RawShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: VERTEX,
    fragmentShader: fragment,
    uniforms,
  });
  const mesh = new Mesh(
    new BufferGeometry().setAttribute('position', new BufferAttribute(TRIANGLE, 3)),
    material,
  );
  const camera = new Camera();
  return (radius, time) => {
    uniforms.radius.value = radius;
    uniforms.time.value = time;
    renderer.render(mesh, camera);
  };
});

// What the three.js pages with a mesh share: Fogbow's camera, and the surface that it draws.
import { GLSL3, PerspectiveCamera, ShaderMaterial } from 'three';
import { SURFACE } from './passes.mjs';

export const canvas = document.querySelector('canvas');

export const camera = new PerspectiveCamera(42, canvas.width / canvas.height, 0.25, 100);
camera.position.setFromSphericalCoords(4, Math.PI / 3, 0);
camera.lookAt(0, 0, 0);

export const material = new ShaderMaterial({
  glslVersion: GLSL3,
  vertexShader: `out vec3 worldNormal;
    void main() {
      worldNormal = mat3(modelMatrix) * normal;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: `in vec3 worldNormal; out vec4 fragColor; ${SURFACE.replace('(normal)', '(worldNormal)')}`,
});

import {
  GLSL3,
  HalfFloatType,
  Mesh,
  Scene,
  ShaderMaterial,
  TorusGeometry,
  WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { BLUR, TONE } from './passes.mjs';
import { camera, canvas, material } from './scene.mjs';

const exposure = { value: 1 };

function screenPass(main) {
  const shader = new ShaderMaterial({
    glslVersion: GLSL3,
    uniforms: { source: { value: null }, exposure },
    vertexShader: 'out vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }',
    fragmentShader: `uniform sampler2D source; uniform float exposure; in vec2 at; out vec4 fragColor;
      ${main.replace(/\buv\b/g, 'at')}`,
    depthTest: false,
  });
  return new ShaderPass(shader, 'source');
}

const scene = new Scene().add(new Mesh(new TorusGeometry(0.85, 0.38, 32, 64).rotateX(Math.PI / 2), material));
const target = new WebGLRenderTarget(canvas.width, canvas.height, { type: HalfFloatType, samples: 4 });
const composer = new EffectComposer(new WebGLRenderer({ canvas, depth: false }), target);
composer.addPass(new RenderPass(scene, camera));
for (const main of [BLUR('1.0 / 800.0, 0.0'), BLUR('0.0, 1.0 / 450.0'), TONE])
  composer.addPass(screenPass(main));

const slider = document.querySelector('input');
slider.oninput = () => {
  exposure.value = slider.valueAsNumber;
  composer.render();
};
composer.render();

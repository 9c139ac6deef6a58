import { Scene, WebGLRenderer } from 'three';
import { camera, canvas, material } from './scene.mjs';

/** Turns what `load` gives for the page's model, at 30° a second. */
export async function show(load) {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  const model = await load(canvas.dataset.model);
  const scene = new Scene().add(model);
  scene.overrideMaterial = material;
  const draw = (ms) => {
    model.rotation.y = (ms / 6000) * Math.PI;
    renderer.render(scene, camera);
  };
  draw(0);
  renderer.setAnimationLoop(draw);
}

import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { show } from './model.mjs';

show(async (url) => (await new GLTFLoader().loadAsync(url)).scene);

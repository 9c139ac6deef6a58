import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { show } from './model.mjs';

show((url) => new OBJLoader().loadAsync(url));

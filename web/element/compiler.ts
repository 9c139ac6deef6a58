// What reads and compiles GLSL is larger than all the rest, and loads only for an author's shader, an edit or a probe.
import { once } from '../base/load.ts';

export const loadCompiler = once(() => import('../authoring/authored.ts'));
export const loadReader = once(() => import('../authoring/own-source.ts'));

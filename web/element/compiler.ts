// What reads and compiles GLSL is larger than all the rest, and loads only for an author's shader, an edit or a probe.
import bytes from '#wasm/authoring?bytes';
import type { Compile } from '../authoring/authored.ts';
import { once } from '../base/load.ts';

export const loadReader = once(() => import('../authoring/own-source.ts'));

export const loadCompiler: () => Promise<Compile> = once(async () => {
  const [{ createCompiler }, binary] = await Promise.all([import('../authoring/authored.ts'), bytes()]);
  return createCompiler(binary);
});

export const compile: Compile = async (source, files) => (await loadCompiler())(source, files);

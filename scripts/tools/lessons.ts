// Compiles the built-in lessons as `fogbow build` does any shader. A lesson is a file in shaders/lessons, and is named nowhere else.
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'rolldown';
import type { BuiltLesson } from '../../web/session/script.ts';
import { fogbowModules } from './modules.ts';

const FOLDER = new URL('../../shaders/lessons/', import.meta.url);

/** The command holds the lessons, so its compiler is bundled once without them. */
export async function loadCompiler(): Promise<typeof import('../../web/cli/compile.ts')> {
  const plugins = [fogbowModules(new Map(), true)];
  const { output } = await build({
    input: 'web/cli/compile.ts',
    platform: 'node',
    plugins,
    write: false,
    output: { codeSplitting: false },
  });
  return import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString('base64')}`);
}

/** With its includes pasted in, so that a reader's edited copy needs no other file. */
function readLesson(file: string): string {
  const read = (name: string): string => readFileSync(new URL(name, FOLDER), 'utf8');
  return read(file).replace(/^#include "(.*)"\n/gm, (_, name) => read(name));
}

/** Throws on any diagnostic: a built-in lesson has to be clean. */
export async function buildLessons(): Promise<Map<string, BuiltLesson>> {
  const { compileAhead } = await loadCompiler();
  const lessons = new Map<string, BuiltLesson>();
  for (const file of readdirSync(FOLDER)
    .filter((each) => each.endsWith('.glsl'))
    .sort()) {
    const { built, problems } = await compileAhead(readLesson(file));
    if (!built || problems.length) throw new Error(`shaders/lessons/${file}: ${JSON.stringify(problems)}`);
    lessons.set(file.slice(0, -'.glsl'.length), built);
  }
  return lessons;
}

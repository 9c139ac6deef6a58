// Runs the parser over the built-in lessons. A lesson is a file in shaders/lessons, and is named nowhere else.
import { readdir, readFile } from 'node:fs/promises';
import createParser from '#wasm/authoring';
import type { Lesson, Parsed } from '../../web/engine/records.ts';
import type { BuiltLesson } from '../../web/session/script.ts';

const FOLDER = new URL('../../shaders/lessons/', import.meta.url);

const OPTIONAL = ['period', 'diagramColumns', 'controls', 'notch', 'unit'];

const parser = await createParser({
  wasm: await readFile(new URL(import.meta.resolve('#wasm/authoring').replace(/js$/, 'wasm'))),
});

/** Throws on any diagnostic: a built-in lesson has to be clean. */
function parseLesson(name: string, source: string, step: string): Required<Parsed> {
  const parsed: Parsed = parser.parse(source, step);
  const complaints = parsed.diagnostics.map(
    (each) => `shaders/lessons/${name}.glsl: ${JSON.stringify(each)}`,
  );
  if (complaints.length) throw new Error(complaints.join('\n'));
  return parsed as Required<Parsed>;
}

/**
 * Leaves out what a reader need not download: fields that are off or empty, and the lines that keep the numbers in a
 * driver's errors right, since a built-in lesson has no errors.
 */
function compact(lesson: Lesson): Lesson {
  const kept = (key: string, value: unknown): unknown => {
    if (value === false || (!value && OPTIONAL.includes(key))) return undefined;
    return typeof value === 'string' ? value.replace(/^#line .*/gm, '').replace(/\n+/g, '\n') : value;
  };
  return JSON.parse(
    JSON.stringify({ ...lesson, attributes: lesson.diagramColumns ? lesson.attributes : [] }, kept),
  );
}

export async function buildLessons(): Promise<Map<string, BuiltLesson>> {
  const built = new Map<string, BuiltLesson>();
  for (const file of (await readdir(FOLDER)).filter((each) => each.endsWith('.glsl')).sort()) {
    const name = file.slice(0, -'.glsl'.length);
    const source = await readFile(new URL(file, FOLDER), 'utf8');
    const { steps, lesson: showpiece } = parseLesson(name, source, '');
    const others = steps
      .filter((step) => step.name !== showpiece.step)
      .map((step) => parseLesson(name, source, step.name).lesson);
    // Like stands beside like, for gzip: the captions, the source that holds them, and the last steps first.
    built.set(name, { steps, source, lessons: [showpiece, ...others.reverse()].map(compact) });
  }
  return built;
}

// A shader read from disk and compiled, with the files that it names.

import { lessons } from 'fogbow:lessons';
import { readFileSync } from 'node:fs';
import { MOST_FILE_BYTES } from '../authoring/own-source.ts';
import { type Given, textOf } from '../base/files.ts';
import { failure, type Problem, problemOf } from '../base/problem.ts';
import type { Lesson } from '../engine/records.ts';
import { besides, gather } from '../models/gather.ts';
import { run } from '../models/read.ts';
import { unknownName } from '../session/names.ts';
import type { BuiltLesson } from '../session/script.ts';
import { compileAhead } from './compile.ts';
import { digest } from './disk.ts';
import { isLocal, type Site, SiteFiles } from './site.ts';

export interface Shader {
  text: string;
  /** Absent for a built-in lesson. */
  files?: SiteFiles;
  /** Absent if it has an error. */
  built?: BuiltLesson;
  /** Those in `text` itself have no `file`. */
  problems: Problem[];
  /** Changes when it, or any file that it names, does. */
  fingerprint: string;
}

/** The names of the images and models that a step reads. */
export const namesIn = ({ assets }: Pick<Lesson, 'assets'>): { name: string; line: number; kind: string }[] =>
  assets
    .filter(({ kind }) => kind === 'image' || kind === 'cubemap' || kind === 'model')
    .flatMap(({ urls, line, kind }) => urls.map((name) => ({ name, line, kind })));

const fingerprints = new Map<string, string>();

/** Throws a `failure` if there is no such file. One on another site is known only by its URL. */
function fingerprintOf(files: SiteFiles, name: string): string {
  const url = files.locate(name) as string;
  if (!isLocal(url)) return url;
  const path = files.pathOf(name);
  if (!fingerprints.has(path)) fingerprints.set(path, digest(readFileSync(path)));
  return fingerprints.get(path) as string;
}

/** Reads it as the page would, and gives the names of the further files that it needs. Rejects with a `failure`. */
async function filesOfModel(
  { site, base, given }: SiteFiles,
  name: string,
  excuse: (error: unknown) => undefined,
): Promise<string[]> {
  const own = new SiteFiles(site, base, given);
  const { materials } = await gather(
    name,
    (each, mostBytes) => own.read(each, mostBytes),
    excuse,
    async (job) => run(await job),
  );
  for (const image of materials.flat())
    if (typeof image === 'string')
      await own.read(besides(name, image), Number.POSITIVE_INFINITY).catch(excuse);
  return [...own.used.keys()];
}

async function compile(text: string, files: SiteFiles): Promise<Shader> {
  const { built, problems: found } = await compileAhead(text, files);
  const problems = found.map((each) => (each.file ? { ...each, file: files.pathOf(each.file) } : each));
  const parts = [text, ...[...files.used.keys()].map((name) => fingerprintOf(files, name))];
  const named = new Map(built?.lessons.flatMap(namesIn).map((each) => [each.name, each]));
  for (const { name, line, kind } of named.values()) {
    const excuse = (error: unknown): undefined =>
      void problems.push({ ...problemOf(error), line, severity: 'warning' });
    try {
      const isReadable = kind === 'model' && isLocal(files.locate(name) as string);
      const names = isReadable ? await filesOfModel(files, name, excuse) : [name];
      parts.push(...names.map((each) => fingerprintOf(files, each)));
    } catch (error) {
      problems.push({ ...problemOf(error), line });
    }
  }
  return { text, files, built, problems, fingerprint: digest(...parts) };
}

const compiled = new Map<string, Promise<Shader>>();

/** `base` is the URL that its names are relative to. */
export function shaderOf(site: Site, text: string, base: string, given: Given = {}): Promise<Shader> {
  const key = digest(text, base, JSON.stringify(given));
  const shader = compiled.get(key) ?? compile(text, new SiteFiles(site, base, given));
  compiled.set(key, shader);
  return shader;
}

/** Rejects with a `failure`. */
export async function shaderAt(page: SiteFiles, src: string): Promise<Shader> {
  const text = await textOf(await page.read(src, MOST_FILE_BYTES));
  const url = page.locate(src) as string;
  return shaderOf(page.site, text, isLocal(url) ? url : page.base, page.given);
}

/** Rejects with a `failure`. */
export async function builtInShader(name: string): Promise<Shader> {
  const built = await lessons.get(name)?.load();
  if (!built) throw failure(unknownName(name, lessons.keys()));
  return { text: built.source, built, problems: [], fingerprint: digest(JSON.stringify(built)) };
}

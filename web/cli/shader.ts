// A shader read from disk and compiled, with the files that it names.

import { lessons } from 'fogbow:lessons';
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { MOST_FILE_BYTES } from '../authoring/own-source.ts';
import { type Given, textOf } from '../base/files.ts';
import { failure, type Problem, problemOf } from '../base/problem.ts';
import type { Lesson } from '../engine/records.ts';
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
export const namesIn = ({ assets }: Lesson): { name: string; line: number }[] =>
  assets
    .filter(({ kind }) => kind === 'image' || kind === 'cubemap' || kind === 'model')
    .flatMap(({ urls, line }) => urls.map((name) => ({ name, line })));

/** How the files of a model name further ones. */
const FURTHER: Record<string, RegExp> = {
  '.gltf': /"uri"\s*:\s*"([^":]+)"/g,
  '.glb': /"uri"\s*:\s*"([^":]+)"/g,
  '.obj': /^mtllib[ \t]+(.*\S)/gm,
  '.mtl': /([^\s:]+\.(?:png|jpe?g|webp))\b/gi,
};

const fingerprints = new Map<string, string>();

function fingerprintOf(site: Site, path: string): string {
  if (!fingerprints.has(path)) {
    // In case files name each other.
    fingerprints.set(path, '');
    const bytes = readFileSync(path);
    const pattern = FURTHER[extname(path).toLowerCase()];
    const names = pattern ? [...bytes.toString().matchAll(pattern)].map(([, name]) => `./${name}`) : [];
    const further = names.flatMap((name) => site.fileOf(new URL(name, site.urlOf(path)).href) ?? []);
    fingerprints.set(path, digest(bytes, ...further.map((each) => fingerprintOf(site, each))));
  }
  return fingerprints.get(path) as string;
}

async function compile(text: string, files: SiteFiles): Promise<Shader> {
  const { built, problems: found } = await compileAhead(text, files);
  const problems = found.map((each) => (each.file ? { ...each, file: files.pathOf(each.file) } : each));
  const parts = [text];
  const included = [...files.used.keys()].map((name) => ({ name, line: 0 }));
  for (const { name, line } of [...included, ...(built?.lessons.flatMap(namesIn) ?? [])]) {
    try {
      const url = files.locate(name) as string;
      parts.push(isLocal(url) ? fingerprintOf(files.site, files.pathOf(name)) : url);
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

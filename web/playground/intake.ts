// Sorts a handful of files into new drafts, each with the files that it names, and files for the present draft.
import { childSource } from '../authoring/children.ts';
import { h } from '../base/dom.ts';
import { changed, type Draft, type DraftFiles } from '../store/drafts.ts';
import { mentions, namedBy } from './mentions.ts';
import { complain, Refusal } from './page.ts';
import { kindOf, readFile, stemOf } from './reading.ts';
import { readPage } from './saved-page.ts';

export type NewDraft = Pick<Draft, 'name' | 'original' | 'start' | 'stock'> & { files: DraftFiles };

interface Code {
  name: string;
  text: string;
}

const PLAIN_FRAGMENT = 'void main() {\n  gl_FragColor = vec4(1.0, 0.6, 0.2, 1.0);\n}';
const STAGE_IN_NAME = /([._-]?(vert(ex)?|frag(ment)?|pixel)(_?shader)?|[._-][vfp]sh?)(?![a-z])/gi;

const hasEntry = ({ text }: Code): boolean => /\b(main|mainImage|transition)\s*\(|\bCCProgram\b/.test(text);

/** A file that holds both stages is not half of a pair. */
function isVertex({ name, text }: Code): boolean {
  if (/^\s*#.*\b(VERTEX|FRAGMENT)|\bCCProgram\b|\bgl_Frag|\bmainImage\b/m.test(text)) return false;
  return /\.(vert|vs|vsh)$/i.test(name) || /\bgl_Position\b[\w.\s]*=/.test(text.replace(/\/\/.*/g, ''));
}

const pairName = ({ name }: Code): string => stemOf(name).replace(STAGE_IN_NAME, '');

function joined(vertex: string, fragment: string): string {
  const stage = (name: string, text: string) => h('script', { type: `x-shader/x-${name}` }, text.trimEnd());
  return childSource(h('div', {}, stage('vertex', vertex), stage('fragment', fragment))) as string;
}

/** A fragment file takes the vertex file of its name, or else the only one there is. */
function paired(shaders: Code[]): Code[] {
  const vertices = shaders.filter(isVertex);
  const single = new Set(vertices);
  const whole = shaders
    .filter((each) => !single.has(each))
    .map((fragment) => {
      const isStage = /\bmain\s*\(/.test(fragment.text) && !/\bgl_Position\b/.test(fragment.text);
      const namesake = vertices.find((each) => pairName(each) === pairName(fragment));
      const vertex = namesake ?? (vertices.length === 1 && isStage ? vertices[0] : undefined);
      if (!vertex) return { name: stemOf(fragment.name), text: fragment.text };
      single.delete(vertex);
      return { name: pairName(fragment) || stemOf(fragment.name), text: joined(vertex.text, fragment.text) };
    });
  return [
    ...whole,
    ...[...single].map(({ name, text }) => ({ name: stemOf(name), text: joined(text, PLAIN_FRAGMENT) })),
  ];
}

/** Those that can be read. The reader is told of each of the others. */
export async function readAll(given: File[]): Promise<DraftFiles> {
  const files: DraftFiles = new Map();
  for (const file of given) {
    if (files.has(file.name)) complain(new Refusal('twice', file.name));
    else await readFile(file).then((blob) => files.set(file.name, blob), complain);
  }
  return files;
}

export async function sortOut(
  files: DraftFiles,
  present: { source: string; files: DraftFiles },
): Promise<{ drafts: NewDraft[]; loose: DraftFiles }> {
  const loose = new Map(files);
  const drafts: NewDraft[] = [];
  const codes: Code[] = [];
  for (const [name, file] of files) {
    if (kindOf(name) === 'code') codes.push({ name, text: await file.text() });
    if (kindOf(name) !== 'page') continue;
    loose.delete(name);
    await readPage(name, file).then((draft) => drafts.push(draft), complain);
  }

  const wanted = await namedBy(present.source, changed(present.files, files));
  const free = codes.filter(
    (code) =>
      !wanted.has(code.name) && !codes.some((other) => other !== code && mentions(other.text, code.name)),
  );
  // Code with no entry is a broken shader if it comes alone, and otherwise a library or a model's licence.
  const shaders = files.size === 1 ? free : free.filter(hasEntry);
  for (const { name } of shaders) loose.delete(name);

  const pool = changed(present.files, loose);
  for (const { name, text } of paired(shaders))
    drafts.push({ name, original: text, files: await namedBy(text, pool) });
  for (const draft of drafts)
    for (const [name, file] of draft.files) if (loose.get(name) === file) loose.delete(name);
  return { drafts, loose };
}

// The manual's pages: the English from docs/, and the Chinese from web/site/manual.zh/, with their examples made live.
import { existsSync, readFileSync } from 'node:fs';
import { loadCompiler } from '../lessons.ts';
import { lessonReference } from '../reference.ts';

/** The pages of docs/ that are for users, in the order of the manual. */
const NAMES =
  'embedding recipes authoring annotations inputs frames inspector export command lessons optics'.split(' ');

/** A fenced block, or else a heading. */
const BLOCK = /^(`{3,})(.*)\n([\s\S]*?)^\1$|^(#{2,}) (.*)$/gm;

export interface ManualPage {
  name: string;
  title: string;
  markdown: string;
  /** It has yet to be translated, and is in English. */
  untranslated: boolean;
}

/** As GitHub makes them, so that the links between the docs hold. */
const idOf = (heading: string): string =>
  /\{id=(.*)\}$/.exec(heading)?.[1] ??
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, '')
    .replaceAll(' ', '-');

/** An empty fence in a translation stands for the next block of the same section in English, so examples cannot drift. */
function withExamples(translation: string, english: string, name: string): string {
  const examples = new Map<string, string[]>([['', []]]);
  let section = '';
  for (const [block, fence, , , , heading = ''] of english.matchAll(BLOCK)) {
    if (!fence) section = idOf(heading);
    examples.set(section, fence ? [...(examples.get(section) ?? []), block] : []);
  }
  section = '';
  return translation.replace(BLOCK, (block, fence, _, code, __, heading) => {
    if (!fence) section = idOf(heading);
    const example = fence && !code ? examples.get(section)?.shift() : block;
    if (!example)
      throw new Error(`docs/${name}.md has fewer examples under “${section}” than its translation`);
    return example;
  });
}

/** A whole shader that needs no other file becomes a figure that lists it. Markup with a built-in lesson is shown working. */
async function enliven(markdown: string): Promise<string> {
  const { compileAhead } = await loadCompiler();
  const live = new Map<string, string>();
  for (const [block, , language, code = ''] of markdown.matchAll(BLOCK)) {
    if (
      language === 'html' &&
      code.includes('<fogbow-figure') &&
      !/<fogbow-figure(?![^>]* lesson=)/.test(code)
    )
      live.set(
        block,
        `${block}\n\n${code.replace(/^<script.*\n/gm, '').replaceAll('></fogbow-figure>', '>\n</fogbow-figure>')}`,
      );
    if (language !== 'glsl' || code.includes('#include')) continue;
    const { built, problems } = await compileAhead(code);
    const needsFiles = built?.lessons.some(({ assets }) =>
      assets.some(({ kind }) => /image|cubemap|model/.test(kind)),
    );
    if (built && !needsFiles && problems.every(({ severity }) => severity === 'note'))
      live.set(block, `<fogbow-figure listing aspect="21/9">\n\n${block}\n\n</fogbow-figure>`);
  }
  return markdown.replace(BLOCK, (block, fence, _, __, marks, heading) =>
    fence ? (live.get(block) ?? block) : `${marks} ${heading.replace(/ \{id=.*/, '')} {id=${idOf(heading)}}`,
  );
}

/** The rest of the repository is not on the site, so a link into it is left as its words. */
function relinked(markdown: string): string {
  return markdown.replace(
    /\[([^[\]]+)\]\((?!https?:|#)([^)#\s]+)(#[^)]*)?\)/g,
    (_, words, path, hash = '') => {
      const name = path.replace(/\.md$/, '');
      return NAMES.includes(name) ? `[${words}](${name}.html${hash})` : words;
    },
  );
}

export async function manualPages(language: 'en' | 'zh'): Promise<ManualPage[]> {
  const pages: ManualPage[] = [];
  for (const name of NAMES) {
    const english = readFileSync(`docs/${name}.md`, 'utf8');
    const file = `web/site/manual.${language}/${name}.md`;
    let translation = existsSync(file) ? withExamples(readFileSync(file, 'utf8'), english, name) : undefined;
    if (name === 'lessons') translation = await lessonReference(language);
    const [, title = '', body = ''] = /^# (.*)\n([\s\S]*)/.exec(translation ?? english) ?? [];
    pages.push({
      name,
      title,
      markdown: await enliven(relinked(body)),
      untranslated: !translation && language !== 'en',
    });
  }
  return pages;
}

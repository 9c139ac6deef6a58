// A post's figures, each with its shader and all that is wrong with it.
import { dirname, join, relative } from 'node:path';
import engineBytes from '#wasm/engine?bytes';
import { failure, isError, type Problem, problem, problemOf } from '../base/problem.ts';
import { aspectOf } from '../element/attributes.ts';
import { engine, loadEngine } from '../engine/engine.ts';
import type { Lesson } from '../engine/records.ts';
import { checkAttributes, namesOf, unknownName } from '../session/names.ts';
import { isFolder } from './disk.ts';
import { isMarkdown, type Post } from './post.ts';
import { builtInShader, type Shader, shaderAt, shaderOf } from './shader.ts';
import { type Site, SiteFiles } from './site.ts';
import { type Attributes, attributesOf, placeOf, type Tag } from './tags.ts';

export interface Figure {
  post: Post;
  tag: Tag;
  attributes: Attributes;
  shader?: Shader;
  /** The step that it opens at. Absent if it has an error, or if only a browser can find its shader. */
  lesson?: Lesson;
  problems: Problem[];
}

/** These leave the shader for the browser to find: a script may supply it, or another site. */
const PASSABLE = ['no-shader', 'remote-file'];

await loadEngine(await engineBytes());
/** The engine decides which values a parameter takes, and needs no GPU for that. */
const judge = new engine.Figure();

export const aspectIn = ({ aspect }: Attributes): number =>
  aspectOf({ getAttribute: () => aspect ?? null } as unknown as Element);

export const isOn = (flag?: string): boolean => (flag ?? 'false') !== 'false';

export const lacksFiles = ({ problems }: Figure): boolean =>
  problems.some(({ phrase }) => phrase === 'missing-file');

export const at = (post: Post, tag: Tag, each: Problem): Problem => ({
  ...each,
  file: post.file,
  line: placeOf(tag).startLine,
});

/** Moves a problem of the figure's shader to the file that holds its line. */
export function placeIn({ post, tag, attributes, shader }: Figure, each: Problem): Problem {
  const files = shader?.files;
  if (each.file) return each;
  if (!files || !each.line) return at(post, tag, each);
  if (attributes.src !== undefined) return { ...each, file: files.site.fileOf(files.base) };
  return { ...each, file: post.file, line: post.lineOf(tag, shader.text, each.line) };
}

/** What the post's relative URLs start from. */
export function baseOf(site: Site, post: Post): string {
  const own = site.urlOf(post.file);
  const href = post.named('base').map(attributesOf)[0]?.href;
  if (!href || !URL.canParse(href, own)) return own;
  // Its host is the one that the site is published on.
  const folder = new URL('.', new URL(href.replace(/^(\w+:)?\/\/[^/]*\/?/, '/'), own)).href;
  return `${site.urlOf(site.folderOf(folder))}/`.replace(/\/\/$/, '/');
}

/** The step that `attributes` choose, or what is wrong with them. */
export function chooseStep(
  { built }: Shader,
  attributes: Attributes,
): { lesson?: Lesson; problems: Problem[] } {
  if (!built) return { problems: [] };
  const { step, aspect } = attributes;
  const lesson = step ? built.lessons.find((each) => each.step === step) : built.lessons[0];
  if (!lesson) return { problems: [unknownName(step as string, namesOf(built.steps))] };
  judge.show(lesson.wire);
  const problems = checkAttributes((name) => attributes[name] ?? null, lesson, built.steps, judge);
  const compared = (name: string): string | null => (name === 'values' && attributes.compare) || null;
  problems.push(...checkAttributes(compared, lesson, [], judge));
  if (!aspectIn(attributes)) problems.push(unknownName(`aspect=${aspect}`, ['16/9', '4/3', '1', '0.1 … 20']));
  return { lesson, problems };
}

function findShader(site: Site, { post, tag, problems }: Figure, base: string): Promise<Shader> {
  const { lesson, src, base: own = '', files } = attributesOf(tag);
  if (lesson !== undefined) return builtInShader(lesson);
  const given = Object.fromEntries(new URLSearchParams(files));
  if (src !== undefined) return shaderAt(new SiteFiles(site, base, given), src);
  const { text, unread } = post.stagesIn(tag);
  if (unread) problems.push(at(post, tag, { ...problem('unread-blocks', unread), severity: 'warning' }));
  if (text === undefined) throw failure(problem('no-shader'));
  return shaderOf(site, text, new SiteFiles(site, base).locate(own) as string, given);
}

/** `base` is the URL of the page that it stands in. */
export async function openFigure(site: Site, post: Post, tag: Tag, base: string): Promise<Figure> {
  const attributes = attributesOf(tag);
  const figure: Figure = { post, tag, attributes, problems: [] };
  if (!placeOf(tag).endTag)
    figure.problems.push(at(post, tag, { ...problem('unclosed-figure'), severity: 'warning' }));
  try {
    const shader = await findShader(site, figure, base);
    figure.shader = shader;
    const { lesson, problems } = chooseStep(shader, attributes);
    figure.problems.push(
      ...shader.problems.map((each) => placeIn(figure, each)),
      ...problems.map((each) => at(post, tag, each)),
    );
    if (!figure.problems.some(isError)) figure.lesson = lesson;
  } catch (error) {
    if (!(error as { problem?: Problem }).problem) throw error;
    figure.problems.push(at(post, tag, problemOf(error)));
  }
  if (figure.problems.every((each) => !isError(each) || PASSABLE.includes(each.phrase)))
    figure.problems = figure.problems.map((each) =>
      isError(each) ? { ...each, severity: 'warning' } : each,
    );
  return figure;
}

/** Where else generators keep a post's files: Hexo in a folder of the post's name, and VitePress at its path in `public`. */
function assetFolders(file: string): string[] {
  const folders = [file.replace(/\.\w+$/, '')];
  for (let top = dirname(file); top !== dirname(top); top = dirname(top))
    folders.push(join(top, 'public', relative(top, dirname(file))));
  return folders.filter(isFolder);
}

export async function figuresOf(site: Site, post: Post): Promise<Figure[]> {
  const base = baseOf(site, post);
  const figures: Figure[] = [];
  for (const tag of post.named('fogbow-figure')) {
    let figure = await openFigure(site, post, tag, base);
    for (const folder of isMarkdown(post.file) && lacksFiles(figure) ? assetFolders(post.file) : []) {
      const there = await openFigure(site, post, tag, `${site.urlOf(folder)}/`);
      if (lacksFiles(figure) && !lacksFiles(there)) figure = there;
    }
    figures.push(figure);
  }
  return figures;
}

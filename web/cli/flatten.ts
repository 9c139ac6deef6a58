// `fogbow flatten`: a copy of a post with an image for each figure, for platforms that take nothing else.
import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { escaped, startTag } from '../base/markup.ts';
import { failure, problem } from '../base/problem.ts';
import type { Param } from '../element/types.ts';
import { pickLines } from '../prose/lines.ts';
import { valueText } from '../prose/text.ts';
import { isFile, isFolder, save } from './disk.ts';
import { type Edit, replacement } from './edits.ts';
import { at, type Figure, figuresOf, isOn, placeIn } from './figures.ts';
import { isOurs, loaderIn } from './head.ts';
import { isHtml, isMarkdown, Post } from './post.ts';
import { altOf, stillOf } from './posters.ts';
import { figureFor } from './prose.ts';
import { conclude, counts, progress, report } from './report.ts';
import { Site } from './site.ts';
import { withStudio } from './studio.ts';
import { attributesOf, placeOf } from './tags.ts';

type Options = { output?: string; width?: number; lang?: string; still?: boolean; 'no-aids'?: boolean };

function imageOf(figure: Figure, name: string): string {
  const [src, alt] = [encodeURIComponent(name).replace(/[()]/g, escape), altOf(figure).replace(/\s+/g, ' ')];
  if (isHtml(figure.post.file)) return startTag('img', { src, alt, style: 'max-width:100%' });
  return `![${alt.replace(/[\\[\]<>*_`&]/g, '\\$&')}](${src})`;
}

/** The code of a figure that keeps it on show. */
function listingOf({ post, tag, attributes: { listing }, shader }: Figure): string {
  if (!isOn(listing) || !shader) return '';
  const code = pickLines(shader.built?.listing ?? shader.text, listing as string)
    .map(({ text }) => text)
    .join('\n');
  if (isHtml(post.file)) return `<pre><code>${escaped(code)}</code></pre>`;
  const margin = post.text.slice(
    placeOf(tag).startOffset - placeOf(tag).startCol + 1,
    placeOf(tag).startOffset,
  );
  return `\n\n\`\`\`glsl\n${code}\n\`\`\``.replaceAll('\n', `\n${margin.replace(/[^>\t]/g, ' ')}`);
}

/** Words that moved a figure become plain, and a live value becomes the one in the picture. */
function proseEdits(post: Post, figures: Figure[], params: Map<Figure | undefined, Param[]>): Edit[] {
  return post.tags.flatMap((tag): Edit[] => {
    const { startTag: start, endTag: end } = placeOf(tag);
    if (loaderIn(tag) || isOurs(tag)) return [replacement(tag)];
    if (tag.tagName === 'fogbow-set')
      return [start, end].flatMap((each): Edit[] => (each ? [[each.startOffset, each.endOffset, '']] : []));
    if (tag.tagName !== 'fogbow-value') return [];
    const param = params.get(figureFor(tag, figures))?.find(({ name }) => name === attributesOf(tag).name);
    return [replacement(tag, param ? escaped(valueText(param.value)) : post.content(tag))];
  });
}

/** The post's own images, by their paths from it. Those in other folders stay where they are. */
function imagesOf(site: Site, post: Post): string[] {
  const inTags = post
    .named('img')
    .filter((tag) => !isOurs(tag))
    .map((tag) => attributesOf(tag).src);
  const base = site.urlOf(post.file);
  return [...post.markdownImages(), ...inTags]
    .flatMap(
      (url = '') =>
        (/^[^/]/.test(url) && URL.canParse(url, base) && site.fileOf(new URL(url, base).href)) || [],
    )
    .map((file) => relative(dirname(post.file), file))
    .filter((path) => !path.startsWith('..'));
}

export async function flatten([path = '']: string[], given: Options): Promise<void> {
  const [file, { output = '', width }] = [resolve(path), given];
  if (!isFile(file)) throw failure(problem('missing-file', path));
  if (!isHtml(file) && !isMarkdown(file)) throw failure(problem('not-a-post', path));
  if (isFolder(output) && realpathSync(output) === realpathSync(dirname(file)))
    throw failure(problem('same-folder', output));
  const site = Site.around(file);
  const post = Post.read(file);
  const figures = post ? await figuresOf(site, post) : [];
  report(figures.flatMap(({ problems }) => problems));
  if (!post || !figures.length) throw failure(problem('no-figures', path));
  if (!counts.error)
    report(figures.flatMap(({ lesson, tag }) => (lesson ? [] : at(post, tag, problem('cannot-draw')))));
  if (counts.error) return;

  const images = new Map<string, Buffer>();
  const params = new Map<Figure, Param[]>();
  const edits: Edit[] = [];
  await withStudio(site, async (studio) => {
    for (const [i, figure] of (figures as Required<Figure>[]).entries()) {
      const moves = figure.lesson.animated && !isOn(figure.attributes.paused) && !given.still;
      const name = `${parse(file).name}-${i + 1}.${moves ? 'gif' : 'png'}`;
      const onProgress = (share: number): void => progress('drawing', name, Math.round(100 * share));
      const options = {
        type: moves ? 'image/gif' : 'image/png',
        width,
        aids: !given['no-aids'],
        onProgress,
      } as const;
      const drawn = await studio.draw({
        ...figure,
        attributes: moves ? figure.attributes : stillOf(figure),
        options,
        lang: given.lang ?? post.languageOf(figure.tag),
      });
      report(drawn.problems.map((each) => placeIn(figure, each)));
      if (drawn.bytes) images.set(name, drawn.bytes);
      params.set(figure, drawn.params);
      edits.push(replacement(figure.tag, imageOf(figure, name) + listingOf(figure)));
    }
  });
  if (counts.error) return;
  for (const each of imagesOf(site, post)) save(join(output, each), readFileSync(join(dirname(file), each)));
  for (const [name, bytes] of images) save(join(output, name), bytes);
  save(join(output, basename(file)), post.edited([...edits, ...proseEdits(post, figures, params)]));
  conclude('flattened', join(output, basename(file)), images.size);
}

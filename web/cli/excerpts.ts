// A home page repeats its posts' text, whose relative names then lead nowhere. This finds the post that a figure is from.
import { baseOf, type Figure, figuresOf, lacksFiles, openFigure } from './figures.ts';
import { isHtml, Post } from './post.ts';
import { hrefOf, ORIGIN, type Site } from './site.ts';
import { attributesOf, placeOf, type Tag, tagsIn } from './tags.ts';

/** A figure, and the attributes that it needs to find its files from the page that it is in. */
export type Repeated = Figure & { mended?: Record<string, string> };

const identity = (post: Post, tag: Tag): string =>
  attributesOf(tag).src ?? post.stagesIn(tag).text?.trim() ?? '';

/** The links around a figure, from the innermost box outwards. In each, the nearest that comes before it is first. */
function linksAround(figure: Tag): Set<string> {
  const links = new Set<string>();
  for (let box = figure.parentNode; box && 'attrs' in box; box = box.parentNode) {
    const anchors = tagsIn(box).filter(({ tagName }) => tagName === 'a');
    const before = anchors
      .filter((each) => placeOf(each).startOffset < placeOf(figure).startOffset)
      .reverse();
    const isTitle = ({ parentNode }: Tag): boolean => /^h\d$/.test(parentNode?.nodeName ?? '');
    // A post's text may link to another that uses the same names, so a title counts for more.
    const title = before.find(isTitle);
    if (!title && box.tagName !== 'article' && box.tagName !== 'body') continue;
    for (const each of [...(title ? [title] : []), ...before, ...anchors])
      links.add(attributesOf(each).href ?? '');
    break;
  }
  return links;
}

/** `posts` keeps those that have been read, by their files. */
async function fromItsPost(
  site: Site,
  figure: Figure,
  posts: Map<string, Post | undefined>,
): Promise<Repeated> {
  const { post, tag, attributes } = figure;
  const base = baseOf(site, post);
  for (const link of linksAround(tag)) {
    // A theme may write the site's own address in full.
    const local = link.replace(/^(https?:)?\/\/[^/]*/, ORIGIN);
    const file = URL.canParse(local, base) && site.pageOf(new URL(local, base).href);
    if (!file || file === post.file || !isHtml(file)) continue;
    if (!posts.has(file)) posts.set(file, Post.read(file));
    const original = posts.get(file);
    if (!original) continue;
    const twin = original
      .named('fogbow-figure')
      .find((each) => identity(original, each) === identity(post, tag));
    const found = twin && (await openFigure(site, post, tag, baseOf(site, original)));
    if (!found?.shader?.files || lacksFiles(found)) continue;
    const name = attributes.src === undefined ? 'base' : 'src';
    return { ...found, mended: { [name]: hrefOf(found.shader.files.base, base) } };
  }
  return figure;
}

/** Those of a page of a finished site. */
export async function figuresInSite(site: Site, post: Post): Promise<Repeated[]> {
  const figures: Repeated[] = [];
  const posts = new Map<string, Post | undefined>();
  for (const each of await figuresOf(site, post))
    figures.push(lacksFiles(each) ? await fromItsPost(site, each, posts) : each);
  return figures;
}

// The figures in an RSS or Atom feed. A feed reader runs no script and drops unknown tags, but shows an image in one.
import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { escaped } from '../base/markup.ts';
import { applyEdits, type Edit } from './edits.ts';
import { type Figure, openFigure } from './figures.ts';
import { Post } from './post.ts';
import type { Posters } from './posters.ts';
import { hrefOf, isLocal, ORIGIN, type Site } from './site.ts';

export const isFeed = (file: string): boolean => /\.(xml|rss|atom)$/i.test(file);

const CONTENTS = ['description', 'content:encoded', 'content', 'summary'];

/** The HTML in one element of an item. */
interface Content {
  post: Post;
  figures: Figure[];
  /** Of its text in the feed. */
  start: number;
  end: number;
  /** Writes a URL of the site in full. */
  href(url: string): string;
}

export interface Feed {
  file: string;
  text: string;
  contents: Content[];
}

/** The item's own page tells both what its names are relative to, and where the site is published. */
function publish(site: Site, page: string, link: URL): Content['href'] {
  const isFolder = page.endsWith(`${sep}index.html`) && !/(\/|index\.html)$/.test(link.pathname);
  const address = isFolder ? `${link.origin}${link.pathname}/` : link;
  return (url) =>
    new URL(isLocal(url) ? hrefOf(url, site.urlOf(page)) : url, address).href.replace(ORIGIN, '');
}

/** Of its first figure. The HTML in a feed has no language of its own. */
function languageOfPage(file: string): string | undefined {
  const page = Post.read(file);
  const [figure] = page?.named('fogbow-figure') ?? [];
  return figure && page?.languageOf(figure);
}

export async function readFeed(site: Site, file: string): Promise<Feed | undefined> {
  const text = readFileSync(file, 'utf8');
  if (!text.includes('fogbow-figure') || text.includes('\ufffd')) return undefined;
  const { children } = parseDocument(text, { xmlMode: true, withStartIndices: true, withEndIndices: true });
  const contents: Content[] = [];
  for (const item of DomUtils.findAll(({ name }) => name === 'item' || name === 'entry', children)) {
    const fields = item.children.filter((node) => 'attribs' in node);
    const link = fields.find(
      ({ name, attribs }) => name === 'link' && (attribs.rel ?? 'alternate') === 'alternate',
    );
    const address = link && (link.attribs.href ?? DomUtils.textContent(link).trim());
    const url = address && URL.canParse(address, ORIGIN) && new URL(address, ORIGIN);
    const page = url && site.pageOf(ORIGIN + url.pathname);
    if (!page) continue;
    for (const field of fields.filter(({ name }) => CONTENTS.includes(name))) {
      const html = DomUtils.textContent(field);
      if (!html.includes('<fogbow-figure') || field.children.some((node) => 'attribs' in node)) continue;
      const post = Object.assign(new Post(page, html), { language: languageOfPage(page) });
      const figures: Figure[] = [];
      for (const tag of post.named('fogbow-figure'))
        figures.push(await openFigure(site, post, tag, site.urlOf(page)));
      const start = text.indexOf('>', field.startIndex as number) + 1;
      const end = text.lastIndexOf('</', field.endIndex as number);
      contents.push({ post, figures, start, end, href: publish(site, page, url) });
    }
  }
  return { file, text, contents };
}

export function withPosters({ text, contents }: Feed, posters: Posters): string {
  const edits = contents.flatMap(({ post, figures, start, end, href }): Edit[] => {
    const html = applyEdits(
      post.text,
      figures.flatMap((each) => posters.editsFor(each, href)),
    );
    if (html === post.text) return [];
    const isVerbatim = text.slice(start, end).trimStart().startsWith('<![CDATA[');
    return [
      [start, end, isVerbatim ? `<![CDATA[${html.replaceAll(']]>', ']]]]><![CDATA[>')}]]>` : escaped(html)],
    ];
  });
  return applyEdits(text, edits);
}

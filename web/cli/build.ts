// `fogbow build`: finishes any generator's output in place. A page with an error is left as it was.

import { version } from 'fogbow:version';
import { join, resolve } from 'node:path';
import type { Compiled } from '../authoring/compiled.ts';
import { failure, isError, problem } from '../base/problem.ts';
import { digest, filesIn, isFolder, prune, save } from './disk.ts';
import { figuresInSite, type Repeated } from './excerpts.ts';
import { type Feed, imageEdits, isFeed, readFeed, withPosters } from './feeds.ts';
import { baseOf, type Figure, isOn } from './figures.ts';
import { isOurs, loaderIn, MARK, preloads } from './head.ts';
import { type Edit, escaped, isHtml, Post, placeOf, startTag, type Tag } from './post.ts';
import { Posters } from './posters.ts';
import { checkProse } from './prose.ts';
import { conclude, counts, progress, report } from './report.ts';
import { copyRuntime } from './runtime.ts';
import { hrefOf, isLocal, Site } from './site.ts';

/** Gives an attribute a value, or with none removes it. */
function attributeEdit(tag: Tag, name: string, value?: string): Edit {
  const { attrs, startOffset } = placeOf(tag);
  const afterName = startOffset + 1 + tag.tagName.length;
  const written = value === undefined ? '' : ` ${name}="${escaped(value)}"`;
  const place = attrs?.[name];
  if (!place) return [afterName, afterName, written];
  return [place.startOffset, place.endOffset, written.trim()];
}

class Builder {
  readonly folder: string;
  readonly posters: Posters;
  #compiled = new Set<string>();

  constructor(
    readonly site: Site,
    cache?: string,
  ) {
    this.folder = join(site.root, 'fogbow');
    this.posters = new Posters(site, join(this.folder, 'posters'), cache);
  }

  /** Writes a figure's compiled form, if it can have one, and gives its URL. */
  #compile({ shader, lesson, attributes }: Figure): string | undefined {
    const built = lesson && shader?.files && shader.built;
    if (!built || isOn(attributes.confirm) || attributes.files) return undefined;
    // Such a parameter needs the compiler for each new value, and JSON has no infinity.
    const needsCompiler = built.lessons.some(
      ({ parameters, wire }) =>
        parameters.some(({ recompiles }) => recompiles) ||
        wire.some((item) => typeof item === 'number' && !Number.isFinite(item)),
    );
    if (needsCompiler) return undefined;
    const text = JSON.stringify({ version, ...built } satisfies Compiled);
    const name = `${digest(text)}.json`;
    const file = join(this.folder, 'figures', name);
    if (!this.#compiled.has(name)) save(file, text);
    this.#compiled.add(name);
    return this.site.urlOf(file);
  }

  /** The script, unless the page has its own, and preloads, unless that script is another copy of Fogbow. */
  #head(post: Post, first: Figure, base: string, compiled?: string): Edit {
    const folder = `${this.site.urlOf(this.folder)}/`;
    const own = post.tags.filter((tag) => !isOurs(tag)).flatMap((tag) => loaderIn(tag) ?? [])[0];
    const isThisCopy = !own || this.site.fileOf(new URL(own, base).href) === join(this.folder, 'fogbow.js');
    const script = `${startTag('script', { type: 'module', src: hrefOf(`${folder}fogbow.js`, base), [MARK]: '' })}</script>`;
    const [head] = post.named('head');
    const offset = (head && placeOf(head).endTag?.startOffset) ?? placeOf(first.tag).startOffset;
    return [
      offset,
      offset,
      (own ? '' : script) + (isThisCopy ? preloads(first, folder, base, compiled) : ''),
    ];
  }

  /** Says whether it changed. */
  writePage(post: Post, figures: Repeated[]): boolean {
    const base = baseOf(this.site, post);
    const href = (url: string): string => (isLocal(url) ? hrefOf(url, base) : url);
    const compiled = figures.map((figure) => this.#compile(figure));
    const edits = figures.flatMap((figure, i) => [
      attributeEdit(figure.tag, 'compiled', compiled[i] && href(compiled[i])),
      ...Object.entries(figure.mended ?? {}).map(([name, value]) => attributeEdit(figure.tag, name, value)),
      ...imageEdits(figure, this.posters.imageFor(figure, href)),
    ]);
    for (const tag of post.tags.filter((each) => each.tagName !== 'img' && isOurs(each)))
      edits.push([placeOf(tag).startOffset, placeOf(tag).endOffset, '']);
    if (figures[0]) edits.push(this.#head(post, figures[0], base, compiled[0]));
    return save(post.file, post.edited(edits));
  }

  prune(): void {
    prune(join(this.folder, 'figures'), this.#compiled);
    this.posters.prune();
  }
}

export async function build(
  [path = '']: string[],
  options: { 'no-posters'?: boolean; cache?: string },
): Promise<void> {
  if (!isFolder(path)) throw failure(problem('missing-folder', path));
  const site = new Site(resolve(path));
  const builder = new Builder(site, options.cache && resolve(options.cache));
  const files = filesIn(site.root).filter(
    (file) => (isHtml(file) || isFeed(file)) && !file.startsWith(join(builder.folder, '/')),
  );

  const pages = new Map<Post, Repeated[]>();
  const feeds: Feed[] = [];
  for (const [i, file] of files.entries()) {
    progress('checking', i + 1, files.length);
    const post = isHtml(file) && Post.read(file);
    const feed = isFeed(file) && (await readFeed(site, file));
    if (post) pages.set(post, await figuresInSite(site, post));
    if (feed) feeds.push(feed);
  }
  const figures = [...pages.values()].flat();
  report(figures.flatMap(({ problems }) => problems));
  const misworded = new Set<Post>();
  for (const [post, own] of pages) {
    const problems = checkProse(post, own);
    report(problems);
    if (problems.some(isError)) misworded.add(post);
  }

  const inFeeds = feeds.flatMap(({ contents }) => contents.flatMap((each) => each.figures));
  for (const figure of [...figures, ...inFeeds]) builder.posters.want(figure);
  const drawn = await builder.posters.make(!options['no-posters']);
  report(figures.flatMap(({ problems }) => problems));

  // What a page points to is in place before the page is.
  if (figures.length) copyRuntime(builder.folder);
  let changed = 0;
  for (const [post, own] of pages)
    if (!misworded.has(post) && !own.some(({ problems }) => problems.some(isError)))
      changed += Number(builder.writePage(post, own));
  for (const feed of feeds) changed += Number(save(feed.file, withPosters(feed, builder.posters)));
  if (!counts.error) builder.prune();
  conclude(
    'built',
    figures.length,
    [...pages.values()].filter(({ length }) => length).length,
    changed,
    drawn,
  );
  if (counts.error) conclude('pages-left', counts.error);
}

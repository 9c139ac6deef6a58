// `fogbow build`: finishes any generator's output in place. A page with an error is left as it was.

import { version } from 'fogbow:version';
import { join, resolve } from 'node:path';
import { startTag } from '../base/markup.ts';
import { failure, isError, problem } from '../base/problem.ts';
import type { Compiled } from '../view/compiled.ts';
import { digest, filesIn, isFolder, prune, save } from './disk.ts';
import { attributeEdit, type Edit, replacement } from './edits.ts';
import { figuresInSite, type Repeated } from './excerpts.ts';
import { isFeed, readFeed, withPosters } from './feeds.ts';
import { baseOf, type Figure, isOn } from './figures.ts';
import { isOurs, loaderIn, MARK, preloads, wholeText } from './head.ts';
import { Packer } from './models.ts';
import { isHtml, Post } from './post.ts';
import { Posters } from './posters.ts';
import { checkProse } from './prose.ts';
import { conclude, counts, progress, report } from './report.ts';
import { copyRuntime } from './runtime.ts';
import { hrefOf, isLocal, Site } from './site.ts';
import { placeOf } from './tags.ts';

interface Options {
  'no-posters'?: boolean;
  cache?: string;
}

class Builder {
  readonly folder: string;
  readonly posters: Posters;
  readonly tally = { figures: 0, pages: 0, changed: 0 };
  #compiled = new Set<string>();
  #hasRuntime = false;
  #packer = new Packer((bytes) => this.#save(bytes, 'mesh'));

  constructor(
    readonly site: Site,
    { cache, 'no-posters': noPosters }: Options,
  ) {
    this.folder = join(site.root, 'fogbow');
    this.posters = new Posters(site, join(this.folder, 'posters'), { draws: !noPosters, cache });
  }

  /** Writes a file that figures load, and gives its name. */
  #save(content: string | Buffer, ending: string): string {
    const name = `${digest(content)}.${ending}`;
    if (!this.#compiled.has(name)) save(join(this.folder, 'figures', name), content);
    this.#compiled.add(name);
    return name;
  }

  /** Writes a figure's compiled form, if it can have one, and gives its URL. */
  async #compile(figure: Figure): Promise<string | undefined> {
    const { shader, lesson, attributes } = figure;
    const { built, files } = shader ?? {};
    if (!lesson || !built || !files || isOn(attributes.confirm) || attributes.files) return undefined;
    // Such a parameter needs the compiler for each new value, and JSON has no infinity.
    const needsCompiler = built.lessons.some(
      ({ parameters, wire }) =>
        parameters.some(({ recompiles }) => recompiles) ||
        wire.some((item) => typeof item === 'number' && !Number.isFinite(item)),
    );
    if (needsCompiler) return undefined;
    await this.#packer.pack(built, files);
    const compiled: Compiled = { version, ...built, children: wholeText(figure) };
    const name = this.#save(JSON.stringify(compiled), 'json');
    return this.site.urlOf(join(this.folder, 'figures', name));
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
  async #writePage(post: Post, figures: Repeated[]): Promise<boolean> {
    const base = baseOf(this.site, post);
    const href = (url: string): string => (isLocal(url) ? hrefOf(url, base) : url);
    const compiled: (string | undefined)[] = [];
    for (const figure of figures) compiled.push(await this.#compile(figure));
    const edits = figures.flatMap((figure, i) => [
      attributeEdit(figure.tag, 'compiled', compiled[i] && href(compiled[i])),
      ...Object.entries(figure.mended ?? {}).map(([name, value]) => attributeEdit(figure.tag, name, value)),
      ...this.posters.editsFor(figure, href),
    ]);
    for (const tag of post.tags.filter((each) => each.tagName !== 'img' && isOurs(each)))
      edits.push(replacement(tag));
    if (figures[0]) edits.push(this.#head(post, figures[0], base, compiled[0]));
    return save(post.file, post.edited(edits));
  }

  /** Reports its mistakes. Returns false, with nothing written, if it has to wait for a poster. */
  async #finishPage(file: string): Promise<boolean> {
    const post = Post.read(file);
    if (!post) return true;
    const figures = await figuresInSite(this.site, post);
    const waiting = figures.filter((figure) => this.posters.want(figure));
    const problems = [...figures.flatMap((each) => each.problems), ...checkProse(post, figures)];
    report(problems);
    if (waiting.length) return false;
    // What a page points to is in place before the page is.
    if (figures.length && !this.#hasRuntime) {
      copyRuntime(this.folder);
      this.#hasRuntime = true;
    }
    this.tally.figures += figures.length;
    if (figures.length) this.tally.pages++;
    if (!problems.some(isError) && (await this.#writePage(post, figures))) this.tally.changed++;
    return true;
  }

  async #finishFeed(file: string): Promise<boolean> {
    const feed = await readFeed(this.site, file);
    const figures = feed?.contents.flatMap((each) => each.figures) ?? [];
    if (figures.filter((figure) => this.posters.want(figure)).length) return false;
    if (feed && save(file, withPosters(feed, this.posters))) this.tally.changed++;
    return true;
  }

  /** One file at a time, since the trees of a large site would not fit in memory. Gives those that wait for a poster. */
  async finish(files: string[]): Promise<string[]> {
    const waiting: string[] = [];
    for (const [i, file] of files.entries()) {
      progress('checking', i + 1, files.length);
      if (!(await (isHtml(file) ? this.#finishPage(file) : this.#finishFeed(file)))) waiting.push(file);
    }
    return waiting;
  }

  prune(): void {
    prune(join(this.folder, 'figures'), this.#compiled);
    this.posters.prune();
  }
}

export async function build([path = '']: string[], options: Options): Promise<void> {
  if (!isFolder(path)) throw failure(problem('missing-folder', path));
  const site = new Site(resolve(path));
  const builder = new Builder(site, options);
  const files = filesIn(site.root).filter(
    (file) => (isHtml(file) || isFeed(file)) && !file.startsWith(join(builder.folder, '/')),
  );
  const waiting = await builder.finish(files);
  await builder.posters.draw();
  await builder.finish(waiting);
  if (!counts.error) builder.prune();
  const { figures, pages, changed } = builder.tally;
  conclude('built', figures, pages, changed, builder.posters.drawn);
  if (counts.error) conclude('pages-left', counts.error);
}

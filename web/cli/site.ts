// A folder seen as a web site, so that names resolve by the browser's own rules without knowing where it is published.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, parse, posix, relative, sep } from 'node:path';
import { Files, type Given } from '../base/files.ts';
import { failure, problem } from '../base/problem.ts';
import { isFile, isFolder } from './disk.ts';
import { shown } from './report.ts';

/** Never contacted. */
export const ORIGIN = 'http://site.invalid';
/** Stands for the site's sub-path. A URL without it began with a slash, and holds the real one. */
const TOP = '/~/';
/** What Hugo, VitePress and Hexo publish at the top of a site. */
const PUBLISHED = ['', 'static', 'public', 'source'];

export const isLocal = (url: string): boolean => url.startsWith(`${ORIGIN}/`);

function segmentsOf(path: string): string[] {
  const decoded = decodeURIComponent(path.replace(/%(?![0-9a-f]{2})/gi, '%25'));
  return decoded.split(/[\\/]/).filter((each) => each && each !== '..');
}

export class Site {
  /** `tops` are where a URL that begins with a slash may lead. */
  constructor(
    readonly root: string,
    readonly tops = [root],
  ) {}

  /** For a post or a shader that no generator has placed yet. */
  static around(file: string): Site {
    const { root } = parse(file);
    const tops: string[] = [];
    for (let folder = dirname(file); folder !== root; folder = dirname(folder))
      tops.push(...PUBLISHED.map((name) => join(folder, name)));
    return new Site(root, tops);
  }

  urlOf(file: string): string {
    return ORIGIN + TOP + relative(this.root, file).split(sep).map(encodeURIComponent).join('/');
  }

  /** Where `url` may be, the likeliest first. */
  #places(url: string): string[] {
    if (!isLocal(url)) return [];
    const { pathname } = new URL(url);
    if (pathname.startsWith(TOP)) return [join(this.root, ...segmentsOf(pathname.slice(TOP.length)))];
    const segments = segmentsOf(pathname);
    return [...segments, ''].flatMap((_, i) => this.tops.map((top) => join(top, ...segments.slice(i))));
  }

  fileOf(url: string): string | undefined {
    return this.#places(url).find(isFile);
  }

  folderOf(url: string): string {
    return this.#places(url).find(isFolder) ?? this.root;
  }

  pageOf(url: string): string | undefined {
    return this.#places(url)
      .flatMap((place) => [place, join(place, 'index.html'), `${place}.html`])
      .find(isFile);
  }

  /** For a message. */
  nameOf(url: string): string {
    const { pathname } = new URL(url);
    return pathname.startsWith(TOP) ? shown(this.#places(url)[0] as string) : pathname;
  }
}

/** How a page whose base is `from` writes `url`, so that it holds under any sub-path. */
export function hrefOf(url: string, from: string): string {
  if (!isLocal(url)) return url;
  const { pathname, search } = new URL(url);
  if (!pathname.startsWith(TOP)) return pathname + search;
  const folder = posix.relative(new URL('.', from).pathname, new URL('.', url).pathname);
  return (folder ? `${folder}/` : './') + pathname.replace(/.*\//, '') + search;
}

/** Reads from the site's folder what a browser would download, and nothing from anywhere else. */
export class SiteFiles extends Files {
  constructor(
    readonly site: Site,
    base: string,
    given?: Given,
  ) {
    super(base, given);
  }

  /** Throws a `failure` if there is no such file. */
  pathOf(name: string): string {
    const url = this.locate(name) as string;
    if (!isLocal(url)) throw failure(problem('remote-file', url));
    const path = this.site.fileOf(url);
    if (!path) throw failure(problem('missing-file', this.site.nameOf(url)));
    return path;
  }

  override async read(name: string, mostBytes: number): Promise<Blob> {
    if (/^data:.*;base64,/.test(this.locate(name) as string)) return super.read(name, mostBytes);
    const path = this.pathOf(name);
    if (statSync(path).size > mostBytes) throw failure(problem('file-too-large', name, mostBytes / 2 ** 20));
    const blob = new Blob([readFileSync(path)]);
    this.used.set(name, blob);
    return blob;
  }
}

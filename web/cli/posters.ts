// Still pictures of a site's figures. Each is named for all that it is drawn from, so one that exists is up to date.

import { version } from 'fogbow:version';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { startTag } from '../base/markup.ts';
import type { Problem } from '../base/problem.ts';
import type { Text } from '../engine/records.ts';
import { digest, isFile, prune, save } from './disk.ts';
import { type Edit, replacement } from './edits.ts';
import { aspectIn, type Figure, isOn, placeIn } from './figures.ts';
import { isOurs, MARK } from './head.ts';
import { progress } from './report.ts';
import type { Site } from './site.ts';
import { DRAWN, type Order, withStudio } from './studio.ts';
import { type Attributes, placeOf, tagsIn } from './tags.ts';

const LONGER_SIDE = 960;
const WEBP_QUALITY = 0.88;
/** A browser takes as long to start as several posters do, and a few hundred MB. */
const FEWEST_PER_BROWSER = 20;
const MOST_BROWSERS = 4;

/** The attributes for a still picture. A simulation that plays has little to show in its first frame. */
export function stillOf({ attributes, lesson }: Figure): Attributes {
  return lesson?.simulation && !isOn(attributes.paused) ? { time: '1', ...attributes } : attributes;
}

function sizeOf({ attributes }: Figure): { width: number; height: number } {
  const aspect = aspectIn(attributes);
  const width = Math.round(LONGER_SIDE * Math.min(aspect, 1));
  return { width, height: Math.round(width / aspect) };
}

/** The author's words for it, or else its step's. */
export function altOf({ post, tag, attributes, shader, lesson }: Figure): string {
  const pick = (text?: Text): string | undefined => text?.[post.languageOf(tag) as keyof Text] || text?.en;
  const step = shader?.built?.steps.find(({ name }) => name === lesson?.step);
  return attributes.alt ?? (pick(step?.caption) || pick(lesson?.title) || '');
}

const hasOwnImage = ({ tag }: Figure): boolean =>
  tagsIn(tag).some((each) => each.tagName === 'img' && !isOurs(each));

/** Nothing for a figure that has the author's poster, or that is not to run unasked. */
function nameOf(figure: Figure): string | undefined {
  const { attributes, shader, lesson } = figure;
  if (!shader || !lesson || attributes.poster || isOn(attributes.confirm) || hasOwnImage(figure))
    return undefined;
  return `${digest(version, shader.fingerprint, JSON.stringify(DRAWN.map((name) => stillOf(figure)[name])))}.webp`;
}

function orderFor(figure: Required<Figure>): Order {
  const { shader, lesson } = figure;
  const options = sizeOf(figure);
  return {
    shader,
    lesson,
    options,
    attributes: stillOf(figure),
    widthOnPage: options.width / 2,
    quality: WEBP_QUALITY,
  };
}

export class Posters {
  drawn = 0;
  #folders: string[];
  #wanted = new Set<string>();
  /** Those that are yet to be drawn. An order holds nothing of its page, so that a large site fits in memory. */
  #orders = new Map<string, Order>();
  /** What drawing each has shown. */
  #problems = new Map<string, Problem[]>();

  /** `cache` keeps copies, for a generator that empties its output. */
  constructor(
    readonly site: Site,
    readonly folder: string,
    readonly options: { draws: boolean; cache?: string },
  ) {
    this.#folders = options.cache ? [folder, options.cache] : [folder];
  }

  /** If one folder has it, both do from now on. */
  #has(name: string): boolean {
    const copies = this.#folders.map((folder) => join(folder, name));
    const found = copies.find(isFile);
    for (const copy of copies) if (found && !isFile(copy)) save(copy, readFileSync(found));
    return Boolean(found);
  }

  /** Says whether the figure has to wait for `draw`. After that, one that could not be drawn gets its problems. */
  want(figure: Figure): boolean {
    const name = nameOf(figure);
    if (!name) return false;
    if (!this.#wanted.has(name) && !this.#has(name) && this.options.draws)
      this.#orders.set(name, orderFor(figure as Required<Figure>));
    this.#wanted.add(name);
    figure.problems.push(...(this.#problems.get(name) ?? []).map((each) => placeIn(figure, each)));
    return this.#orders.has(name);
  }

  /** Each browser takes the next poster that no other has. */
  async draw(): Promise<void> {
    const { size } = this.#orders;
    const orders = this.#orders.entries();
    const browsers = Math.min(Math.ceil(size / FEWEST_PER_BROWSER), availableParallelism(), MOST_BROWSERS);
    const work = (): Promise<void> =>
      withStudio(this.site, async (studio) => {
        for (const [name, order] of orders) {
          const { bytes, problems } = await studio.draw(order);
          this.#problems.set(name, problems);
          progress('drawing-posters', this.#problems.size, size);
          if (!bytes) continue;
          for (const folder of this.#folders) save(join(folder, name), bytes);
          this.drawn++;
        }
      });
    await Promise.all(Array.from({ length: browsers }, work));
    this.#orders.clear();
  }

  #imageFor(figure: Figure, href: (url: string) => string): string {
    const name = nameOf(figure);
    const file = name && join(this.folder, name);
    const { poster } = figure.attributes;
    const shared = { alt: altOf(figure), loading: 'lazy', [MARK]: '' };
    if (file && isFile(file))
      return startTag('img', { src: href(this.site.urlOf(file)), ...sizeOf(figure), ...shared });
    return poster && !hasOwnImage(figure) ? startTag('img', { src: href(poster), ...shared }) : '';
  }

  /** Gives the figure a child that shows it, in place of an earlier run's. `href` rewrites a URL of the site for there. */
  editsFor(figure: Figure, href: (url: string) => string): Edit[] {
    const inside = placeOf(figure.tag).startTag?.endOffset as number;
    const earlier = tagsIn(figure.tag).filter(isOurs);
    return [[inside, inside, this.#imageFor(figure, href)], ...earlier.map((tag) => replacement(tag))];
  }

  prune(): void {
    for (const folder of this.#folders) prune(folder, this.#wanted);
  }
}

// Still pictures of a site's figures. Each is named for all that it is drawn from, so one that exists is up to date.

import { version } from 'fogbow:version';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Text } from '../engine/records.ts';
import { digest, isFile, prune, save } from './disk.ts';
import { aspectIn, type Figure, isOn, placeIn } from './figures.ts';
import { isOurs, MARK } from './head.ts';
import { type Attributes, startTag, tagsIn } from './post.ts';
import { progress } from './report.ts';
import type { Site } from './site.ts';
import { DRAWN, withStudio } from './studio.ts';

const LONGER_SIDE = 960;
const WEBP_QUALITY = 0.88;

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

export class Posters {
  /** With the figures that share each. */
  #wanted = new Map<string, Figure[]>();

  /** `cache` keeps copies, for a generator that empties its output. */
  constructor(
    readonly site: Site,
    readonly folder: string,
    readonly cache?: string,
  ) {}

  want(figure: Figure): void {
    const name = nameOf(figure);
    if (name) this.#wanted.set(name, [...(this.#wanted.get(name) ?? []), figure]);
  }

  /** Those that are in neither folder. */
  #gather(): string[] {
    const folders = [this.folder, this.cache ?? this.folder];
    return [...this.#wanted.keys()].filter((name) => {
      const copies = folders.map((folder) => join(folder, name));
      const found = copies.find(isFile);
      for (const copy of copies) if (found && !isFile(copy)) save(copy, readFileSync(found));
      return !found;
    });
  }

  /** With `draws`, also those that are missing. Says how many it drew. A figure that fails gets the problem. */
  async make(draws: boolean): Promise<number> {
    const missing = this.#gather();
    let drawn = 0;
    await withStudio(this.site, async (studio) => {
      for (const [i, name] of draws ? missing.entries() : []) {
        progress('drawing-posters', i + 1, missing.length);
        const figures = this.#wanted.get(name) as [Required<Figure>];
        const options = sizeOf(figures[0]);
        const order = {
          options,
          attributes: stillOf(figures[0]),
          widthOnPage: options.width / 2,
          quality: WEBP_QUALITY,
        };
        const { bytes, problems } = await studio.draw({ ...figures[0], ...order });
        for (const figure of figures) figure.problems.push(...problems.map((each) => placeIn(figure, each)));
        if (!bytes) continue;
        for (const folder of [this.folder, this.cache ?? this.folder]) save(join(folder, name), bytes);
        drawn++;
      }
    });
    return drawn;
  }

  /** The figure's child that shows it. `href` turns a URL of the site into one for where the figure stands. */
  imageFor(figure: Figure, href: (url: string) => string): string {
    const name = nameOf(figure);
    const file = name && join(this.folder, name);
    const { poster } = figure.attributes;
    const shared = { alt: altOf(figure), loading: 'lazy', [MARK]: '' };
    if (file && isFile(file))
      return startTag('img', { src: href(this.site.urlOf(file)), ...sizeOf(figure), ...shared });
    return poster && !hasOwnImage(figure) ? startTag('img', { src: href(poster), ...shared }) : '';
  }

  prune(): void {
    for (const folder of [this.folder, this.cache ?? this.folder])
      prune(folder, new Set(this.#wanted.keys()));
  }
}

// What `build` adds to a page's head: the script, and preloads for a figure on the first screen.

import { startTag } from '../base/markup.ts';
import type { AssetRequest } from '../engine/records.ts';
import type { Figure } from './figures.ts';
import type { Post } from './post.ts';
import { filesOfParts } from './runtime.ts';
import { namesIn } from './shader.ts';
import { hrefOf, isLocal } from './site.ts';
import { attributesOf, placeOf, type Tag, textIn } from './tags.ts';

/** On all that `build` adds, so that the next run can take it out again. */
export const MARK = 'data-fogbow';

/** About what a laptop shows at once. */
const SCREEN_CHARACTERS = 1500;

/** The part that loads each kind: see web/assets/shelf.ts. */
const ASSET_PARTS: Record<AssetRequest['kind'], string> = {
  image: 'images',
  cubemap: 'images',
  model: 'load',
  texture: 'built-in',
  cube: 'built-in',
  volume: 'built-in',
  shape: 'shapes',
  table: 'tables',
};

export const isOurs = (tag: Tag): boolean => MARK in attributesOf(tag);

/** The `src` of a tag that loads Fogbow. */
export function loaderIn(tag: Tag): string | undefined {
  const { src = '' } = attributesOf(tag);
  return tag.tagName === 'script' && /(^|\/)fogbow(\.standalone)?\.js(\?|$)/.test(src) ? src : undefined;
}

function isOnFirstScreen(post: Post, figure: Tag): boolean {
  const above = post.tags
    .slice(0, post.tags.indexOf(figure))
    .filter(({ tagName }) => /^(p|pre)$/.test(tagName));
  const ended = above.filter((each) => placeOf(each).endOffset <= placeOf(figure).startOffset);
  return ended.map(textIn).join('').length < SCREEN_CHARACTERS;
}

/** A figure's text, if that is all there is to read: it holds the shader, which names no file. */
export function wholeText({ tag, attributes, shader }: Figure): string | undefined {
  const { included, lessons = [] } = shader?.built ?? {};
  const readsMore =
    'src' in attributes || 'base' in attributes || included || lessons.flatMap(namesIn).length;
  return readsMore ? undefined : textIn(tag).trim();
}

/** All that a figure fetches before its first picture. `compiled` is the URL of its compiled form. */
function needsOf(figure: Figure, folder: string, compiled?: string): string[] {
  const { attributes, shader, lesson } = figure;
  const parts = ['view'];
  if (!compiled || !wholeText(figure)) parts.push(attributes.lesson ?? 'own-source');
  const binaries = ['engine.wasm'];
  if (attributes.lesson === undefined && !compiled) {
    parts.push('authored');
    binaries.push('authoring.wasm');
  }
  if (['sync', 'compare', 'listing'].some((name) => name in attributes)) parts.push('extras');
  const assets = lesson?.assets.filter(({ packed }) => !(packed && compiled)) ?? [];
  const packs =
    lesson?.assets.flatMap(({ packed }) => (packed && compiled ? new URL(packed, compiled).href : [])) ?? [];
  parts.push(...assets.map(({ kind }) => ASSET_PARTS[kind]), ...(packs.length ? ['packed'] : []));
  const files = shader?.files;
  const names = files
    ? [...namesIn({ assets }).map(({ name }) => files.locate(name) as string), ...packs]
    : [];
  if (files && attributes.src !== undefined) names.push(files.base);
  const own = [...filesOfParts(parts), ...binaries];
  return [...own.map((name) => folder + name), ...(compiled ? [compiled] : []), ...names.filter(isLocal)];
}

/** `folder` is the URL of Fogbow's files, and `base` the page's. */
export function preloads(figure: Figure, folder: string, base: string, compiled?: string): string {
  if (!isOnFirstScreen(figure.post, figure.tag)) return '';
  const links = [...new Set(needsOf(figure, folder, compiled))].map((url) => {
    const kind = url.endsWith('.js')
      ? { rel: 'modulepreload' }
      : { rel: 'preload', as: 'fetch', crossorigin: '' };
    return startTag('link', { ...(kind as Record<string, string>), href: hrefOf(url, base), [MARK]: '' });
  });
  return links.join('');
}

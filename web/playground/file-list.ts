// The row of the open draft's files.
import { button, h } from '../base/dom.ts';
import type { DraftFiles } from '../store/drafts.ts';
import { namedBy } from './mentions.ts';
import { part, replaceRows, say } from './page.ts';
import { kindOf, sizeOf } from './reading.ts';
import { canUse } from './use.ts';

const THUMBNAIL_SIDE = 48;

export interface FileActions {
  use(name: string): void;
  remove(name: string): void;
}

const thumbnails = new WeakMap<Blob, Promise<ImageBitmap | undefined>>();
let shown: DraftFiles | undefined;

/** A canvas, because a strict Content Security Policy lets no image come from a blob: URL. */
function thumbnail(file: Blob): HTMLElement {
  const canvas = h('canvas', { width: THUMBNAIL_SIDE, height: THUMBNAIL_SIDE });
  const size = {
    resizeWidth: THUMBNAIL_SIDE,
    resizeHeight: THUMBNAIL_SIDE,
    resizeQuality: 'medium',
  } as const;
  const bitmap = thumbnails.get(file) ?? createImageBitmap(file, size).catch(() => undefined);
  thumbnails.set(file, bitmap);
  bitmap.then((image) => image && canvas.getContext('2d')?.drawImage(image, 0, 0));
  return canvas;
}

export async function showFiles(source: string, files: DraftFiles, act: FileActions): Promise<void> {
  const named = await namedBy(source, files);
  // What a model would bring with it needs no button of its own.
  const others = new Set<string>();
  for (const name of files.keys()) {
    if (kindOf(name) !== 'model') continue;
    for (const each of (await namedBy(`"${name}"`, files)).keys()) if (each !== name) others.add(each);
  }
  const rows = [...files].map(([name, file]) => {
    const isUnused = !named.has(name) && !others.has(name) && canUse(name);
    return h(
      'li',
      { 'data-key': name },
      ...(kindOf(name) === 'image' ? [thumbnail(file)] : []),
      h('b', { title: name }, name),
      h('span', {}, sizeOf(file.size)),
      ...(isUnused
        ? [button({ class: 'use', 'aria-label': say('useFile', name) }, () => act.use(name), say('use'))]
        : []),
      button({ class: 'icon', 'aria-label': say('remove', name) }, () => act.remove(name), '×'),
    );
  });
  replaceRows(part('files'), rows, files !== shown);
  shown = files;
}

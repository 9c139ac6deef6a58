// Saves the open draft to disk.
import { h } from '../base/dom.ts';
import type { Desk } from './desk.ts';
import { fetchFile } from './examples.ts';
import { part } from './page.ts';
import { writePage } from './saved-page.ts';

/** Long enough for a reader to answer the browser's question of where to put it. */
const URL_LIFE_MS = 300_000;

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}

export function saveShader({ draft, source }: Desk): void {
  // A browser would add .txt to a file whose type is text.
  save(new Blob([source], { type: 'application/octet-stream' }), `${draft?.name}.glsl`);
}

export async function savePage(desk: Desk): Promise<void> {
  const script = await fetchFile(new URL(part('save-page').dataset.script ?? '', location.href));
  await desk.figure.settled();
  const { draft, source, files, settings } = desk;
  const name = draft?.name ?? '';
  save(await writePage({ name, source, files }, settings, await script.text()), `${name}.html`);
}

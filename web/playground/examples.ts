// What a new draft can begin with.
import { download } from '../base/download.ts';
import type { NewDraft } from './intake.ts';
import { Refusal, say } from './page.ts';

const BLANK = `uniform float blue; //! slider[0, 0.6, 1]

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 uv = pixel / iResolution.xy;
  color = vec4(uv, blue, 1.0);
}
`;

export async function blank(): Promise<NewDraft> {
  return { name: say('untitled'), original: BLANK, stock: true, files: new Map() };
}

/** One of the site's own files. */
export function fetchFile(url: URL): Promise<Blob> {
  return download(url).catch(() => {
    throw new Refusal('unreachable', url.pathname.replace(/.*\//, ''));
  });
}

export async function example(choice: HTMLElement): Promise<NewDraft> {
  const url = new URL(choice.dataset.example ?? '', location.href);
  const original = await (await fetchFile(url)).text();
  const files: NewDraft['files'] = new Map();
  for (const [, name = ''] of original.matchAll(/\/\/!.*?\["([^"]+)"/g))
    files.set(name, await fetchFile(new URL(name, url)));
  return { name: choice.textContent?.trim() ?? '', original, stock: true, files };
}

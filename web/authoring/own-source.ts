// Reads an author's own shader, from `src` or from the element's children. It loads beside the compiler, and is small
// enough to fetch the file meanwhile.
import { Files, type Given, textOf } from '../base/files.ts';
import { failure, problem } from '../base/problem.ts';
import type { Source } from '../session/script.ts';
import { childSource } from './children.ts';

export { Files };

/** Twice the compiler's limit, since UTF-16 takes twice the room. */
const MOST_FILE_BYTES = 2 * 256 * 1024 + 2;

/** Without `consent`, a file on another site is left unread. */
export async function readFile(src: string, given: Given, consent: boolean): Promise<Source | undefined> {
  const page = new Files(document.baseURI, given);
  const place = page.locate(src);
  if (!consent && typeof place === 'string' && !place.startsWith(`${location.origin}/`)) return undefined;
  const blob = await page.read(src, MOST_FILE_BYTES).catch((error) => {
    throw error.problem?.phrase === 'file-too-large' ? failure(problem('source-too-large')) : error;
  });
  const base = typeof place === 'string' && !place.startsWith('data:') ? place : page.base;
  return { text: await textOf(blob), files: new Files(base, given) };
}

export function readChildren(element: Element, given: Given): Source {
  const text = childSource(element);
  if (text === undefined) throw failure(problem('no-shader'));
  const base = new Files(document.baseURI).locate(element.getAttribute('base') ?? '') as string;
  return { text, files: new Files(base, given) };
}

/** Whether the children hold another shader than `loaded`. A highlighter may trim it, or empty it for a while. */
export function childrenDiffer(element: Element, loaded?: string): boolean {
  const text = childSource(element);
  return text !== undefined && text.trim() !== loaded?.trim();
}

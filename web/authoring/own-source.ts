// Reads an author's own shader, from `src` or from the element's children. It loads beside the compiler, and is small
// enough to fetch the file meanwhile.
import { Files, type Given, textOf } from '../base/files.ts';
import { failure, type Problem, problem } from '../base/problem.ts';
import type { Source } from '../session/script.ts';
import { childSource, readStages } from './children.ts';
import { pageFor } from './excerpt.ts';

export { Files };

/** Twice the compiler's limit, since UTF-16 takes twice the room. */
export const MOST_FILE_BYTES = 2 * 256 * 1024 + 2;

/** Without `consent`, a file on another site is left unread. */
async function readFile(
  element: Element,
  src: string,
  given: Given,
  consent: boolean,
): Promise<Source | undefined> {
  const page = new Files(await pageFor(element, src), given);
  const place = page.locate(src);
  if (!consent && typeof place === 'string' && !place.startsWith(`${location.origin}/`)) return undefined;
  const blob = await page.read(src, MOST_FILE_BYTES).catch((error) => {
    throw error.problem?.phrase === 'file-too-large' ? failure(problem('source-too-large')) : error;
  });
  const base = typeof place === 'string' && !place.startsWith('data:') ? place : page.base;
  return { text: await textOf(blob), files: new Files(base, given) };
}

async function readChildren(element: Element, given: Given): Promise<Source> {
  const { text, unread } = readStages(element);
  if (text === undefined) throw failure(problem('no-shader'));
  const base = new Files(await pageFor(element, null, text)).locate(
    element.getAttribute('base') ?? '',
  ) as string;
  const problems: Problem[] = unread ? [{ ...problem('unread-blocks', unread), severity: 'warning' }] : [];
  return { text, files: new Files(base, given), problems };
}

export function readSource(element: Element, given: Given, consent: boolean): Promise<Source | undefined> {
  const src = element.getAttribute('src');
  return src === null ? readChildren(element, given) : readFile(element, src, given, consent);
}

/** Whether the children hold another shader than `loaded`. A highlighter may trim it, or empty it for a while. */
export function childrenDiffer(element: Element, loaded?: string): boolean {
  const text = childSource(element);
  return text !== undefined && text.trim() !== loaded?.trim();
}

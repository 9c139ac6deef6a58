// Finds the shader that an element names or holds.
import { lessons } from 'fogbow:lessons';
import type { Given } from '../base/files.ts';
import { failure } from '../base/problem.ts';
import { isOn } from '../element/attributes.ts';
import { compile, loadReader } from '../element/compiler.ts';
import { unknownName } from '../session/names.ts';
import { builtScript, type Source } from '../session/script.ts';

/** What was fetched before its figure started, and what the element said at the time. */
const ahead = new WeakMap<Element, [wish: string, found: Promise<Source | undefined>]>();

const wishOf = (element: Element): string =>
  JSON.stringify([...['lesson', 'src', 'base'].map((name) => element.getAttribute(name)), element.innerHTML]);

/** A script in the head defines the element before the page has been parsed. */
export async function pageParsed(): Promise<void> {
  if (document.readyState === 'loading')
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
}

async function read(element: Element, given: Given, consent: boolean): Promise<Source | undefined> {
  const lesson = element.getAttribute('lesson');
  if (lesson !== null) {
    const built = await lessons.get(lesson)?.load();
    if (!built) throw failure(unknownName(lesson, lessons.keys()));
    return { text: built.source, script: builtScript(built) };
  }
  const { readSource } = await loadReader();
  if (!element.hasAttribute('src')) await pageParsed();
  const source = await readSource(element, given, consent);
  return source?.built
    ? { ...source, script: builtScript({ ...source.built, source: source.text }) }
    : source;
}

/** Without `consent`, a file on another site is left unread. Rejects with a `failure`. */
export async function findSource(
  element: Element,
  given: Given,
  consent: boolean,
): Promise<Source | undefined> {
  const [wish, found] = ahead.get(element) ?? [];
  ahead.delete(element);
  const fits = wish && wish === wishOf(element) && !Object.keys(given).length;
  return (fits && (await found)) || read(element, given, consent);
}

/** Fetches and compiles the shader of a figure that has yet to start, so that it can start without waiting. */
export async function findAhead(element: Element): Promise<void> {
  if (isOn(element, 'confirm') || ahead.has(element)) return;
  const compiled = async (source?: Source): Promise<Source | undefined> =>
    source && { ...source, script: source.script ?? (await compile(source.text, source.files)) };
  const found = read(element, {}, true)
    .then(compiled)
    .catch(() => undefined);
  ahead.set(element, [wishOf(element), found]);
  await found;
}

// Finds the shader that an element names or holds.
import { lessons } from 'fogbow:lessons';
import type { Given } from '../base/files.ts';
import { failure } from '../base/problem.ts';
import { isOn } from '../element/attributes.ts';
import { loadReader } from '../element/compiler.ts';
import { unknownName } from '../session/names.ts';
import { type BuiltLesson, builtScript, type Source } from '../session/script.ts';
import { fetchCompiled } from './compiled.ts';

/** What was fetched before its figure started, and what the element said at the time. */
const ahead = new WeakMap<Element, [wish: string, found: Promise<Source | undefined>]>();

const wishOf = (element: Element): string =>
  JSON.stringify([...['lesson', 'src', 'base'].map((name) => element.getAttribute(name)), element.innerHTML]);

/** A script in the head defines the element before the page has been parsed. */
export async function pageParsed(): Promise<void> {
  if (document.readyState === 'loading')
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
}

const sourceOf = (built: BuiltLesson): Source => ({ text: built.source, script: builtScript(built) });

async function read(element: Element, given: Given, consent: boolean): Promise<Source | undefined> {
  const lesson = element.getAttribute('lesson');
  if (lesson !== null) {
    const built = await lessons.get(lesson)?.load();
    if (!built) throw failure(unknownName(lesson, lessons.keys()));
    return sourceOf(built);
  }
  // Files that the page hands over may differ from those that went into the compiled form.
  const compiled = consent && !Object.keys(given).length ? fetchCompiled(element) : undefined;
  if (!element.hasAttribute('src')) {
    await pageParsed();
    const built = await compiled;
    if (built && built.children === element.textContent.trim() && !element.hasAttribute('base'))
      return sourceOf(built);
  }
  const source = await (await loadReader()).readSource(element, given, consent);
  const built = await compiled;
  // The shader may have changed since the build.
  if (!source || built?.source.trim() !== source.text.trim()) return source;
  // So that Share takes them along.
  for (const { name, text } of built.included ?? []) source.files?.used.set(name, new Blob([text]));
  return { ...source, ...sourceOf({ ...built, source: source.text }) };
}

/** Without `consent`, a file on another site is left unread. Rejects with a `failure`. */
export async function findSource(
  element: Element,
  given: Given,
  consent: boolean,
): Promise<Source | undefined> {
  const [wish, found] = ahead.get(element) ?? [];
  ahead.delete(element);
  return found && wish === wishOf(element) && !Object.keys(given).length
    ? found
    : read(element, given, consent);
}

/** Begins to fetch the shader of a figure that has yet to start. A failure is forgotten, unless the figure is waiting. */
export function readAhead(element: Element): Promise<Source | undefined> | undefined {
  if (isOn(element, 'confirm') || Object.keys(Reflect.get(element, 'files')).length) return undefined;
  if (!ahead.has(element)) ahead.set(element, [wishOf(element), read(element, {}, true)]);
  return ahead.get(element)?.[1].catch(() => void ahead.delete(element));
}

// A figure as it stands, written as attributes and as a link. Links are stored data: docs/embedding.md has the format.
import { knows, namesOf, startingValues } from './names.ts';
import type { View } from './view.ts';

/** embed.html is beside the script, unless the page says otherwise because a bundler has moved the script. */
export function embedUrlOf(view: View): string {
  return document.querySelector<HTMLLinkElement>('link[rel=fogbow-embed]')?.href ?? view.loaders.embedUrl;
}

/** The attributes that reproduce the figure, apart from GLSL that is not a built-in lesson's. */
export function attributesOf(view: View): Record<string, string> {
  const { element, lesson, sources, state, picture } = view;
  const attributes: Record<string, string> = {};
  for (const name of ['lesson', 'step', 'controls', 'steps', 'aspect', 'alt']) {
    const value = element.getAttribute(name);
    if (value !== null) attributes[name] = value;
  }
  if (sources.edited !== undefined) delete attributes.lesson;
  if (lesson?.step) {
    attributes.step = lesson.step;
    if (!element.hasAttribute('step')) attributes.steps ??= namesOf(view.stepList).join(' ');
  }
  const values = new Map(startingValues(element));
  for (const { name, value } of state.changes) values.set(name, String(value));
  // As this step accepted them, so that the copy opens without complaint.
  for (const { name, value } of view.params) if (values.has(name)) values.set(name, String(value));
  const known = [...values].filter(([name]) => !lesson || knows(lesson, name));
  if (known.length) attributes.values = String(new URLSearchParams(known));
  if (picture.paused) attributes.paused = '';
  if (picture.paused && view.figure.time()) attributes.time = String(view.figure.time());
  attributes.lang = view.language;
  return attributes;
}

/** The `base` that a copy of the GLSL needs to find its images. A page's query can be private, and is left out. */
export function baseOf({ sources }: View): { base?: string } {
  return /texture\s*\[/.test(sources.text) ? { base: sources.base.replace(/[?#].*/, '') } : {};
}

export function linkTo(view: View): string {
  const { element, sources } = view;
  const url = embedUrlOf(view);
  const attributes = attributesOf(view);
  let fragment = '';
  if (!('lesson' in attributes)) {
    // embed.html can be sure to read only the files of its own site.
    const readable = element.hasAttribute('src') && url.startsWith(`${new URL(sources.base).origin}/`);
    if (readable && sources.edited === undefined) attributes.src = sources.base;
    else fragment = `#${new URLSearchParams({ source: sources.text, ...baseOf(view) })}`;
  }
  return `${url}?${new URLSearchParams({ v: '1', ...attributes })}${fragment}`;
}

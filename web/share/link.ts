// A figure as it stands, written as attributes and as a link. Links are stored data: docs/embedding.md has the format.
import { embedUrl } from 'fogbow:location';
import type { Host } from '../panel/host.ts';
import { knows, listed, namesOf, startingValues } from '../session/names.ts';

export type Attributes = Record<string, string>;

/** embed.html is beside the script, unless the page says otherwise because a bundler has moved the script. */
export function embedUrlOf(): string {
  return document.querySelector<HTMLLinkElement>('link[rel=fogbow-embed]')?.href ?? embedUrl;
}

export const isOnline = (url: string): boolean => /^https?:/.test(url);

/** The attributes that reproduce the figure, apart from GLSL that is not a built-in lesson's. */
export function attributesOf({ element, session, picture, words }: Host): Attributes {
  const { lesson, values, edited, steps, paused } = session;
  const { figure } = picture;
  const attribute = (name: string): string | null => element.getAttribute(name);
  const attributes: Attributes = {};
  // An edit may have removed what they name.
  const isKnown = (name: string): boolean => !lesson || knows(lesson, name);
  const isStep = (name: string): boolean => !lesson || namesOf(steps).includes(name);
  for (const name of ['lesson', 'step', 'controls', 'steps', 'aspect', 'alt', 'compare', 'listing']) {
    const value = attribute(name);
    const names = /controls|steps/.test(name) && listed(value)?.filter(name === 'steps' ? isStep : isKnown);
    if (value !== null) attributes[name] = names ? names.join(' ') || 'none' : value;
  }
  if (edited !== undefined) delete attributes.lesson;
  if (lesson && !lesson.step) delete attributes.step;
  if (lesson?.step) {
    attributes.step = lesson.step;
    if (attribute('step') === null) attributes.steps ??= namesOf(steps).join(' ');
  }
  const settings = new Map(startingValues(attribute));
  for (const { name, value } of values.state.changes) settings.set(name, String(value));
  // As this step accepted them, so that the copy opens without complaint.
  lesson?.parameters.forEach(({ name }, i) => {
    if (settings.has(name)) settings.set(name, String(values.state.values[i]));
  });
  const known = [...settings].filter(([name]) => isKnown(name));
  if (known.length) attributes.values = String(new URLSearchParams(known));
  const pointer: number[] = lesson?.readsPointer ? figure.pointer() : [];
  if (pointer.length) attributes.pointer = pointer.map((share) => Number(share.toPrecision(9))).join(' ');
  if (picture.looked) attributes.pass = picture.looked;
  if (paused) attributes.paused = '';
  if (paused && figure.time()) attributes.time = String(figure.time());
  attributes.lang = words.language;
  return attributes;
}

/**
 * How a copy of the GLSL finds the files that it names: among `files`, or else from `base`. `packed` are data: URLs.
 * A page's query can be private, and a folder on a disk is of no use to others, so both are left out.
 */
export function filesOf({ session }: Host, packed: Attributes = {}): Attributes {
  const { files } = session;
  const given: Attributes = {};
  for (const [name, file] of Object.entries(files?.given ?? {})) {
    const url = typeof file === 'string' ? (files?.locate(name) as string) : files?.packed.get(file);
    const isRead =
      !session.lesson ||
      [...(files?.used.keys() ?? [])].some((used) => files?.locate(used) === files?.locate(name));
    if (url && isRead && (isOnline(url) || url.startsWith('data:'))) given[name] = url;
  }
  const all = String(new URLSearchParams({ ...given, ...packed }));
  const namesFiles = files?.used.size || /#\s*include|\/\/!.*\[[^\]]*"/.test(session.text);
  return {
    ...(namesFiles && files && isOnline(files.base) && { base: files.base.replace(/[?#].*/, '') }),
    ...(all && { files: all }),
  };
}

export function linkTo(host: Host): string {
  const { element, session } = host;
  const url = embedUrlOf();
  const attributes = attributesOf(host);
  let fragment = '';
  if (!('lesson' in attributes)) {
    const files = filesOf(host);
    const src =
      element.hasAttribute('src') && session.edited === undefined && !files.files && session.files?.base;
    // embed.html can be sure to read only the files of its own site.
    if (src && isOnline(src) && url.startsWith(`${new URL(src).origin}/`)) attributes.src = src;
    else fragment = `#${new URLSearchParams({ source: session.text, ...files })}`;
  }
  return `${url}?${new URLSearchParams({ v: '1', ...attributes })}${fragment}`;
}

// A figure as it stands, written as attributes and as a link. Links are stored data: docs/embedding.md has the format.
import type { View } from './view.ts';

/** The names in an attribute such as `controls`, or nothing if it is absent. */
export function listed(attribute: string | null): string[] | undefined {
  return attribute?.split(/[\s,]+/).filter((name) => name && name !== 'none');
}

/** The attributes that reproduce the figure, apart from GLSL text that has no address. */
export function attributesOf(view: View): Record<string, string> {
  const { element, lesson, sources, state, picture } = view;
  const attributes: Record<string, string> = {};
  const copied = [
    'controls',
    'steps',
    'aspect',
    'alt',
    ...(sources.edited === undefined ? ['lesson', 'src'] : []),
  ];
  for (const name of copied) {
    const value = element.getAttribute(name);
    if (value !== null) attributes[name] = name === 'src' ? sources.base : value;
  }
  if (lesson?.step) {
    attributes.step = lesson.step;
    if (!element.hasAttribute('step')) attributes.steps ??= view.stepList.map(({ name }) => name).join(' ');
  }
  const values = new URLSearchParams(element.getAttribute('values') ?? '');
  for (const { name, value } of state.changes) values.set(name, String(value));
  // As this step accepted them, so that the copy opens without complaint.
  for (const { name, value } of view.params) if (values.has(name)) values.set(name, String(value));
  for (const name of [...values.keys()]) if (view.figure.checkName(name).length) values.delete(name);
  if (String(values)) attributes.values = String(values);
  if (picture.paused) attributes.paused = '';
  if (picture.paused && view.figure.time()) attributes.time = String(view.figure.time());
  attributes.lang = view.language;
  return attributes;
}

export function linkTo(view: View): string {
  const attributes = attributesOf(view);
  const link = `${view.loaders.embedUrl}?${new URLSearchParams({ v: '1', ...attributes })}`;
  if ('lesson' in attributes || 'src' in attributes) return link;
  const fragment = new URLSearchParams({ source: view.sources.text });
  if (view.lesson?.samplers.some(({ url }) => url)) fragment.set('base', view.sources.base);
  return `${link}#${fragment}`;
}

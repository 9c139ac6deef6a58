// Says where a figure is, so that its work can be found on a later visit.
import { type Address, hashOf } from './records.ts';

/** A fragment that is no place in the page is a router's page. */
function route(): string {
  const fragment = location.hash.slice(1).replace(/\?.*/, '');
  const isAnchor = [...document.querySelectorAll('[id], a[name]')].some(
    (each) => encodeURI(each.id || (each as HTMLAnchorElement).name) === fragment,
  );
  return isAnchor || /^\/?$/.test(fragment) ? '' : `#${hashOf(fragment)}`;
}

/** A page and its translations go by the first of their paths. */
function path(): string {
  const translations = document.querySelectorAll<HTMLLinkElement>('link[rel=alternate][hreflang][href]');
  const paths = [location.href, ...[...translations].map(({ href }) => href)].map((url) =>
    url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '').replace(/(\/index)?\.html$|\/$/, ''),
  );
  return paths.sort()[0] as string;
}

export const draftPage = (name: string): string => `draft ${name}`;

export function pageOf(element: Element): string {
  const draft = element.getAttribute('draft');
  return draft === null ? path() + (location.hash && route()) : draftPage(draft);
}

function nameOf(element: Element): string {
  const file = element.getAttribute('lesson') ?? element.getAttribute('src')?.replace(/.*\//, '');
  if (element.hasAttribute('draft')) return 'draft';
  return element.id ? `#${element.id}` : file ? `${file} ${element.getAttribute('step') ?? ''}` : '';
}

/** `all` are the figures in the page, in order. */
export function addressOf(element: Element, all: Element[], language: string): Address {
  const name = nameOf(element);
  const text = name ? '' : element.textContent;
  const twins = all.filter((each) => nameOf(each) === name && (name || each.textContent === text));
  return {
    page: pageOf(element),
    query: hashOf(location.search),
    language,
    name,
    named: Boolean(element.id),
    twin: twins.indexOf(element),
    twins: twins.length,
    place: all.indexOf(element),
    draft: element.hasAttribute('draft'),
  };
}

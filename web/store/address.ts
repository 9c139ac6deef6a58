// Says where a figure is, so that its work can be found on a later visit.
import { type Address, hashOf } from './records.ts';

export interface Identity {
  name: string;
  named: boolean;
  /** The page that stands for its draft, if it has one. */
  draft?: string;
}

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

function nameOf(element: Element): string {
  const file = element.getAttribute('lesson') ?? element.getAttribute('src')?.replace(/.*\//, '');
  if (element.hasAttribute('draft')) return 'draft';
  return element.id ? `#${element.id}` : file ? `${file} ${element.getAttribute('step') ?? ''}` : '';
}

/** Who a figure is, as its source begins: by the time that its work is written, the element may name another. */
export function identify(element: Element): Identity {
  const draft = element.getAttribute('draft');
  return {
    name: nameOf(element),
    named: Boolean(element.id),
    draft: draft === null ? undefined : draftPage(draft),
  };
}

export function pageOf({ draft }: Identity): string {
  return draft ?? path() + (location.hash && route());
}

/** `all` are the figures in the page, in order. */
export function addressOf(element: Element, identity: Identity, all: Element[], language: string): Address {
  const { name, named, draft } = identity;
  const text = name ? '' : element.textContent;
  const twins = all.filter(
    (each) => each === element || (nameOf(each) === name && (name || each.textContent === text)),
  );
  return {
    page: pageOf(identity),
    query: hashOf(location.search),
    language,
    name,
    named,
    twin: twins.indexOf(element),
    twins: twins.length,
    place: all.indexOf(element),
    draft: draft !== undefined,
  };
}

// Reads what the element's attributes, and the page around it, say.
import { catalogues } from 'fogbow:words';

export const DEFAULT_ASPECT = 16 / 9;

/** A template that does not know the element writes a false flag as "false". */
export const isOn = (element: Element, flag: string): boolean =>
  (element.getAttribute(flag) ?? 'false') !== 'false';

/** NaN if it is no shape. */
export function aspectOf(element: Element): number {
  const [width, height = 1] = element.getAttribute('aspect')?.split(/[/:]/) ?? [DEFAULT_ASPECT];
  const aspect = Number(width) / Number(height);
  return aspect >= 0.1 && aspect <= 20 ? aspect : Number.NaN;
}

function languageTag(element: Element): string | null | undefined {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  const tagged = element.closest('[lang]:not([lang=""])');
  if (tagged || host) return host && !tagged ? languageTag(host) : tagged?.getAttribute('lang');
  // Some blog themes state their language only for link previews.
  return document.querySelector('meta[property="og:locale"]')?.getAttribute('content');
}

/** One that has a catalogue. */
export function languageOf(element: Element): string {
  const [code = ''] = languageTag(element)?.toLowerCase().split(/[-_]/) ?? [];
  return Object.keys(catalogues).includes(code) ? code : 'en';
}

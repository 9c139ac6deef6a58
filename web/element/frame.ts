// A figure's empty frame. It has the size that the running figure will have, so the page does not jump.
import { lessons } from 'fogbow:lessons';
import type { Language } from '../engine/records.ts';
import css from './frame.css?text';

const BOXES = [
  'picture',
  'canvas',
  'overlay',
  'message',
  'steps',
  'caption',
  'aids',
  'controls',
  'more',
  'bar',
  'drawer',
] as const;

export type Frame = Record<(typeof BOXES)[number], HTMLElement> & { root: ShadowRoot; aspect: number };

const DEFAULT_ASPECT = 16 / 9;

let sheet: CSSStyleSheet | undefined;

function box(name: string, ...children: HTMLElement[]): HTMLElement {
  const element = document.createElement('div');
  element.className = name;
  element.append(...children);
  return element;
}

export function createFrame(host: HTMLElement): Frame {
  const root = host.attachShadow({ mode: 'open' });
  if (!sheet) {
    // A constructed sheet, because a strict Content Security Policy forbids <style>.
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  root.adoptedStyleSheets = [sheet];
  const frame = { root, aspect: DEFAULT_ASPECT } as Frame;
  for (const name of BOXES) {
    frame[name] = box(name);
    frame[name].part.add(name);
  }
  frame.message.role = 'status';
  frame.picture.append(frame.canvas, frame.overlay, frame.message);
  const body = box('body', frame.aids, frame.controls);
  root.append(
    box(
      'frame',
      frame.picture,
      box('panel', frame.steps, frame.caption, body, frame.more, frame.bar, frame.drawer),
    ),
  );
  return frame;
}

/** Applies `aspect`, `poster` and `alt`. An aspect that is no shape leaves the default, and is NaN in the frame. */
export function shapeFrame(host: HTMLElement, frame: Frame): void {
  const [width, height = 1] = host.getAttribute('aspect')?.split(/[/:]/) ?? [DEFAULT_ASPECT];
  const aspect = Number(width) / Number(height);
  frame.aspect = aspect >= 0.1 && aspect <= 20 ? aspect : Number.NaN;
  frame.picture.style.aspectRatio = String(frame.aspect || DEFAULT_ASPECT);

  const url = host.getAttribute('poster');
  const poster = frame.picture.querySelector('img') ?? new Image();
  poster.loading = 'lazy';
  poster.alt = host.getAttribute('alt') ?? '';
  if (!url) poster.remove();
  else if (poster.getAttribute('src') !== url) {
    poster.src = url;
    frame.picture.prepend(poster);
  }
}

export function reserveSpace(host: HTMLElement, frame: Frame): void {
  const count = (name: string): number | undefined => {
    const list = host.getAttribute(name)?.trim();
    return list === undefined ? list : /^(none)?$/.test(list) ? 0 : list.split(/[\s,]+/).length;
  };
  const lesson = lessons.get(host.getAttribute('lesson') ?? '');
  const step = host.getAttribute('step');
  // An author's shader is not parsed yet, but its annotations can be counted.
  const annotations = (pattern: RegExp): number => host.textContent?.match(pattern)?.length ?? 0;
  const [controls, aids] = lesson?.cells.get(step ?? '') ?? [
    annotations(/\/\/!\s*(slider|color|checkbox|combobox)|;\s*\/\/\s*=/g),
    annotations(/\/\/!\s*(plot|layout)/g),
  ];
  const cells = (name: string, length: number): HTMLElement[] =>
    Array.from({ length: Math.min(length, 64) }, () => box(name));
  frame.controls.replaceChildren(...cells('control', count('controls') ?? controls));
  frame.aids.replaceChildren(...cells('aid', aids));
  frame.steps.hidden = !(count('steps') ?? (step === null && (lesson || annotations(/\/\/!\s*step/g))));
  frame.caption.hidden = !lesson && !annotations(/caption\./g);
}

export function languageOf(element: Element): Language {
  const tagged = element.closest('[lang]');
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  if (!tagged && host) return languageOf(host);
  return /^zh\b/i.test(tagged?.getAttribute('lang') ?? '') ? 'zh' : 'en';
}

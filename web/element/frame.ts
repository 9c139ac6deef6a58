// A figure's empty frame. It has the size that the running figure will have, so the page does not jump.
import { lessons } from 'fogbow:lessons';
import { h } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import { aspectOf, DEFAULT_ASPECT } from './attributes.ts';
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
  'notice',
  'bar',
  'drawer',
] as const;

export type Frame = Record<(typeof BOXES)[number], HTMLElement> & { root: ShadowRoot; whole: HTMLElement };

const box = (name: string, ...children: HTMLElement[]): HTMLElement => h('div', { class: name }, ...children);

export function createFrame(host: HTMLElement): Frame {
  const root = host.attachShadow({ mode: 'open' });
  const frame = { root } as Frame;
  for (const name of BOXES) {
    frame[name] = box(name);
    frame[name].part.add(name);
  }
  frame.message.setAttribute('role', 'status');
  frame.picture.append(frame.canvas, frame.overlay, frame.message);
  const body = box('body', frame.aids, frame.controls);
  const panel = box(
    'panel',
    frame.steps,
    frame.caption,
    body,
    frame.more,
    frame.notice,
    frame.bar,
    frame.drawer,
  );
  frame.whole = root.appendChild(box('frame', frame.picture, panel));
  adoptStyle(root, css);
  // A stop for the Tab key, which scrolls the figure near and so loads the real ones.
  frame.whole.tabIndex = 0;
  host.addEventListener('focusin', ({ relatedTarget: from }) => {
    const backwards = from && host.compareDocumentPosition(from as Node) & Node.DOCUMENT_POSITION_FOLLOWING;
    frame.whole.dataset.backwards = backwards ? 'yes' : '';
  });
  return frame;
}

/** Applies `aspect`, `alt`, and `poster` or a child image. */
export function shapeFrame(host: HTMLElement, frame: Frame): void {
  frame.whole.style.setProperty('--aspect', String(aspectOf(host) || DEFAULT_ASPECT));

  const child = host.querySelector('img');
  const url = host.getAttribute('poster') ?? child?.getAttribute('src');
  const poster = frame.picture.querySelector('img') ?? new Image();
  poster.loading = 'lazy';
  poster.alt = host.getAttribute('alt') ?? child?.alt ?? '';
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

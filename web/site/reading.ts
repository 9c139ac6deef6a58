// What the pages add to plain HTML: a language switch that keeps the place, and links that move sliders.
import type { FogbowFigure } from '../element/fogbow.ts';

const GLIDE_MS = 700;

/** The link that last took hold of each figure. */
const movers = new WeakMap<FogbowFigure, symbol>();

/** The heading or figure nearest to where a link would put it. Both languages give them the same ids. */
function currentPlace(): string {
  const readingLine = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  let nearest = { hash: '', distance: scrollY };
  for (const landmark of document.querySelectorAll('main > [id]')) {
    const distance = Math.abs(landmark.getBoundingClientRect().top - readingLine);
    if (distance < nearest.distance) nearest = { hash: landmark.id, distance };
  }
  return nearest.hash;
}

/** Moves a slider as a hand would: by equal ratios where it can, since some span several powers of ten. */
async function glide(figure: FogbowFigure, name: string, from: number, to: number): Promise<void> {
  const mover = movers.get(figure);
  const start = performance.now();
  for (let now = start; movers.get(figure) === mover; now = await new Promise(requestAnimationFrame)) {
    if (now - start >= GLIDE_MS) return void figure.set(name, to);
    const share = (1 - Math.cos((Math.PI * (now - start)) / GLIDE_MS)) / 2;
    figure.set(name, from > 0 && to > 0 ? from * (to / from) ** share : from + (to - from) * share);
  }
}

/** A link's `data-set` is in the syntax of the `values` attribute. */
async function applyLink(link: HTMLAnchorElement): Promise<void> {
  const figure = document.querySelector(link.hash) as FogbowFigure;
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  figure.scrollIntoView({ block: 'nearest', behavior: calm ? 'instant' : 'smooth' });
  await customElements.whenDefined('fogbow-figure');
  if (figure.params.length === 0) await figure.settled();
  movers.set(figure, Symbol());
  for (const [name, text] of new URLSearchParams(link.dataset.set)) {
    const from = figure.get(name);
    if (typeof from === 'number' && !calm) glide(figure, name, from, Number(text));
    else figure.set(name, typeof from === 'string' ? text : JSON.parse(text));
  }
}

const language = document.querySelector<HTMLAnchorElement>('a.language');
language?.addEventListener('click', () => {
  language.hash = currentPlace();
});

for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-set]')) {
  link.addEventListener('click', (event) => {
    event.preventDefault();
    applyLink(link);
  });
}

for (const figure of document.querySelectorAll('fogbow-figure')) {
  figure.addEventListener('pointerdown', () => movers.delete(figure));
  // For workbench.css, which cannot see into the figure.
  figure.addEventListener('click', () => {
    const isOpen = (part: string) => figure.shadowRoot?.querySelector(`[part~=${part}]`);
    figure.dataset.beside = ['editor', 'inspector'].find(isOpen) ?? 'none';
  });
}

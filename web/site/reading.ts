// What the pages add to plain HTML: a language switch that keeps the place, and links that move sliders.
import type { FogbowFigure } from '../element/fogbow.ts';

const GLIDE_MS = 700;
const LINK_MARGIN_PX = 40; // the line after it, where its sentence may end

/** The link that last took hold of each figure. */
const movers = new WeakMap<FogbowFigure, symbol>();

/** Both languages have the same blocks in the same order, and give their headings and figures the same ids. */
const blocks = [...document.querySelectorAll('main > :not(noscript)')];

const readingLine = (): number =>
  Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

/** The id of what stands at the top of the screen, or else `at-12.40`: two fifths of the way down block 12. */
function currentPlace(): string {
  const index = blocks.findIndex((block) => block.getBoundingClientRect().bottom > readingLine());
  const block = blocks[index];
  if (!block || scrollY === 0) return '';
  const { top, height } = block.getBoundingClientRect();
  const share = Math.min(Math.max((readingLine() - top) / height, 0), 0.99);
  return (share < 0.02 && block.id) || `at-${(index + share).toFixed(2)}`;
}

function goToPlace(): void {
  const place = Number(/^#at-([\d.]+)$/.exec(location.hash)?.[1]);
  const box = blocks[Math.floor(place)]?.getBoundingClientRect();
  if (box) scrollBy(0, box.top + (place % 1) * box.height - readingLine());
}

/** Scrolls up to the figure, but no further than keeps the link's own line on the screen. */
function reveal(figure: Element, link: Element, behavior: ScrollBehavior): void {
  const hidden = readingLine() - figure.getBoundingClientRect().top;
  const room = innerHeight - link.getBoundingClientRect().bottom - LINK_MARGIN_PX;
  scrollBy({ top: -Math.max(Math.min(hidden, room), 0), behavior });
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
  reveal(figure, link, calm ? 'instant' : 'smooth');
  await customElements.whenDefined('fogbow-figure');
  if (figure.params.length === 0) await figure.settled();
  movers.set(figure, Symbol());
  for (const [name, text] of new URLSearchParams(link.dataset.set)) {
    const from = figure.get(name);
    if (typeof from === 'number' && !calm) glide(figure, name, from, Number(text));
    else figure.set(name, typeof from === 'string' ? text : JSON.parse(text));
  }
}

goToPlace();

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

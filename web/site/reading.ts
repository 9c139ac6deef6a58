// What the pages add to plain HTML: a language switch that keeps the place, and links that move sliders.
import type { FogbowFigure } from '../element/fogbow.ts';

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

/** A link's `data-set` is in the syntax of the `values` attribute. */
async function applyLink(link: HTMLAnchorElement): Promise<void> {
  const figure = document.querySelector<FogbowFigure>(link.hash);
  if (!figure) return;
  figure.scrollIntoView({ block: 'nearest' });
  await customElements.whenDefined('fogbow-figure');
  if (figure.params.length === 0) await figure.settled();
  for (const [name, text] of new URLSearchParams(link.dataset.set)) {
    const kind = typeof figure.get(name);
    figure.set(name, kind === 'string' ? text : JSON.parse(text));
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

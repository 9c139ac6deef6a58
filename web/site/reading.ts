// What the pages add to plain HTML: a language switch that keeps the place.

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

goToPlace();
// Figures take their full height only then.
customElements.whenDefined('fogbow-figure').then(goToPlace);

const language = document.querySelector<HTMLAnchorElement>('a.language');
language?.addEventListener('click', () => {
  language.hash = currentPlace();
});

for (const figure of document.querySelectorAll('fogbow-figure')) {
  // For workbench.css, which cannot see into the figure.
  figure.addEventListener('click', () => {
    const isOpen = (part: string) => figure.shadowRoot?.querySelector(`[part~=${part}]`);
    figure.dataset.beside = ['editor', 'inspector'].find(isOpen) ?? 'none';
  });
}

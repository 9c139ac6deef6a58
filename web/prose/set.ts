// Words that move a figure's controls.
import type { FogbowFigure } from '../element/element.ts';

const GLIDE_MS = 500;
/** Left under the words, for the line on which their sentence may end. */
const MARGIN_PX = 40;

/** The words that last took hold of each figure. */
const movers = new WeakMap<FogbowFigure, symbol>();

/** Scrolls towards the figure, but no further than keeps the words on the screen. */
function reveal(figure: Element, element: Element, behavior: ScrollBehavior): void {
  let scroller = element.parentElement;
  while (
    scroller &&
    !(
      /auto|scroll/.test(getComputedStyle(scroller).overflowY) &&
      scroller.scrollHeight > scroller.clientHeight
    )
  )
    scroller = scroller.parentElement;
  const page = document.documentElement;
  const inner = scroller && scroller !== page && scroller !== document.body ? scroller : undefined;
  const view = inner?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  // A page says by this how tall its fixed header is.
  const top = view.top + (Number.parseFloat(getComputedStyle(inner ?? page).scrollPaddingTop) || 0);
  const [target, line] = [figure.getBoundingClientRect(), element.getBoundingClientRect()];
  const up = Math.min(top - target.top, view.bottom - line.bottom - MARGIN_PX);
  const down = Math.min(target.bottom - view.bottom, line.top - top - MARGIN_PX);
  (inner ?? window).scrollBy({ top: target.top < line.top ? -Math.max(up, 0) : Math.max(down, 0), behavior });
}

/** Moves a slider as a hand would: by equal ratios where it can, since some span several powers of ten. */
async function glide(figure: FogbowFigure, name: string, from: number, to: number): Promise<void> {
  const mover = movers.get(figure);
  const start = performance.now();
  const valueNow = (): unknown => figure.params.find((each) => each.name === name)?.value;
  // It lets go if the reader, or a script, takes hold.
  for (
    let last: unknown = from;
    movers.get(figure) === mover && valueNow() === last;
    await new Promise(requestAnimationFrame)
  ) {
    const elapsed = (performance.now() - start) / GLIDE_MS;
    if (elapsed >= 1) return void figure.set(name, to);
    const share = (1 - Math.cos(Math.PI * elapsed)) / 2;
    figure.set(name, from > 0 && to > 0 ? from * (to / from) ** share : from + (to - from) * share);
    last = valueNow();
  }
}

async function apply(element: HTMLElement, figure?: FogbowFigure): Promise<void> {
  if (!figure) return;
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const mover = Symbol();
  movers.set(figure, mover);
  reveal(figure, element, calm ? 'instant' : 'smooth');
  if (!figure.params.length) await figure.settled();
  if (movers.get(figure) !== mover) return;
  for (const [name, text] of new URLSearchParams(element.getAttribute('values') ?? '')) {
    try {
      const from = figure.get(name.trim());
      if (typeof from === 'number' && !calm && text.trim() && Number.isFinite(Number(text)))
        glide(figure, name.trim(), from, Number(text));
      else figure.set(name.trim(), text.trim());
    } catch (error) {
      console.warn(`Fogbow: ${(error as Error).message}`, element);
    }
  }
}

/** Not a <button>, which could not wrap from one line to the next. */
export function makeSetter(element: HTMLElement, figure: () => FogbowFigure | undefined): void {
  element.setAttribute('role', 'button');
  element.tabIndex = 0;
  element.addEventListener('click', () => apply(element, figure()));
  element.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    element.click();
  });
}

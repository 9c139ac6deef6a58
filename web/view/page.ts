// What every figure has to hear of from the page: its density, visibility and language, lost contexts, and printing.
import { figures } from '../element/figures.ts';
import { type Context, setImpatient, watchers } from '../engine/contexts.ts';
import { saveAll } from '../store/keeper.ts';
import { prepareAhead } from './finder.ts';

/** How long after the first figure has started the others' shaders are fetched, in case the page is printed. */
const AHEAD_DELAY_MS = 3000;

export interface Resident {
  readonly element: HTMLElement;
  measure(): void;
  /** The page was hidden or shown, or its language changed. */
  refresh(): void;
  contextChanged(lost?: Context): void;
  settled(): Promise<void>;
}

/** The figures that have started and are in the page. */
export const residents = new Set<Resident>();

const each = (act: (resident: Resident) => unknown) => (): void => residents.forEach(act);

function watchScale(): void {
  const measure = each((resident) => resident.measure());
  const watchDensity = (): void => {
    measure();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, {
      once: true,
    });
  };
  watchDensity();
  // Slides are fitted to the window by a transform, which no observer reports.
  addEventListener('resize', () => requestAnimationFrame(measure));
  addEventListener('transitionend', (event) => /transform|scale|zoom/.test(event.propertyName) && measure());
}

/** A browser prints as soon as its listeners and their promises are done, so nothing here may wait for a task. */
function watchPrinting(): void {
  setTimeout(async () => {
    for (const element of [...figures.keys()])
      if (![...residents].some((resident) => resident.element === element)) await prepareAhead(element);
  }, AHEAD_DELAY_MS);
  addEventListener('beforeprint', () => {
    setImpatient(true);
    setTimeout(setImpatient, 0, false);
    for (const [element, start] of figures)
      start().then(() => [...residents].find((resident) => resident.element === element)?.settled());
  });
}

export function watchPage(): void {
  watchers.add((lost) => each((resident) => resident.contextChanged(lost))());
  const refresh = each((resident) => resident.refresh());
  document.addEventListener('visibilitychange', refresh);
  new MutationObserver(refresh).observe(document, { subtree: true, attributeFilter: ['lang'] });
  // A phone may discard a hidden page without another word.
  document.addEventListener('visibilitychange', saveAll);
  addEventListener('pagehide', saveAll);
  watchScale();
  watchPrinting();
}

// What every picture has to hear of from the page: its density, visibility and language, and lost contexts.
import { type Context, watchers } from '../engine/contexts.ts';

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

export function watchPage(): void {
  watchers.add((lost) => each((resident) => resident.contextChanged(lost))());
  const refresh = each((resident) => resident.refresh());
  document.addEventListener('visibilitychange', refresh);
  new MutationObserver(refresh).observe(document, { subtree: true, attributeFilter: ['lang'] });
  watchScale();
}

// What every figure has to hear of from the page: its density, visibility and language, and lost contexts.
import { watchers } from '../engine/contexts.ts';
import type { View } from './view.ts';

export const connected = new Set<View>();

/** Starts once, however often it is called. */
export function watchPage(): void {
  if (watchers.size) return;
  const each = (act: (view: View) => void) => () => connected.forEach(act);
  const measure = each((view) => view.picture.surface.measure());
  const watchDensity = (): void => {
    measure();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, {
      once: true,
    });
  };
  watchDensity();
  document.addEventListener(
    'visibilitychange',
    each((view) => view.picture.schedule()),
  );
  new MutationObserver(each((view) => view.changed())).observe(document, {
    subtree: true,
    attributeFilter: ['lang'],
  });
  watchers.add((lost) => each((view) => view.contextChanged(lost))());
}

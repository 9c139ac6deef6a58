// A bar over the picture for work that takes a while: tables, models, and a simulation's replay.
import { h } from '../base/dom.ts';

// Work that ends sooner than this shows no bar.
const PATIENCE_MS = 700;

/** Returns what moves it, from 0 to 1. At 0, no share is known yet. */
export function createProgress(overlay: HTMLElement, label: () => string): (progress: number) => void {
  const bar = h('progress');
  let last = 1;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (progress) => {
    // Work that starts again has new patience.
    if (progress < last || progress === 1) clearTimeout(timer);
    if (progress < last) timer = setTimeout(() => overlay.append(bar), PATIENCE_MS);
    if (progress === 1) bar.remove();
    last = progress;
    if (progress) bar.value = progress;
    else bar.removeAttribute('value');
    bar.setAttribute('aria-label', label());
  };
}

// Keeps the keyboard's place in a figure: as it loads, and as its controls scroll under a picture that stays put.
import type { Frame } from '../element/frame.ts';

const STOPS = 'button:enabled, input, select, [tabindex="0"]';

export function keepFocusInView({ root, picture }: Frame): void {
  root.addEventListener('focusin', ({ target }) =>
    // After the browser's own scrolling.
    requestAnimationFrame(() => {
      const control = target as HTMLElement;
      if (picture.contains(control) || !control.matches(':focus-visible')) return;
      const [over, under] = [picture, control.closest('.control') ?? control].map((each) =>
        each.getBoundingClientRect(),
      ) as [DOMRect, DOMRect];
      const overlaps = under.left < over.right && under.right > over.left && under.top < over.bottom;
      // A long text is the editor's to scroll.
      if (overlaps && !control.isContentEditable) scrollBy(0, under.top - over.bottom);
    }),
  );
}

/** Until now the empty frame stood in for the controls in the page's order of tab stops. */
export function takeOverFocus({ root, whole }: Frame): void {
  if (!whole.hasAttribute('tabindex')) return;
  if (root.activeElement === whole && whole.matches(':focus-visible')) {
    const stops = [...whole.querySelectorAll<HTMLElement>(STOPS)].filter(({ offsetParent }) => offsetParent);
    (whole.dataset.backwards ? stops.pop() : stops[0])?.focus();
  }
  whole.removeAttribute('tabindex');
}

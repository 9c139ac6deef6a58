// The figures that are in the page, and when each gets its frame and starts.

/** A frame takes about 0.4 ms to make and lay out, so a page of hundreds gets them over several animation frames. */
const FRAMES_AT_ONCE = 32;

/** In the order in which they joined the page, each with what starts it. */
export const figures = new Map<HTMLElement, () => Promise<void>>();

const unframed = new Map<HTMLElement, () => void>();
let room = FRAMES_AT_ONCE;
let approach: IntersectionObserver | undefined;

function startNear(entries: IntersectionObserverEntry[]): void {
  for (const { isIntersecting, target } of entries) {
    if (!isIntersecting) continue;
    approach?.unobserve(target);
    figures.get(target as HTMLElement)?.();
  }
}

function frameSome(): void {
  for (const [element, frame] of unframed) {
    if (!room) return;
    if (room-- === FRAMES_AT_ONCE)
      requestAnimationFrame(() => {
        room = FRAMES_AT_ONCE;
        frameSome();
      });
    unframed.delete(element);
    frame();
    // An observer reports only after the page's first paint. Asking is a layout, so only the first figure does.
    const first = approach ? undefined : element.getBoundingClientRect();
    if (first?.width && first.top < innerHeight && first.bottom > 0)
      queueMicrotask(() => figures.get(element)?.());
    approach ??= new IntersectionObserver(startNear, { rootMargin: '60%' });
    approach.observe(element);
  }
}

/** Calls `frame` soon, and `start` when the element comes near the screen. */
export function join(element: HTMLElement, frame: () => void, start: () => Promise<void>): void {
  figures.set(element, start);
  unframed.set(element, frame);
  frameSome();
}

export function leave(element: HTMLElement): void {
  approach?.unobserve(element);
  figures.delete(element);
  unframed.delete(element);
}

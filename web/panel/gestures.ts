// The pointer and the arrow keys on the picture. The wheel and vertical swipes are left to the page.
import { positionIn } from '../base/dom.ts';
import type { Host } from './host.ts';

const KEY_STEP = 0.025;
export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

// By the time a finger has gone this far sideways, the browser has taken it for a scroll if it is going to.
const SWIPE_PIXELS = 16;

export function followGestures(host: Host): void {
  const { frame, picture, session } = host;
  const { canvas, root } = frame;
  let held: [number, number] | undefined;
  let touchedAt: number | undefined;
  const follow = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const [u, v] = positionIn(canvas, event);
    const from = event.buttons & 1 ? held : undefined;
    const presses = event.type === 'pointerdown' && event.button === 0;
    if (presses) {
      canvas.setPointerCapture(event.pointerId);
      touchedAt = event.pointerType === 'touch' ? event.x : undefined;
    } else if (from && !(Math.abs(event.x - Number(touchedAt)) < SWIPE_PIXELS)) {
      touchedAt = undefined;
      host.change((figure) => figure.drag(u - from[0], v - from[1]));
    }
    held = presses || from ? [u, v] : undefined;
    // A finger that may yet scroll the page has not pressed anything, unless it is lifted there.
    const isTap = touchedAt !== undefined && event.type === 'pointerup';
    if (!session.lesson?.readsPointer || (touchedAt !== undefined && !isTap)) return;
    if (isTap) picture.figure.point(u, v, true);
    if (!held) touchedAt = undefined;
    picture.figure.point(u, v, Boolean(held));
    picture.invalidate();
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = follow;
  // A cancelled pointer has no position.
  canvas.onpointercancel = () => {
    held = touchedAt = undefined;
    picture.figure.releasePointer();
    if (session.lesson?.readsPointer) picture.invalidate();
  };
  root.addEventListener('keydown', (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
    if (altKey || ctrlKey || metaKey || key === 'Escape' || key === 'Tab') return;
    const arrow = target === canvas && ARROWS[key];
    if (arrow) {
      event.preventDefault();
      host.change((figure) => figure.drag(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP));
    }
    // The page cannot see that the target is an input, and would run its own shortcuts.
    if (arrow || (target as Element).matches('input,select,textarea,[contenteditable]'))
      event.stopPropagation();
  });
}

// The pointer and the arrow keys on the picture. The wheel and vertical swipes are left to the page.
import { positionIn } from './dom.ts';
import type { View } from './view.ts';

const KEY_STEP = 0.025;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function followGestures(view: View): void {
  const { canvas } = view.frame;
  let held: [number, number] | undefined;
  const follow = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const [u, v] = positionIn(canvas, event);
    const from = held;
    if (from) view.change((figure) => figure.drag(u - from[0], v - from[1]));
    const presses = event.type === 'pointerdown' && event.button === 0;
    if (presses) canvas.setPointerCapture(event.pointerId);
    held = presses || (from && event.buttons & 1) ? [u, v] : undefined;
    if (!view.lesson?.readsPointer) return;
    view.figure.point(u, v, Boolean(held));
    view.picture.invalidate();
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = follow;
  canvas.onpointercancel = () => {
    held = undefined;
  };
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    view.change((figure) => figure.drag(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP));
  };
}

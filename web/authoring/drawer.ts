// What the editor and the inspector share: their place under the figure, with the picture kept in view.
import { adoptStyle } from '../element/dom.ts';
import type { View } from '../element/view.ts';
import drawerCss from './drawer.css?text';
import syntaxCss from './syntax.css?text';

export interface Tool {
  /** `frame` is true after a draw, and false for any other change. */
  update(frame: boolean): void;
  close(): void;
}

/** Keeps `create`'s tool up to date in `box`, and returns what closes it. */
export function openTool(view: View, box: HTMLElement, css: string, create: () => Tool): () => void {
  const { frame } = view;
  for (const sheet of [drawerCss, syntaxCss, css]) adoptStyle(frame.root, sheet);
  box.classList.add('tool');
  const tool = create();
  const update = (drawn: boolean): void => {
    if (!drawn) frame.picture.style.setProperty('--aspect', frame.picture.style.aspectRatio || '16 / 9');
    tool.update(drawn);
  };
  update(false);
  view.listeners.add(update);
  // The reader pressed its button, which may be at the foot of the window.
  if (frame.bar.matches(':hover, :focus-within'))
    view.settled().then(() => box.scrollIntoView({ block: 'nearest' }));
  return () => {
    view.listeners.delete(update);
    tool.close();
  };
}

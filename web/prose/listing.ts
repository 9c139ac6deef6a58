// A figure's code, kept on show under its controls. The editor takes its place while that is open.
import { h } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import syntaxCss from '../editor/syntax.css?text';
import { highlighted } from '../editor/syntax.ts';
import { isOn } from '../element/attributes.ts';
import type { Host } from '../panel/host.ts';
import { pickLines } from './lines.ts';

/** A longer text is shown without colours, which would stall the page. */
const MOST_COLOURED = 40_000;

function rowsOf(source: string, ranges: string): HTMLElement[] {
  const state = { inComment: false };
  let before = 0;
  return pickLines(source, ranges).map(({ line, text }) => {
    if (line > before + 1) {
      const above = source.split('\n', line - 1).join('\n');
      state.inComment = above.lastIndexOf('/*') > above.lastIndexOf('*/');
    }
    before = line;
    const code = source.length > MOST_COLOURED ? [text] : highlighted(text, state);
    return h('span', { 'data-line': line }, ...code, '\n');
  });
}

/** Gives what to call after each change to the figure. */
export function createListing(host: Host): () => void {
  const { element, frame, session } = host;
  // It scrolls, so the keyboard has to be able to reach it.
  const box = h('pre', { part: 'listing', class: 'kept-code glsl', tabindex: 0, role: 'group' });
  let shown: (string | null)[] = [];
  return () => {
    if (!isOn(element, 'listing') || !session.listing || frame.drawer.querySelector('[part~=editor]'))
      return box.remove();
    const ranges = element.getAttribute('listing') as string;
    if (shown[0] !== session.listing || shown[1] !== ranges)
      box.replaceChildren(...rowsOf(session.listing, ranges));
    shown = [session.listing, ranges];
    box.setAttribute('aria-label', host.words.say('editor-button'));
    if (box.parentNode) return;
    adoptStyle(frame.root, syntaxCss);
    frame.drawer.before(box);
  };
}

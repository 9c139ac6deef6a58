// <fogbow-set> and <fogbow-value>: words in the prose that take part in a figure. Until this arrives they are plain text.
import { adoptStyle } from '../base/styles.ts';
import type { FogbowFigure } from '../element/element.ts';
import { makeSetter } from './set.ts';
import { makeValue } from './value.ts';
import css from './words.css?text';

/** By `for`, or else the figure before the words, or else the first. */
function figureOf(words: HTMLElement): FogbowFigure | undefined {
  const figures = [...(words.getRootNode() as Document).querySelectorAll('fogbow-figure')];
  const id = words.getAttribute('for');
  if (id) return figures.find((each) => each.id === id);
  const before = figures.filter(
    (each) => words.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING,
  );
  return before.pop() ?? figures[0];
}

export function enliven(words: HTMLElement): void {
  if (words.shadowRoot) return;
  const root = words.attachShadow({ mode: 'open' });
  root.append(document.createElement('slot'));
  adoptStyle(root, css);
  (words.localName === 'fogbow-set' ? makeSetter : makeValue)(words, () => figureOf(words));
}

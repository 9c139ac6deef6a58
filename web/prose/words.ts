// <fogbow-set> and <fogbow-value>: words in the prose that take part in a figure. Until this arrives they are plain text.
import { adoptStyle } from '../base/styles.ts';
import type { FogbowFigure } from '../element/element.ts';
import { makeSetter } from './set.ts';
import { makeValue } from './value.ts';
import css from './words.css?text';

/** By `for`, or else the figure before the words, or else the first. */
function figureOf(element: HTMLElement): FogbowFigure | undefined {
  const root = element.getRootNode() as Document;
  const all = [...root.querySelectorAll(`fogbow-figure, ${element.localName}`)];
  const isFigure = (each: Element): each is FogbowFigure => each.localName === 'fogbow-figure';
  const id = element.getAttribute('for');
  if (id) return all.filter(isFigure).find((each) => each.id === id);
  return all.slice(0, all.indexOf(element)).reverse().find(isFigure) ?? all.find(isFigure);
}

export function enliven(element: HTMLElement): void {
  if (element.shadowRoot) return;
  const root = element.attachShadow({ mode: 'open' });
  root.append(document.createElement('slot'));
  adoptStyle(root, css);
  (element.localName === 'fogbow-set' ? makeSetter : makeValue)(element, () => figureOf(element));
}

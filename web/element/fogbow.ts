// The entry point: defines <fogbow-figure> and the words that take part in one, once, and only where there is a page.
import { FogbowFigure } from './element.ts';
import type { FogbowChangeEvent, FogbowErrorEvent } from './types.ts';

export type * from './types.ts';
export { FogbowFigure };

declare global {
  interface HTMLElementTagNameMap {
    'fogbow-figure': FogbowFigure;
  }
  interface GlobalEventHandlersEventMap {
    'fogbow-change': FogbowChangeEvent;
    'fogbow-error': FogbowErrorEvent;
  }
}

if (globalThis.customElements && !customElements.get('fogbow-figure')) {
  customElements.define('fogbow-figure', FogbowFigure);
  for (const name of ['fogbow-set', 'fogbow-value'])
    customElements.define(
      name,
      class extends HTMLElement {
        connectedCallback(): void {
          import('../prose/words.ts').then(
            ({ enliven }) => enliven(this),
            () => addEventListener('online', () => this.connectedCallback(), { once: true }),
          );
        }
      },
    );
}

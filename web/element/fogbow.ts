// The entry point: defines <fogbow-figure>, once, and only where there is a page.
// A classic script knows where it came from only while it first runs.
import 'fogbow:location';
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
}

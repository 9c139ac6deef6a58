// What opens under a figure on request. Each is loaded when it is first opened.
import type { View } from './view.ts';

/** Fills `box`, which is in the figure's shadow root, and returns what undoes that. Follow changes with `view.listeners`. */
export type OpenFeature = (view: View, box: HTMLElement) => () => void;

export const FEATURES = {
  editor: () => import('../authoring/editor.ts'),
  inspector: () => import('../probe/inspector.ts'),
  share: () => import('./share.ts'),
  export: () => import('../export/panel.ts'),
} satisfies Record<string, () => Promise<{ open: OpenFeature }>>;

export type Feature = keyof typeof FEATURES;

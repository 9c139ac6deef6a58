import type { OpenFeature } from '../element/features.ts';

export const open: OpenFeature = (_view, box) => {
  box.textContent = 'Not written yet.';
  return () => {};
};

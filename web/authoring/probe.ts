import type { Probe } from '../element/types.ts';
import type { View } from '../element/view.ts';

export async function probe(_view: View, _u: number, _v: number): Promise<Probe> {
  throw new Error('Not written yet.');
}

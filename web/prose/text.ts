// A parameter's value as it reads in a sentence. The author writes the unit.
import type { Value } from '../element/types.ts';

export const valueText = (value: Value): string =>
  String(typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value);

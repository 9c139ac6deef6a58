// Writes the GPU's numbers for people.
import type { Site } from './tools.ts';

const FEW_DIGITS = 3;
// So that the middle of a pixel is 1023.5, and not 1024.
const SHORT_ENOUGH = 6;
const FLOAT_DIGITS = 9;

/** The fewest digits that tell a float from its neighbours. */
function digitsOf(value: number): number {
  let digits = 1;
  while (digits < FLOAT_DIGITS && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return digits;
}

export function real(value: number, allDigits = false): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '∞' : '-∞';
  const size = Math.abs(value);
  const exact = String(Number(value.toPrecision(digitsOf(value))));
  if (allDigits || exact.length <= SHORT_ENOUGH) return exact;
  if (size < 1e-3 || size >= 1e6) return value.toExponential(1).replace(/\.0(?=e)|\+/g, '');
  const digits = size < 0.01 ? FEW_DIGITS - 1 : FEW_DIGITS;
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

export function written(site: Site, value: number, allDigits = false): string {
  return site.real ? real(value, allDigits) : String(site.boolean ? Boolean(value) : value);
}

/** The name of what a site sets, whatever its indices. */
export const nameOf = ({ name }: Site): string => name.replace(/\{\d\}/g, '…');

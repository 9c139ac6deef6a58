// Carries values across the boundary with the C++, which does the judging.

/** Anything but a number becomes NaN, which every check refuses by name. */
export function number(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}

export function numbers(list: ArrayLike<unknown>): Float64Array {
  const copy = new Float64Array(list.length);
  for (let i = 0; i < copy.length; i++) copy[i] = number(list[i]);
  return copy;
}

/** The C++ refuses a call by returning the reason. */
export function accepted<Result>(result: Result | string): Result {
  if (typeof result === 'string') throw new RangeError(result);
  return result;
}

// What is wrong, as a phrase of the catalogues in web/words and the values for its holes.

export interface Problem {
  severity: 'error' | 'warning' | 'note';
  /** From 1 in the author's text, or 0 where none applies. */
  line: number;
  /** The included file that `line` is in. */
  file?: string;
  phrase: string;
  values: string[];
  /** Annotations that follow its advice. They go at the end of `line` or above it, and last if there is no such line. */
  fix?: { text: string; ownLines: boolean };
  /** What may mend it: time, so that it is tried again by itself; the reader trying again; or a reload. */
  remedy?: 'wait' | 'retry' | 'reload';
}

export function problem(phrase: string, ...values: unknown[]): Problem {
  return { severity: 'error', line: 0, phrase, values: values.map(String) };
}

export const isError = ({ severity }: Pick<Problem, 'severity'>): boolean => severity === 'error';

/** Carries a problem up through promises. */
export function failure(found: Problem, remedy = found.remedy): Error {
  return Object.assign(new Error(`${found.phrase}: ${found.values}`), { problem: { ...found, remedy } });
}

/** Every file but Fogbow's own code fails with a `failure`, so anything else is code that did not arrive or run. */
export function problemOf(error: unknown): Problem {
  return (error as { problem?: Problem }).problem ?? { ...problem('no-code', error), remedy: 'reload' };
}

// Whether the browser holds any of the reader's work, which is all that a first picture needs to know of it.

export const PREFIX = 'fogbow.work.1 ';

/** Storage throws when it is full, switched off, or in a sandboxed frame. */
export function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export const savedKeys = (prefix = PREFIX): string[] =>
  (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));

// Sees that whatever failed to load is tried again.

const FIRST_RETRY_MS = 1000;
const TIMED_RETRIES = 7;

/** Keeps what `make` gives, and forgets a failure. */
export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    }));
}

/** Calls `act` again after a failure: at growing intervals for two minutes, and whenever the network is back. */
export class Retrier {
  #tries = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly act: () => void) {}

  #retry = (): void => {
    this.stop();
    this.act();
  };

  failed(): void {
    addEventListener('online', this.#retry);
    if (this.#tries < TIMED_RETRIES)
      this.#timer ??= setTimeout(this.#retry, FIRST_RETRY_MS * 2 ** this.#tries++);
  }

  stop(succeeded = false): void {
    if (succeeded) this.#tries = 0;
    removeEventListener('online', this.#retry);
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

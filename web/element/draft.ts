// Keeps a figure's edit for as long as the tab lives.

interface Saved {
  original: string;
  text: string;
  /** It took the GPU down, so it waits for a click. */
  hung: boolean;
  /** Set if a script made the edit: the page that did so has no use for it again. */
  scriptedAt?: number;
}

export class Draft {
  #key: string;

  constructor(
    element: Element,
    readonly original: string,
  ) {
    const place = element.id || [...document.getElementsByTagName(element.localName)].indexOf(element);
    this.#key = `fogbow ${location.pathname}${location.search} ${place}`;
  }

  read(): Saved | undefined {
    try {
      const saved: Saved | null = JSON.parse(sessionStorage.getItem(this.#key) ?? 'null');
      if (saved?.original === this.original && saved.scriptedAt !== performance.timeOrigin) return saved;
    } catch {
      // A sandboxed frame has no storage.
    }
    return undefined;
  }

  write(text: string, { typed = false, hung = false }): void {
    const saved: Saved = {
      original: this.original,
      text,
      hung,
      scriptedAt: typed ? undefined : performance.timeOrigin,
    };
    try {
      if (text === this.original) sessionStorage.removeItem(this.#key);
      else sessionStorage.setItem(this.#key, JSON.stringify(saved));
    } catch {
      // Without storage the edit lasts until the page is left.
    }
  }
}

// Keeps a figure's edit for as long as the tab lives.

interface Saved {
  text: string;
  /** It took the GPU down, so it waits for a click. */
  hung: boolean;
  /** Set if a script made the edit: the page that did so has no use for it again. */
  scriptedAt?: number;
}

function placeOf(element: Element): string {
  const root = element.getRootNode() as ShadowRoot;
  const place = element.id || [...root.querySelectorAll(element.localName)].indexOf(element);
  return `${root.host ? placeOf(root.host) : location.pathname + location.search} ${place}`;
}

export class Draft {
  #key: string;

  constructor(
    element: Element,
    readonly original: string,
  ) {
    // With the source, since the pages of a site that routes by fragment have one address.
    this.#key = `fogbow ${placeOf(element)} ${original.trim()}`;
  }

  read(): Saved | undefined {
    try {
      const saved: Saved | null = JSON.parse(sessionStorage.getItem(this.#key) ?? 'null');
      if (saved && saved.scriptedAt !== performance.timeOrigin) return saved;
    } catch {
      // A sandboxed frame has no storage.
    }
    return undefined;
  }

  write(text: string, { typed = false, hung = false }): void {
    const saved: Saved = {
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

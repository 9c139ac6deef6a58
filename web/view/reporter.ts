// Tells the page of a figure's problems, once each, and tries again after those that may pass.
import { Retrier } from '../base/load.ts';
import type { Problem } from '../base/problem.ts';
import type { Words } from '../words/words.ts';

export function announce(element: Element, type: string, detail: unknown): void {
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

export class Reporter {
  readonly retrier: Retrier;
  #told = new Set<string>();

  constructor(
    readonly element: Element,
    retry: () => void,
  ) {
    this.retrier = new Retrier(retry);
  }

  /** Errors are events. Warnings are for the author, who finds them in the console unless they are being typed. */
  tell(problems: Problem[], words: Words, edited: boolean): void {
    const passing = problems.some(({ remedy }) => remedy === 'wait' || remedy === 'reload');
    if (passing && this.element.isConnected) this.retrier.failed();
    else this.retrier.stop(!passing);

    const before = this.#told;
    this.#told = new Set(problems.map((each) => JSON.stringify(each)));
    for (const each of problems) {
      if (before.has(JSON.stringify(each))) continue;
      const diagnostic = words.tell(each);
      if (each.severity === 'error') announce(this.element, 'fogbow-error', diagnostic);
      else if (each.severity === 'warning' && !edited)
        console.warn(
          `Fogbow, ${each.file ?? 'line'}${each.file ? ':' : ' '}${each.line}: ${diagnostic.message}`,
          this.element,
        );
    }
  }
}

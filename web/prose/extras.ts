// What `sync`, `compare` and `listing` add to a figure. It loads with the first figure that has one of them.
import { adoptStyle } from '../base/styles.ts';
import type { Host } from '../panel/host.ts';
import { Comparison } from './compare.ts';
import css from './extras.css?text';
import { createListing } from './listing.ts';
import { joinGroups } from './sync.ts';

export class Extras {
  #comparison?: Comparison;
  #updates: (() => void)[];

  constructor(readonly host: Host) {
    adoptStyle(host.frame.root, css);
    this.#updates = [joinGroups(host), createListing(host), () => this.#compare()];
    this.update();
  }

  /** After any change, and when the figure leaves the page. */
  update(): void {
    for (const update of this.#updates) update();
  }

  #compare(): void {
    const { element, session } = this.host;
    if (element.getAttribute('compare') && element.isConnected && session.lesson) {
      this.#comparison ??= new Comparison(this.host);
      this.#comparison.update();
    } else {
      const comparison = this.#comparison;
      this.#comparison = undefined;
      comparison?.close();
    }
  }

  drawn(): void {
    this.#comparison?.drawn();
  }

  async settled(): Promise<void> {
    await this.#comparison?.settled();
  }
}

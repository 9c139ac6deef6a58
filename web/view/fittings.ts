// All of a figure that its first picture can do without, and that arrives just after it: the panel, the keeping of the
// reader's work, and whatever is said to the page.

import { figures } from '../element/figures.ts';
import type { Host } from '../panel/host.ts';
import { Panel } from '../panel/panel.ts';
import { createProgress } from '../panel/progress.ts';
import type { Extras } from '../prose/extras.ts';
import type { Queue } from '../session/queue.ts';
import type { Change } from '../session/values.ts';
import { linkTo } from '../share/link.ts';
import { Keeper, saveAll } from '../store/keeper.ts';
import { pageParsed } from './finder.ts';
import { watchPrinting } from './printing.ts';
import { announce, Reporter } from './reporter.ts';

export function watchPage(): void {
  // A phone may discard a hidden page without another word.
  document.addEventListener('visibilitychange', saveAll);
  addEventListener('pagehide', saveAll);
  watchPrinting();
}

export class Fittings {
  readonly panel: Panel;
  readonly keeper: Keeper;
  readonly showProgress: (progress: number) => void;
  #reporter: Reporter;
  /** Null while they load. */
  #extras?: Extras | null;
  #askedWords = '';
  #telling = false;

  /** `changed` is called when they have something new to show. */
  constructor(
    readonly host: Host,
    readonly queue: Pick<Queue<unknown>, 'busy'>,
    readonly changed: () => void,
  ) {
    const { element, frame } = host;
    this.keeper = new Keeper({ element, figures: () => [...figures.keys()], ready: pageParsed, changed });
    this.panel = new Panel(host, changed);
    this.showProgress = createProgress(frame.overlay, () => host.words.say('computing'));
    this.#reporter = new Reporter(element, () => host.retry());
  }

  get link(): string {
    return linkTo(this.host);
  }

  connect(): void {
    this.keeper.present(true);
    this.panel.drawer.resume();
  }

  disconnect(): void {
    this.keeper.present(false);
    this.#reporter.retrier.stop();
    this.panel.drawer.suspend();
    this.#extras?.update();
  }

  async settled(): Promise<void> {
    await this.#extras?.settled();
  }

  /** `values` are those that have changed since the last call. */
  update(values: Change[]): void {
    this.#fetchWords();
    this.panel.update();
    this.tellSoon();
    for (const detail of values) announce(this.host.element, 'fogbow-change', detail);
    this.#updateProse();
  }

  /** `changed` is false if only the clock moved. */
  drawn(changed: boolean): void {
    this.panel.drawn(changed);
    this.#extras?.drawn();
  }

  /** A script that sets two attributes may pass through a mistake on the way. */
  tellSoon(): void {
    if (this.#telling) return;
    this.#telling = true;
    queueMicrotask(() => {
      this.#telling = false;
      const { words, problems, session } = this.host;
      const sayable = problems.filter(({ phrase }) => words.knows(phrase));
      if (!this.queue.busy) this.#reporter.tell(sayable, words, session.edited !== undefined);
    });
  }

  #updateProse(): void {
    const { host } = this;
    this.#extras?.update();
    // For <fogbow-value>.
    host.element.dispatchEvent(new Event('fogbow-update'));
    if (this.#extras !== undefined || !host.element.matches('[sync],[compare],[listing]')) return;
    this.#extras = null;
    host.errand('prose', async () => {
      this.#extras = new (await import('../prose/extras.ts')).Extras(host);
    });
  }

  /** Most of a catalogue is fetched only when there is something to say with it. */
  #fetchWords(): void {
    const { words, problems } = this.host;
    const needsRest = this.panel.drawer.isOpen() || problems.some(({ phrase }) => !words.knows(phrase));
    const part = words.has('figure') && needsRest ? 'rest' : 'figure';
    if (words.has(part) || this.#askedWords === words.language + part) return;
    this.#askedWords = words.language + part;
    this.host.errand('words', () => words.load(part).then(this.changed));
  }
}

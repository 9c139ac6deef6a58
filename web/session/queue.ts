// The one place that keeps order. Whatever a page or a reader asks of a figure is a command, and each runs when those
// before it have ended: at once, if there are none.

/** What a command waits through. Once a later command has replaced it, its waits never end, and the queue moves on. */
export interface Turn {
  wait<T>(start: () => Promise<T>): Promise<T>;
  /** Waits for that long, or until there is another command. */
  lull(ms: number): Promise<void>;
}

export interface Command<Target> {
  /** Reports its own problems, and never throws. */
  run(target: Target, turn: Turn): void | Promise<void>;
  /** What it writes. Until it has ended, a read of that gives `value`. */
  key?: string;
  value?: unknown;
  /** It reads the figure, so what came before it has to happen in full. */
  observes?: boolean;
  /** Asked of the commands before it, from the latest back to the first refusal. */
  replaces?(earlier: Command<Target>): boolean;
}

interface Entry<Target> {
  command: Command<Target>;
  replaced: boolean;
}

const NEVER = (): Promise<never> => new Promise(() => {});

export class Queue<Target> {
  /** The first is running, if `#running` says so. */
  #entries: Entry<Target>[] = [];
  #running?: Entry<Target>;
  #draining = false;
  #target?: Target;
  #emptied?: () => void;
  #hurry?: () => void;

  get busy(): boolean {
    return !this.#target || this.#entries.length > 0;
  }

  /** Commands wait until there is something for them to act on. `emptied` is called whenever the last has ended. */
  open(target: Target, emptied?: () => void): void {
    this.#target = target;
    this.#emptied = emptied;
    this.#drain();
  }

  push(command: Command<Target>): void {
    for (let i = this.#entries.length; i-- > 0;) {
      const earlier = this.#entries[i] as Entry<Target>;
      if (earlier.command.observes || !command.replaces?.(earlier.command)) break;
      earlier.replaced = true;
    }
    this.#entries.push({ command, replaced: false });
    this.#hurry?.();
    this.#drain();
  }

  /** The latest command with that key that has yet to take effect. */
  pending(key: string): Command<Target> | undefined {
    return this.#entries.filter(({ command, replaced }) => command.key === key && !replaced).pop()?.command;
  }

  #drain(): void {
    const target = this.#target;
    // A command may set off a listener that pushes the next.
    if (!target || this.#draining) return;
    this.#draining = true;
    for (let entry = this.#entries[0]; entry; entry = this.#entries[0]) {
      if (entry !== this.#running) this.#start(entry, target);
      if (entry === this.#running && !entry.replaced) break;
      this.#end(entry);
    }
    this.#draining = false;
    if (!this.#entries.length) this.#emptied?.();
  }

  #start(entry: Entry<Target>, target: Target): void {
    const wait = async <T>(start: () => Promise<T>): Promise<T> => {
      if (entry.replaced) return NEVER();
      return start().finally(() => entry.replaced && NEVER());
    };
    const lull = (ms: number): Promise<void> =>
      wait(async () => {
        if (this.#entries.length > 1) return;
        await new Promise<void>((resolve) => {
          this.#hurry = resolve;
          setTimeout(resolve, ms);
        });
      });
    const work = entry.command.run(target, { wait, lull });
    if (!work) return;
    this.#running = entry;
    work.finally(() => {
      this.#end(entry);
      this.#drain();
    });
  }

  #end(entry: Entry<Target>): void {
    if (entry === this.#running) this.#running = undefined;
    if (entry === this.#entries[0]) this.#entries.shift();
  }
}

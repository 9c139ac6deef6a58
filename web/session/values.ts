// A figure's parameters: who set them, what changed, and how to take a reset back.
import type { Value } from '../element/types.ts';
import type { Figure } from '../engine/figure.ts';
import type { Lesson, State } from '../engine/records.ts';
import { namesOf } from './names.ts';

export type Changes = State['changes'];
export type Change = { name: string; value: Value };

const flat = (changes: Changes): string[] => changes.flatMap(({ name, value }) => [name, String(value)]);

export class Values {
  state: State;
  /** What the last reset took away, until something else changes. */
  undone?: Changes;
  #lesson?: Lesson;

  /** `changed` hears of every parameter that a change or a reset gave another value. */
  constructor(
    readonly figure: Figure,
    readonly changed: (differing: Change[]) => void,
  ) {
    this.state = figure.state();
  }

  /** The reader's changes, as alternating names and values. */
  get settings(): string[] {
    return flat(this.state.changes);
  }

  get(name: string): Value | undefined {
    return this.state.values[namesOf(this.#lesson?.parameters).indexOf(name)];
  }

  /** Whether it is a value of that parameter. With no lesson to judge it, it is kept for the one to come. */
  set(name: string, value: Value): boolean {
    if (this.#lesson) return this.change((figure) => figure.set(String(name), String(value)));
    this.replace([...this.state.changes, { name, value: String(value) }]);
    return true;
  }

  /** Lets `act` change the figure's values, and reports what differs. */
  change<T>(act: (figure: Figure) => T): T {
    const before = this.state.values;
    const result = act(this.figure);
    this.state = this.figure.state();
    const { values } = this.state;
    const differing = (this.#lesson?.parameters ?? []).flatMap(({ name }, i) =>
      values[i] === before[i] ? [] : { name, value: values[i] as Value },
    );
    if (differing.length) this.undone = undefined;
    this.changed(differing);
    return result;
  }

  replace(changes: Changes): void {
    this.change((figure) => figure.setChanges(flat(changes)));
  }

  reset(): void {
    const { changes } = this.state;
    if (!changes.length) return;
    this.replace([]);
    this.undone = changes;
    this.changed([]);
  }

  undoReset(): void {
    const { undone } = this;
    this.undone = undefined;
    if (undone) this.replace(undone);
  }

  /** The figure now shows `lesson`, from the page's `starting` values. */
  follow(lesson: Lesson | undefined, starting: string[]): void {
    this.#lesson = lesson;
    this.figure.startFrom(starting);
    this.state = this.figure.state();
  }

  get defaults(): Map<string, Value | undefined> {
    return new Map(this.#lesson?.parameters.map(({ name }, i) => [name, this.state.defaults[i]]));
  }

  /** Someone who edits a default, or picks a step that has another, wants to see it. `before` are the earlier ones. */
  dropRedefaulted(before: Map<string, Value | undefined>): void {
    const after = this.defaults;
    const { changes } = this.state;
    const kept = changes.filter(
      ({ name }) => !before.has(name) || !after.has(name) || before.get(name) === after.get(name),
    );
    if (kept.length < changes.length) this.replace(kept);
  }

  /** For another source, which is no change that anybody made. */
  clear(): void {
    this.#lesson = this.undone = undefined;
    this.replace([]);
  }
}

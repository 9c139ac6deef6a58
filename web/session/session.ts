// What a figure shows, with no DOM: which source, at which step, with which values. Its methods are the commands of
// the queue, so none of them runs while another is waiting, and none checks for that.
import type { Files } from '../base/files.ts';
import { isError, type Problem, problem, problemOf } from '../base/problem.ts';
import type { Value } from '../element/types.ts';
import type { Figure } from '../engine/figure.ts';
import type { Lesson, Parsed, Step } from '../engine/records.ts';
import type { Author, Keeper, Work } from '../store/keeper.ts';
import { type Attribute, checkAttributes, namesOf, refusal, startingValues, unknownName } from './names.ts';
import type { Turn } from './queue.ts';
import type { Script, Source } from './script.ts';
import { type Change, Values } from './values.ts';
import { Watchdog } from './watchdog.ts';

// Long enough to finish a word, so that half of it is not reported as an error.
const TYPING_PAUSE_MS = 250;

/** All that a session needs of the page. */
export interface Surroundings {
  attribute: Attribute;
  isOn(flag: string): boolean;
  /** Reads `lesson`, `src` or the children. Without `consent`, a file on another site is left unread. */
  find(consent: boolean): Promise<Source | undefined>;
  /** Those that the page hands over, and the rest from `base`. */
  files(base?: string): Promise<Files>;
  compile(text: string, files?: Files): Promise<Script>;
  /** Hands a lesson to the GPU's compiler, and resolves when that is done. */
  prepare(lesson: Lesson): Promise<void>;
  /** Shows a lesson in the figure, or says why not. */
  open(lesson: Lesson, script: Script): Problem[];
  /** `redraw` is whether the picture may look different. */
  changed(redraw: boolean, values?: Change[]): void;
}

/** Where the page wants a source to begin: its latest word, by attribute or by property. */
export interface Start {
  step: string;
  /** Set by a script, perhaps for an earlier source. So it is no mistake if this one has no such step. */
  isLoose?: boolean;
  time: number;
}

/** Whether `after` is `before` with more text in one place. */
function isInsertion(before: string, after: string): boolean {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  return after.length > before.length && after.endsWith(before.slice(same));
}

export class Session {
  readonly values: Values;
  readonly watchdog = new Watchdog();
  /** Where there is nothing to recall, it may come after the first picture. */
  keeper?: Keeper;
  /** The author's. */
  original?: Source;
  /** What the text names. A built-in lesson has none until it is edited. */
  files?: Files;
  /** The text that replaces it, whether or not that compiles. */
  edited?: string;
  /** The script in the picture, and its lesson at this step. */
  running?: Script;
  lesson?: Lesson;
  steps: Step[] = [];
  /** The step that was last asked for, which an edit may have removed. */
  step = '';
  paused = false;
  /** Another source is on its way. */
  loading = false;
  /** The problems are still those of an earlier text. */
  compiling = false;
  /** How many sources it has begun on. */
  loads = 0;
  #editor: Author = 'reader';
  /** The newest text's. */
  #wanted?: Script;
  #compiledWith = '';
  #consent = true;
  #hung = false;
  #start: Start = { step: '', time: 0 };
  /** By where they come from. */
  #problems = new Map<string, Problem[]>();

  constructor(
    readonly figure: Figure,
    readonly page: Surroundings,
  ) {
    this.values = new Values(figure, (differing) => {
      this.#followCompiledValues();
      page.changed(differing.length > 0, differing);
    });
  }

  get text(): string {
    return this.edited ?? this.original?.text ?? '';
  }

  /** What an editor shows: the text, or the GLSL that it stands for. */
  get listing(): string {
    return this.#wanted?.listing ?? this.text;
  }

  /** Nothing is compiled until the reader agrees. */
  get waiting(): boolean {
    return !this.#consent || this.#hung;
  }

  get problems(): Problem[] {
    // An element that is given only a `source` has all that it needs.
    return [...this.#problems.values()]
      .flat()
      .filter(({ phrase }) => phrase !== 'no-shader' || this.edited === undefined);
  }

  report(origin: string, problems: Problem[]): void {
    if (!problems.length && !this.#problems.get(origin)?.length) return;
    this.#problems.set(origin, problems);
    this.page.changed(false);
  }

  /** Starts afresh on whatever the element now names. The old picture stays until that has arrived. */
  async load(turn: Turn, start: Start): Promise<void> {
    const consent = !this.page.isOn('confirm');
    this.loading = true;
    this.page.changed(false);
    const found = await turn.wait(() => this.page.find(consent).catch(problemOf));
    this.#start = start;
    this.loads++;
    this.keeper?.leave();
    this.#problems = new Map([
      ['load', []],
      ['source', []],
    ]);
    this.original = this.files = this.edited = this.#wanted = this.watchdog.proven = undefined;
    this.#clear();
    this.values.clear();
    this.#consent = consent;
    this.#hung = this.loading = false;
    this.compiling = true;
    this.step = this.#start.step;
    this.point();
    this.seek(this.#start.time);
    await this.#take(turn, found);
  }

  /** Goes on from where a failure, or the wait for a click, left off. */
  async resume(turn: Turn): Promise<void> {
    if (!this.original)
      await this.#take(turn, await turn.wait(() => this.page.find(this.#consent).catch(problemOf)));
    else if (this.#wanted) this.#open();
    else await this.#compile(turn);
  }

  /** The reader has agreed. */
  run(turn: Turn): Promise<void> {
    this.#consent = true;
    this.#hung = false;
    this.save();
    return this.resume(turn);
  }

  /** With no text, back to the author's. An edit of the reader's that this replaces is offered back. */
  async edit(turn: Turn, text: string | undefined, by: Author, typing = false): Promise<void> {
    const edited = text === this.original?.text ? undefined : text;
    if (edited === this.edited && (this.#wanted || !this.#consent) && !this.#hung) return;
    const typed = this.#editor === 'reader' ? this.edited : undefined;
    // A script that only adds to the reader's text loses none of it, and leaves it the reader's.
    const adds = typed !== undefined && edited !== undefined && isInsertion(typed, edited);
    if (!typing && typed !== undefined && !adds) this.keeper?.shelve();
    this.edited = edited;
    if (!adds) this.#editor = by;
    this.#wanted = undefined;
    this.#hung = false;
    this.compiling = true;
    this.save();
    this.page.changed(false);
    if (typing) await turn.lull(TYPING_PAUSE_MS);
    // Before it can hang the page.
    this.keeper?.flush();
    await this.#compile(turn);
    this.save();
  }

  /** Takes up the work that is on offer, in exchange for the present. */
  async restore(turn: Turn): Promise<void> {
    const work = this.keeper?.takeOffer();
    if (work) await this.#restore(turn, work);
  }

  /** After the page has handed over other files. */
  async useFiles(turn: Turn): Promise<void> {
    const { original } = this;
    const files = await turn.wait(() => this.page.files(this.files?.base).catch(() => this.files));
    this.files = files;
    if (original?.files) original.script = undefined;
    await this.#compile(turn);
  }

  goTo(step: string, isLoose = false): void {
    const steps = namesOf(this.steps);
    const known = !step || !this.lesson || steps.includes(step);
    this.report('step', known || isLoose ? [] : [unknownName(step, steps)]);
    if (known || isLoose) this.step = known ? step : '';
    if (known && step !== this.lesson?.step) this.#open();
  }

  /** For a caller that is no longer there to catch a refusal. */
  request(name: string, value: Value): void {
    this.report(`set ${name}`, this.values.set(name, value) ? [] : [refusal(this.lesson, name, value)]);
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.page.changed(true);
  }

  seek(seconds: number): void {
    this.figure.setTime(seconds);
    this.page.changed(true);
  }

  /** Puts the pointer where the page says. */
  point(): void {
    const numbers = this.page.attribute('pointer')?.trim().split(/\s+/).map(Number) ?? [];
    this.figure.setPointer(numbers.length === 6 && numbers.every(Number.isFinite) ? numbers : []);
    this.page.changed(true);
  }

  /** Applies and checks `values`, `controls` and `steps`. An edit may remove what they name, and is not to blame. */
  readAttributes(): void {
    this.#applyAttributes();
    this.#followCompiledValues();
  }

  #applyAttributes(): void {
    const { lesson, page, figure } = this;
    this.values.follow(lesson, startingValues(page.attribute).flat());
    const judged = lesson && (!this.original || this.running === this.original.script);
    const judge = this.step === this.#start.step ? figure : undefined;
    this.#problems.set(
      'attributes',
      judged ? checkAttributes(page.attribute, lesson, this.steps, judge) : [],
    );
    page.changed(true);
  }

  keepWith(keeper: Keeper): void {
    this.keeper = keeper;
    if (this.loads) keeper.begin(this.original?.text ?? '');
    if (this.edited !== undefined) this.save();
  }

  /** Keeps what the reader has done. */
  save(): void {
    const good = this.running?.source === this.text ? undefined : this.running?.source;
    this.keeper?.save({
      text: this.edited,
      good: good === this.original?.text ? undefined : good,
      step: this.step,
      changes: this.values.state.changes,
      by: this.edited === undefined ? 'reader' : this.#editor,
      hung: this.#hung,
    });
  }

  /** If the shader hung the GPU, returns to one that is known to draw, or to none, and stops the clock, and says so. */
  contextLost(context: object): boolean {
    const { watchdog, running } = this;
    const hasDrawn = running === watchdog.proven;
    if (!watchdog.blames(context, !hasDrawn && running !== this.original?.script)) return false;
    if (hasDrawn) this.values.replace([]);
    const { proven } = watchdog;
    watchdog.proven = undefined;
    this.#hung = true;
    this.#clear();
    this.running = proven;
    this.#problems.set('source', [problem('gpu-hung')]);
    this.save();
    this.pause(true);
    return true;
  }

  /** Shows the newest source at this step, or failing that the one that was running. */
  #open(): void {
    const wanted = this.waiting ? undefined : this.#wanted;
    if (wanted) this.#problems.set('source', this.#show(wanted));
    const { running } = this;
    if (running && running !== wanted && this.step !== this.lesson?.step) this.#show(running);
    this.page.changed(false);
  }

  get #compiledValues(): string {
    return String(
      this.lesson?.parameters.flatMap(({ recompiles }, i) => (recompiles ? this.values.state.values[i] : [])),
    );
  }

  #followCompiledValues(): void {
    if (!this.running || this.#compiledValues === this.#compiledWith) return;
    this.#compiledWith = this.#compiledValues;
    const problems = this.#show(this.running);
    if (this.running === this.#wanted) this.#problems.set('source', problems);
  }

  #parse(script: Script): Parsed {
    return script.parse(this.step, [...startingValues(this.page.attribute).flat(), ...this.values.settings]);
  }

  #show(script: Script): Problem[] {
    const { diagnostics, lesson, steps = [] } = this.#parse(script);
    // Opening it again would start a simulation afresh, and go back to the last pass.
    const refusals = lesson && lesson !== this.lesson ? this.page.open(lesson, script) : [];
    const problems = [...refusals, ...diagnostics];
    if (!lesson || problems.some(isError)) return problems;
    const isEdit = this.running && script !== this.running && lesson.step === this.lesson?.step;
    const defaults = this.values.defaults;
    this.running = script;
    this.lesson = lesson;
    this.steps = steps;
    this.#applyAttributes();
    this.#compiledWith = this.#compiledValues;
    if (isEdit) this.values.dropRedefaulted(defaults);
    return problems;
  }

  #clear(): void {
    this.running = this.lesson = undefined;
    this.steps = [];
  }

  async #take(turn: Turn, found?: Source | Problem): Promise<void> {
    const failed = found && 'phrase' in found;
    this.original = failed ? undefined : found;
    this.files = this.original?.files ?? this.files;
    this.#problems.set('load', failed ? [found] : (found?.problems ?? []));
    const text = this.original?.text ?? '';
    if (this.edited === text) this.edited = undefined;
    const work =
      this.edited === undefined ? await turn.wait(async () => this.keeper?.recall(text)) : undefined;
    await (work ? this.#restore(turn, work) : this.#compile(turn));
    if (this.step && !work) this.goTo(this.step, this.#start.isLoose);
  }

  async #restore(turn: Turn, { text, good, step, changes, by, hung }: Work): Promise<void> {
    this.edited = text === this.original?.text ? undefined : text;
    this.compiling = true;
    this.#editor = by;
    this.#hung = hung;
    this.step = step;
    await this.#compile(turn);
    // The picture that the reader last saw, beside a text that does not draw.
    for (const earlier of [good, this.original?.text]) {
      if (this.running || !this.#consent || earlier === undefined) continue;
      const script = await turn.wait(() => this.#scriptOf(earlier).catch(() => undefined));
      if (script) this.#show(script);
    }
    this.values.replace(changes);
    this.save();
  }

  async #compile(turn: Turn): Promise<void> {
    this.#wanted = undefined;
    if (!this.original && this.edited === undefined) {
      this.#clear();
      this.#problems.set('source', []);
      this.#applyAttributes();
    } else if (!this.waiting) {
      const script = await turn.wait(() => this.#scriptOf(this.text).catch(problemOf));
      // An edit is adopted only if the driver accepts it, and the last picture goes on moving meanwhile.
      const lesson = 'parse' in script && this.#parse(script).lesson;
      if (lesson) await turn.wait(() => this.page.prepare(lesson));
      if ('phrase' in script) this.#problems.set('source', [script]);
      else this.#wanted = script;
    }
    this.compiling = false;
    this.#open();
  }

  async #scriptOf(text: string): Promise<Script> {
    const { original, page } = this;
    if (text === original?.text && original.script) return original.script;
    const files = this.files ?? (await page.files());
    if (original === this.original) this.files = files;
    if (text !== original?.text) return page.compile(text, files);
    original.script = await page.compile(text, files);
    return original.script;
  }
}

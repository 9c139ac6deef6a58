// A running figure: ties the element's attributes and members to the engine's Figure, its picture and its panel.
import type { LessonEntry } from 'fogbow:lessons';
import { type Context, contextFor, create, finished, NoContext, sweep } from '../engine/contexts.ts';
import { createFigure, type Figure, loadEngine, openLesson } from '../engine/engine.ts';
import type { Language, Lesson, Problem, State, Step } from '../engine/records.ts';
import type { Script } from '../engine/script.ts';
import { adoptStyle } from './dom.ts';
import type { Frame } from './frame.ts';
import type { Images } from './images.ts';
import { linkTo } from './link.ts';
import { checkAttributes, namesOf, refusal, startingValues } from './names.ts';
import { connected, watchPage } from './page.ts';
import { Panel } from './panel.ts';
import { Picture } from './picture.ts';
import { NO_WEBGL, notLoaded, problem, unknownName } from './problems.ts';
import { Sources } from './sources.ts';
import type { BlobOptions, Diagnostic, Param, Probe, StepInfo, Value } from './types.ts';
import css from './view.css?text';

/** What the loader already has, handed over so that this module need not import it. */
export interface Loaders {
  lessons: Map<string, LessonEntry>;
  embedUrl: string;
  languageOf(element: Element): Language;
  authoring(): Promise<typeof import('../authoring/authored.ts')>;
}

/** A figure as it stood when a script asked for a picture or a probe. */
export interface Asked extends Pick<Sources, 'original' | 'running' | 'base'> {
  figure: Figure;
  lesson?: Lesson;
  aspect: number;
}

export async function createView(
  element: HTMLElement,
  frame: Frame,
  loaders: Loaders,
  binary: BufferSource,
  opened?: WebGL2RenderingContext | null,
): Promise<View> {
  await loadEngine(binary);
  if (opened) create(opened);
  watchPage();
  return new View(element, frame, loaders);
}

export class View {
  readonly figure: Figure = createFigure(this);
  readonly sources = new Sources(this);
  readonly picture: Picture;
  readonly panel: Panel;
  lesson?: Lesson;
  stepList: Step[] = [];
  state: State = this.figure.state();
  /** Told of every change: `frame` is true after a draw, and false for anything else. */
  readonly listeners = new Set<(frame: boolean) => void>();
  /** Takes back the last reset. */
  undoReset?: () => void;
  /** Problems by where they come from. The source's own are in `sources`. */
  #problems: Record<string, Problem[]> = {};
  #step = '';
  #images?: Images;
  #pending = new Set<Promise<unknown>>();
  #deferred?: (() => void)[];
  #loads = 0;
  // A highlighter rewrites the children and leaves the shader as it was.
  #children = new MutationObserver(() =>
    this.track(this.sources.childrenDiffer().then((differ) => differ && this.#load())),
  );

  constructor(
    readonly element: HTMLElement,
    readonly frame: Frame,
    readonly loaders: Loaders,
  ) {
    adoptStyle(frame.root, css);
    this.picture = new Picture(this.figure, frame.canvas, {
      drawn: (changed, context) => this.#drawn(changed, context),
      failed: (error) => this.#failed(error),
    });
    this.picture.paused =
      element.hasAttribute('paused') || matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.panel = new Panel(this);
    this.#children.observe(element, { childList: true, characterData: true, subtree: true });
    this.#load();
    if (element.isConnected) this.connect();
  }

  get language(): Language {
    return this.loaders.languageOf(this.element);
  }

  get loading(): boolean {
    return Boolean(this.#deferred);
  }

  get stepIsPending(): boolean {
    return this.#step !== this.lesson?.step;
  }

  get params(): Param[] {
    const { language } = this;
    return (this.lesson?.parameters ?? []).map(({ name, kind, label, min, max, unit, options }, i) => ({
      name,
      kind,
      label: label[language],
      value: this.state.values[i] as Value,
      ...(kind === 'number' && { min, max }),
      ...(unit && { unit }),
      ...(options && { options: [...options] }),
    }));
  }

  get steps(): StepInfo[] {
    return this.stepList.map(({ name, title }) => ({ name, title: title[this.language] }));
  }

  get diagnostics(): Diagnostic[] {
    const all = [this.sources.problems, ...Object.values(this.#problems)].flat();
    return all.map((each) => ({ ...each, message: each.message[this.language] }));
  }

  get link(): string {
    return linkTo(this);
  }

  asked(): Asked {
    const asked = { ...this.sources, lesson: this.lesson, aspect: this.frame.aspect };
    return Object.assign(asked, { figure: createFigure(asked, this.figure) });
  }

  async toBlob(options: BlobOptions, asked?: Asked): Promise<Blob> {
    return (await import('../export/export.ts')).exportBlob(this, options, asked);
  }

  async probe(u: number, v: number, asked?: Asked): Promise<Probe> {
    return (await import('../probe/probe.ts')).probe(this, u, v, asked);
  }

  connect(): void {
    connected.add(this);
    this.picture.surface.observe();
    // A live canvas may not survive a move.
    this.#update();
  }

  disconnect(): void {
    connected.delete(this);
    this.picture.surface.unobserve();
    this.picture.release();
    this.#images?.stop();
    sweep();
  }

  attributeChanged(name: string): void {
    const value = this.element.getAttribute(name);
    if (name === 'lesson' || name === 'src' || name === 'confirm') this.#load();
    else if (name === 'paused') this.pause(value !== null);
    else if (name === 'editable') this.panel.toggle('editor', value !== null);
    else if (name === 'time') this.seek(Number(value) || 0);
    else if (name === 'step') this.whenLoaded(() => this.goTo(value ?? ''));
    else this.whenLoaded(() => this.#applyAttributes(!/lang|alt|poster/.test(name)));
  }

  contextChanged(lost?: Context): void {
    if (lost) {
      this.picture.release(lost);
      this.sources.contextLost(lost);
    } else if (this.#problems.gpu?.length) this.sources.open();
  }

  /** Runs `act` now, or in its turn when the source has arrived. */
  whenLoaded(act: () => void): void {
    if (this.#deferred) this.#deferred.push(act);
    else act();
  }

  /** Has `whenLoaded` wait for a source. `arrived` runs before what waited, and later work takes over from earlier. */
  holdFor(work: Promise<void>, arrived?: () => void): void {
    const load = ++this.#loads;
    this.#deferred ??= [];
    const deferred = this.#deferred;
    this.track(
      work
        .catch((error) => this.#failed(error))
        .then(async () => {
          if (load !== this.#loads) return;
          this.#deferred = undefined;
          arrived?.();
          for (const act of deferred) this.whenLoaded(act);
          // It is near the screen, or a script asked: either way the first picture should not wait.
          if (arrived) await this.picture.flush();
        }),
    );
  }

  /** Makes `settled` wait for `work`. */
  track(work: Promise<unknown>): void {
    const tracked = work.catch((error) => this.#failed(error)).finally(() => this.#pending.delete(tracked));
    this.#pending.add(tracked);
  }

  async settled(): Promise<void> {
    // Drawing starts work of its own, and a lost context may call for one more round. An animation would never end.
    for (let round = 0; round < 3; round++) {
      while (this.loading) await Promise.all(this.#pending);
      await Promise.all(this.#pending);
      await this.#images?.settled();
      await this.picture.flush();
      if (!this.#pending.size) break;
    }
    this.panel.update();
  }

  report(origin: string, problems: Problem[]): void {
    if (!problems.length && !this.#problems[origin]?.length) return;
    this.#problems[origin] = problems;
    this.changed();
  }

  changed(): void {
    this.panel.update();
    for (const listener of this.listeners) listener(false);
  }

  get(name: string): Value {
    const value = this.state.values[namesOf(this.lesson?.parameters).indexOf(name)];
    if (value === undefined) throw new RangeError(refusal(this.lesson, name).message[this.language]);
    return value;
  }

  set(name: string, value: Value): Value {
    const [refused] = this.#try(name, value);
    if (refused) throw new RangeError(refused.message[this.language]);
    return this.get(name);
  }

  /** Like `set`, for a caller that is no longer there to catch. */
  request(name: string, value: Value): void {
    this.report(`set ${name}`, this.#try(name, value));
  }

  #try(name: string, value: Value): Problem[] {
    return this.change((figure) => figure.set(String(name), String(value)))
      ? []
      : [refusal(this.lesson, name, value)];
  }

  /** Lets `act` change the figure's values, then shows and announces what differs. */
  change<T>(act: (figure: Figure) => T): T {
    const before = this.state.values;
    const result = act(this.figure);
    this.state = this.figure.state();
    const { values } = this.state;
    const differing =
      this.lesson?.parameters.flatMap(({ name }, i) =>
        values[i] === before[i] ? [] : { name, value: values[i] },
      ) ?? [];
    if (differing.length) {
      this.undoReset = undefined;
      this.#update();
    }
    for (const detail of differing) this.announce('fogbow-change', detail);
    return result;
  }

  announce(type: string, detail: unknown): void {
    this.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  goTo(step: string): void {
    const steps = namesOf(this.stepList);
    const known = !step || !this.lesson || steps.includes(step);
    this.#problems.step = known ? [] : [unknownName(step, steps)];
    if (known) this.#step = step;
    this.sources.open();
  }

  pause(paused: boolean): void {
    this.picture.paused = paused;
    this.picture.invalidate();
    this.changed();
  }

  seek(seconds: number): void {
    this.figure.setTime(Number.isFinite(seconds) ? seconds : 0);
    this.picture.invalidate();
  }

  reset(): void {
    const { edited } = this.sources;
    if (edited === undefined && !this.state.changes.length) return;
    const before = this.asked();
    const undo = (): void => {
      this.change((figure) => figure.takeChanges(before.figure));
      if (edited !== undefined) this.sources.edit(edited, true);
      this.undoReset = undefined;
      this.changed();
    };
    this.change((figure) => figure.forgetChanges());
    this.sources.revert();
    this.undoReset = undo;
    this.changed();
  }

  /** Opens `script` at the current step. If that fails, the picture stays as it is. */
  show(script: Script): Problem[] {
    const { diagnostics, lesson, steps = [] } = script.parse(this.#step);
    if (!lesson) return diagnostics;
    try {
      const context = contextFor(this.picture);
      const log = openLesson(this.figure, context.stage, lesson, !script.readLog);
      if (log !== undefined && context.gl.isContextLost()) return this.show(script);
      if (log !== undefined) return [...(script.readLog?.(log) ?? [problem(log, log)]), ...diagnostics];
    } catch (error) {
      this.#failed(error);
      return diagnostics;
    }
    this.lesson = this.picture.lesson = lesson;
    this.stepList = steps;
    this.#applyAttributes(false);
    return diagnostics;
  }

  /** Returns to a source that is known to draw, or to none, and stops the clock. */
  fallBack(script?: Script): void {
    this.lesson = this.picture.lesson = undefined;
    if (script) this.track(Promise.resolve().then(() => this.show(script)));
    this.pause(true);
  }

  #load(): void {
    const { element, figure } = this;
    this.#step = element.getAttribute('step') ?? '';
    this.#problems = {};
    this.undoReset = undefined;
    figure.forgetChanges();
    this.seek(Number(element.getAttribute('time')));
    this.holdFor(this.sources.load(), () => {
      if (this.#step && this.lesson && this.stepIsPending) this.goTo(this.#step);
      this.#applyAttributes(true);
      if (element.hasAttribute('editable')) this.panel.toggle('editor', true);
    });
  }

  /** A step that the reader moves to may have other ranges, which is no mistake of the page's: so `check` once. */
  #applyAttributes(check: boolean): void {
    const { element, figure, lesson } = this;
    figure.startFrom(startingValues(element).flat());
    if (check && lesson) {
      this.#problems.attributes = checkAttributes(element, figure, lesson, this.stepList);
      const aspect = `aspect=${element.getAttribute('aspect')}`;
      if (!this.frame.aspect)
        this.#problems.attributes.push(unknownName(aspect, ['16/9', '4/3', '1', '0.1 … 20']));
    }
    this.state = figure.state();
    this.#update();
  }

  #update(): void {
    const { lesson } = this;
    if (lesson && this.#images) this.#images.supply(lesson, this.sources.base);
    else if (lesson?.samplers.some(({ url, table }) => url || table)) {
      this.picture.unready = true;
      this.track(
        import('./images.ts').then(({ imagesFor }) => {
          this.#images ??= imagesFor(this);
          this.#update();
        }),
      );
    }
    this.picture.invalidate();
    this.changed();
  }

  #drawn(changed: boolean, context: Context): void {
    this.report('gpu', []);
    if (changed) this.track(this.sources.watch(context, finished));
    if (changed || this.lesson?.readsTime) this.panel.aids.read();
    for (const listener of this.listeners) listener(true);
  }

  #failed(error: unknown): void {
    if (error instanceof NoContext) this.report('gpu', [NO_WEBGL]);
    else this.report('files', [notLoaded(error)]);
  }
}

// A running figure: gives a session its page, and keeps the picture and its fittings up to date with it.

import { Assets } from '../assets/assets.ts';
import type { Given } from '../base/files.ts';
import { once } from '../base/load.ts';
import { type Problem, problemOf } from '../base/problem.ts';
import { aspectOf, DEFAULT_ASPECT, isOn, languageOf } from '../element/attributes.ts';
import { compile, loadReader } from '../element/compiler.ts';
import { type Frame, shapeFrame } from '../element/frame.ts';
import type { BlobOptions, Diagnostic, Param, StepInfo, Value, VertexOptions } from '../element/types.ts';
import { type Context, create, finished, sweep } from '../engine/contexts.ts';
import { loadEngine } from '../engine/engine.ts';
import { createFigure, type Figure } from '../engine/figure.ts';
import { openLesson, prepareLesson } from '../engine/lessons.ts';
import type { Host } from '../panel/host.ts';
import { Picture } from '../picture/picture.ts';
import { Snapshot } from '../picture/snapshot.ts';
import { refusal, unknownName } from '../session/names.ts';
import type { Queue, Turn } from '../session/queue.ts';
import { Session, type Start } from '../session/session.ts';
import type { Change } from '../session/values.ts';
import { savedKeys } from '../store/storage.ts';
import { type Words, wordsFor } from '../words/words.ts';
import { Errands } from './errands.ts';
import { findSource } from './finder.ts';
import type { Fittings } from './fittings.ts';
import { type Resident, residents, watchPage } from './page.ts';

export { readAhead } from './finder.ts';

export type Look = 'probe' | 'trace' | 'traceVertex';

/** What the element hands over. */
export interface Shell {
  element: HTMLElement;
  frame: Frame;
  queue: Queue<View>;
  begin: Start;
  files(): Given;
}

export async function prepare(binary: BufferSource, opened?: WebGL2RenderingContext | null): Promise<void> {
  await loadEngine(binary);
  if (opened) create(opened);
  watchPage();
}

let Loaded: typeof Fittings | undefined;

const importFittings = once(async () => {
  const module = await import('./fittings.ts');
  module.watchPage();
  Loaded = module.Fittings;
});

export const loadFittings = (element: Element): Promise<unknown> =>
  Promise.all([importFittings(), wordsFor(languageOf(element)).load('figure')]);

/** A picture goes ahead of fittings that are still on their way, unless they may choose another: a pass, or the reader's work. */
export const canStartBare = (element: Element): boolean =>
  !Loaded && !element.hasAttribute('pass') && !savedKeys().length;

export class View implements Host, Resident {
  readonly element: HTMLElement;
  readonly frame: Frame;
  readonly session: Session;
  readonly picture: Picture;
  #shell: Shell;
  #fittings?: Fittings;
  #assets: Assets;
  #errands = new Errands((origin, problems) => this.session.report(origin, problems));
  #children = new MutationObserver(() => this.#rereadChildren());
  /** Those that the page has yet to hear of. */
  #changes: Change[] = [];

  constructor(shell: Shell) {
    const { element, frame } = shell;
    [this.#shell, this.element, this.frame] = [shell, element, frame];
    const figure = createFigure(this);
    this.session = new Session(figure, {
      attribute: (name) => element.getAttribute(name),
      isOn: (flag) => isOn(element, flag),
      find: (consent) => findSource(element, shell.files(), consent),
      files: async (base = document.baseURI) => new (await loadReader()).Files(base, shell.files()),
      compile,
      prepare: (lesson) => prepareLesson(figure, lesson),
      open: (lesson, script) => openLesson(figure, lesson, script),
      changed: (redraw, values) => this.#changed(redraw, values),
    });
    this.session.paused = isOn(element, 'paused') || matchMedia('(prefers-reduced-motion)').matches;
    const showProgress = (progress: number): void => this.#fittings?.showProgress(progress);
    this.picture = new Picture(figure, frame.canvas, {
      drawn: (changed, context) => this.#drawn(changed, context),
      troubled: (problems) => this.session.report('gpu', problems),
      replaying: showProgress,
    });
    this.#assets = new Assets(figure, (progress, blank, problems) => {
      showProgress(progress);
      this.picture.unready = blank;
      this.picture.invalidate();
      this.session.report('files', problems);
    });
    this.#children.observe(element, { childList: true, characterData: true, subtree: true });
  }

  start(): void {
    const { queue } = this.#shell;
    if (this.element.isConnected) this.connect();
    // It is near the screen, or a script asked: either way the first picture should not wait.
    queue.push({ run: () => this.errand('picture', () => this.picture.flush()) });
    queue.open(this, () => this.#fittings?.tellSoon());
  }

  /** Once `loadFittings` has resolved, before or after `start`. */
  fit(): void {
    if (!Loaded || this.#fittings) return;
    const { queue } = this.#shell;
    this.#fittings = new Loaded(this, queue, () => this.#changed(false));
    this.session.keepWith(this.#fittings.keeper);
    if (this.element.isConnected) this.#fittings.connect();
    queue.push({ run: (view, turn) => view.attributeChanged(turn, 'editable') });
    // For the bar that shows their progress.
    this.#assets.supply(this.session.lesson, this.session.files);
    this.#changed(false);
  }

  get words(): Words {
    return wordsFor(languageOf(this.element));
  }

  get problems(): Problem[] {
    const { element, session } = this;
    if (aspectOf(element)) return session.problems;
    const choices = ['16/9', '4/3', '1', '0.1 … 20'];
    return [...session.problems, unknownName(`aspect=${element.getAttribute('aspect')}`, choices)];
  }

  get diagnostics(): Diagnostic[] {
    return this.problems.map((each) => this.words.tell(each));
  }

  get params(): Param[] {
    const { words, session } = this;
    return (session.lesson?.parameters ?? []).map(({ name, kind, label, min, max, unit, options }, i) => ({
      name,
      kind,
      label: words.pick(label),
      value: session.values.state.values[i] as Value,
      ...(kind === 'number' && { min, max }),
      ...(unit && { unit }),
      ...(options && { options: [...options] }),
    }));
  }

  get steps(): StepInfo[] {
    return this.session.steps.map(({ name, title }) => ({ name, title: this.words.pick(title) }));
  }

  get link(): string {
    return this.#fittings?.link ?? '';
  }

  get(name: string): Value {
    return this.session.values.get(name) ?? this.#refuse(name);
  }

  set(name: string, value: Value): Value {
    return this.session.values.set(name, value) ? this.get(name) : this.#refuse(name, value);
  }

  #refuse(name: string, value?: Value): never {
    throw new RangeError(this.words.tell(refusal(this.session.lesson, name, value)).message);
  }

  snapshot(): Snapshot | undefined {
    const { figure, lesson, running, files } = this.session;
    if (!lesson || !running) return undefined;
    const aspect = aspectOf(this.element) || DEFAULT_ASPECT;
    return new Snapshot({ figure, lesson, script: running, files, aspect }, this.#assets.complete);
  }

  async toBlob(snapshot: Snapshot, options: BlobOptions): Promise<Blob> {
    return (await this.#withWords(import('../export/export.ts'))).exportBlob(snapshot, options, this.words);
  }

  async look(snapshot: Snapshot, how: Look, at: number[], options: VertexOptions): Promise<unknown> {
    return (await this.#withWords(import('../probe/probe.ts')))[how](this, snapshot, at, options);
  }

  async #withWords<T>(module: Promise<T>): Promise<T> {
    const [loaded] = await Promise.all([module, this.words.load('rest')]).catch((error: unknown) => {
      throw new Error(this.words.tell(problemOf(error)).message);
    });
    return loaded;
  }

  command(run: (session: Session, turn: Turn) => void | Promise<void>): void {
    const { loads } = this.session;
    this.#shell.queue.push({
      run: ({ session }, turn) => (session.loads === loads ? run(session, turn) : undefined),
    });
  }

  type(text: string): void {
    const { loads } = this.session;
    this.#shell.queue.push({
      key: '.source',
      value: text,
      run: ({ session }, turn) =>
        session.loads === loads ? session.edit(turn, text, 'reader', true) : undefined,
      replaces: ({ key }) => key === '.source',
    });
  }

  change(act: (figure: Figure) => unknown): void {
    this.session.values.change(act);
    this.session.save();
  }

  errand(origin: string, work: () => Promise<unknown>): void {
    this.#errands.run(origin, work);
  }

  retry(): void {
    this.#errands.retry();
    this.#assets.forgetFailures();
    this.#assets.supply(this.session.lesson, this.session.files);
    this.command((session, turn) => session.resume(turn));
  }

  attributeChanged(turn: Turn, name: string): void | Promise<void> {
    const { element, session } = this;
    if (name === 'editable') this.#fittings?.panel.drawer.toggle('editor', isOn(element, name));
    else if (name === 'pointer') session.point();
    else if (name !== 'files') session.readAttributes();
    else return session.useFiles(turn);
  }

  /** Before each command, since an observer would report a change to the children only after it. */
  noticeChildren(): void {
    if (this.#children.takeRecords().length) this.#rereadChildren();
  }

  #rereadChildren(): void {
    const { element, session } = this;
    shapeFrame(element, this.frame);
    if (element.matches('[lesson],[src]')) return;
    this.#shell.queue.push({
      run: async (_, turn) => {
        const reader = await turn.wait(() => loadReader().catch(() => undefined));
        const differ = reader?.childrenDiffer(element, session.original?.text) ?? true;
        if (differ) await session.load(turn, this.#shell.begin);
      },
    });
  }

  async settled(): Promise<void> {
    const { queue } = this.#shell;
    // Drawing starts work of its own, and a lost context may call for one more round. An animation would never end.
    for (let round = 0; round < 4; round++) {
      this.noticeChildren();
      while (queue.busy) await new Promise<void>((resolve) => queue.push({ run: () => resolve() }));
      await this.#errands.settled();
      await this.#assets.settled();
      await this.picture.flush();
      await this.#fittings?.settled();
      if (!this.#errands.busy && !queue.busy) break;
    }
  }

  connect(): void {
    residents.add(this);
    this.picture.surface.observe();
    this.#fittings?.connect();
    // A live canvas may not survive a move.
    this.#changed(true);
  }

  /** Lets go of all that the page could reach the figure by, so that it can be collected. */
  disconnect(): void {
    residents.delete(this);
    this.#fittings?.disconnect();
    this.picture.surface.unobserve();
    this.picture.release();
    this.#assets.stop();
    sweep();
  }

  measure(): void {
    this.picture.surface.measure();
  }

  refresh(): void {
    this.picture.schedule();
    this.#changed(false);
  }

  contextChanged(lost?: Context): void {
    if (lost) this.picture.release(lost);
    else this.picture.invalidate();
    const reopens = lost
      ? this.session.contextLost(lost)
      : this.problems.some(({ phrase }) => phrase === 'no-webgl');
    // Later, because a context may be found lost in the middle of a draw.
    if (reopens) this.errand('context', () => Promise.resolve().then(() => this.retry()));
  }

  #changed(redraw: boolean, values: Change[] = []): void {
    const { session, picture } = this;
    picture.show(session.lesson, session.paused);
    if (redraw) {
      this.#assets.supply(session.lesson, session.files);
      picture.invalidate();
    }
    if (session.files?.unpacked) this.errand('copies', async () => session.files?.pack());
    this.#changes.push(...values);
    this.#fittings?.update(this.#changes.splice(0));
  }

  #drawn(changed: boolean, context: Context): void {
    const { session } = this;
    if (changed)
      this.errand('watchdog', () =>
        session.watchdog.watch(
          session.running,
          context,
          () => finished(context),
          !this.element.hasAttribute('lesson'),
        ),
      );
    this.#fittings?.drawn(changed);
  }
}

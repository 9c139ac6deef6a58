// A running figure: gives a session its page, and keeps the picture and the panel up to date with it.

import { Assets } from '../assets/assets.ts';
import type { Given } from '../base/files.ts';
import { type Problem, problemOf } from '../base/problem.ts';
import { aspectOf, DEFAULT_ASPECT, isOn, languageOf } from '../element/attributes.ts';
import { compile, loadReader } from '../element/compiler.ts';
import { figures } from '../element/figures.ts';
import { type Frame, shapeFrame } from '../element/frame.ts';
import type { BlobOptions, Diagnostic, Param, StepInfo, Value, VertexOptions } from '../element/types.ts';
import { type Context, create, finished, sweep } from '../engine/contexts.ts';
import { loadEngine } from '../engine/engine.ts';
import { createFigure, type Figure } from '../engine/figure.ts';
import { openLesson, prepareLesson } from '../engine/lessons.ts';
import type { Host } from '../panel/host.ts';
import type { Panel } from '../panel/panel.ts';
import { Picture } from '../picture/picture.ts';
import { createProgress } from '../picture/progress.ts';
import { Snapshot } from '../picture/snapshot.ts';
import type { Extras } from '../prose/extras.ts';
import { refusal, unknownName } from '../session/names.ts';
import type { Queue, Turn } from '../session/queue.ts';
import { Session, type Start } from '../session/session.ts';
import type { Change } from '../session/values.ts';
import { linkTo } from '../share/link.ts';
import { Keeper } from '../store/keeper.ts';
import { type Words, wordsFor } from '../words/words.ts';
import { Errands } from './errands.ts';
import { findSource, pageParsed } from './finder.ts';
import { type Resident, residents, watchPage } from './page.ts';
import { announce, Reporter } from './reporter.ts';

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

export async function loadPanel(element: Element): Promise<typeof Panel> {
  const words = wordsFor(languageOf(element));
  const [module] = await Promise.all([import('../panel/panel.ts'), words.load('figure')]);
  return module.Panel;
}

export class View implements Host, Resident {
  readonly element: HTMLElement;
  readonly frame: Frame;
  readonly session: Session;
  readonly picture: Picture;
  #shell: Shell;
  /** It arrives just after the picture. */
  #panel?: Panel;
  #assets: Assets;
  #reporter: Reporter;
  #errands = new Errands((origin, problems) => this.session.report(origin, problems));
  #children = new MutationObserver(() => this.#rereadChildren());
  /** Null while they load. */
  #extras?: Extras | null;
  #askedWords = '';
  #telling = false;

  constructor(shell: Shell) {
    const { element, frame } = shell;
    [this.#shell, this.element, this.frame] = [shell, element, frame];
    const figure = createFigure(this);
    const keeper = new Keeper({
      element,
      figures: () => [...figures.keys()],
      ready: pageParsed,
      changed: () => this.#changed(false),
    });
    this.session = new Session(figure, keeper, {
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
    const showProgress = createProgress(frame.overlay, () => this.words.say('computing'));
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
    this.#reporter = new Reporter(element, () => this.retry());
    this.#children.observe(element, { childList: true, characterData: true, subtree: true });
  }

  start(): void {
    const { queue } = this.#shell;
    if (this.element.isConnected) this.connect();
    // It is near the screen, or a script asked: either way the first picture should not wait.
    queue.push({ run: () => this.errand('picture', () => this.picture.flush()) });
    queue.open(this, () => this.#tellSoon());
  }

  addPanel(Kind: typeof Panel): void {
    this.#panel = new Kind(this, () => this.#changed(false));
    if (this.element.isConnected) this.#panel.drawer.resume();
    this.#shell.queue.push({ run: (view, turn) => view.attributeChanged(turn, 'editable') });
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
    return linkTo(this);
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
    if (name === 'editable') this.#panel?.drawer.toggle('editor', isOn(element, name));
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
      await this.#extras?.settled();
      if (!this.#errands.busy && !queue.busy) break;
    }
  }

  connect(): void {
    residents.add(this);
    this.session.keeper.present(true);
    this.picture.surface.observe();
    this.#panel?.drawer.resume();
    // A live canvas may not survive a move.
    this.#changed(true);
  }

  /** Lets go of all that the page could reach the figure by, so that it can be collected. */
  disconnect(): void {
    residents.delete(this);
    this.session.keeper.present(false);
    this.#reporter.retrier.stop();
    this.#panel?.drawer.suspend();
    this.picture.surface.unobserve();
    this.picture.release();
    this.#assets.stop();
    this.#extras?.update();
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
    if (this.#panel) this.#fetchWords();
    this.#panel?.update();
    this.#tellSoon();
    for (const detail of values) announce(this.element, 'fogbow-change', detail);
    this.#updateProse();
  }

  #updateProse(): void {
    this.#extras?.update();
    // For <fogbow-value>.
    this.element.dispatchEvent(new Event('fogbow-update'));
    if (this.#extras !== undefined || !this.element.matches('[sync],[compare],[listing]')) return;
    this.#extras = null;
    this.errand('prose', async () => {
      this.#extras = new (await import('../prose/extras.ts')).Extras(this);
    });
  }

  #drawn(changed: boolean, context: Context): void {
    const { session } = this;
    if (changed)
      this.errand('watchdog', () =>
        session.watchdog.watch(
          session.running,
          context,
          () => finished(context),
          Boolean(session.original?.files),
        ),
      );
    this.#panel?.drawn(changed);
    this.#extras?.drawn();
  }

  /** Most of a catalogue is fetched only when there is something to say with it. */
  #fetchWords(): void {
    const { words } = this;
    const needsRest =
      this.#panel?.drawer.isOpen() || this.problems.some(({ phrase }) => !words.knows(phrase));
    const part = words.has('figure') && needsRest ? 'rest' : 'figure';
    if (words.has(part) || this.#askedWords === words.language + part) return;
    this.#askedWords = words.language + part;
    this.errand('words', () => words.load(part).then(() => this.#changed(false)));
  }

  /** A script that sets two attributes may pass through a mistake on the way. */
  #tellSoon(): void {
    if (this.#telling) return;
    this.#telling = true;
    queueMicrotask(() => {
      this.#telling = false;
      const { words, problems, session } = this;
      const sayable = problems.filter(({ phrase }) => words.knows(phrase));
      if (!this.#shell.queue.busy) this.#reporter.tell(sayable, words, session.edited !== undefined);
    });
  }
}

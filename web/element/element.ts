// <fogbow-figure>. This is all that a page loads until a figure comes near the screen: it keeps the figure's place,
// turns each attribute and member into a command, and fetches what runs them.
import type { Given } from '../base/files.ts';
import { Retrier } from '../base/load.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import { type Command, Queue } from '../session/queue.ts';
import type { Start } from '../session/session.ts';
import type { Look, View } from '../view/view.ts';
import { isOn } from './attributes.ts';
import { loadFittings, loadView, showFailure } from './boot.ts';
import { join, leave } from './figures.ts';
import { createFrame, type Frame, reserveSpace, shapeFrame } from './frame.ts';
import type {
  BlobOptions,
  Diagnostic,
  Param,
  Probe,
  StepInfo,
  Trace,
  TraceOptions,
  Value,
  VertexOptions,
} from './types.ts';

// Site generators import this module in Node, which has no elements.
const Base = globalThis.HTMLElement ?? Object;

/** Properties that stand for the attribute of their name. */
const TEXTS = [
  'lesson',
  'src',
  'base',
  'values',
  'controls',
  'aspect',
  'poster',
  'alt',
  'pointer',
  'pass',
  'draft',
  'sync',
  'compare',
  'listing',
];
const FLAGS = ['editable', 'confirm'];
const SETTABLE = [...TEXTS, ...FLAGS, 'files', 'steps', 'step', 'paused', 'time', 'source'];
/** A change to one of these makes it another figure. */
const IDENTITY = ['lesson', 'src', 'confirm', 'draft', 'id'];

/** What frameworks assign when a template stops giving a property. Vue has '' for one that holds text. */
type Unset = null | undefined;

export class FogbowFigure extends Base {
  static observedAttributes = [...SETTABLE.filter((name) => name !== 'source'), 'lang', 'id'];

  declare lesson: string | Unset;
  declare src: string | Unset;
  declare base: string | Unset;
  declare values: string | Unset;
  declare controls: string | Unset;
  declare aspect: string | Unset;
  declare poster: string | Unset;
  declare alt: string | Unset;
  declare pass: string | Unset;
  declare pointer: string | Unset;
  declare draft: string | Unset;
  declare sync: string | Unset;
  declare compare: string | Unset;
  declare listing: string | Unset;
  declare editable: boolean;
  declare confirm: boolean;

  #madeFrame?: Frame;
  #queue = new Queue<View>();
  #view?: View;
  #starting?: Promise<void>;
  #retrier = new Retrier(() => this.#start());
  #failure: Diagnostic[] = [];
  #begin: Start = { step: '', time: 0 };
  #files?: Given;
  /** Until then, attributes only describe how the figure begins. */
  #attached = false;

  constructor() {
    super();
    this.#reload();
  }

  connectedCallback(): void {
    // A property set before the element was defined hides the accessor of the same name.
    for (const key of Object.keys(this).filter((each) => SETTABLE.includes(each))) {
      const value: unknown = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
    this.#attached = true;
    this.#view?.connect();
    join(
      this,
      () => this.#shape(),
      () => this.#start(),
    );
  }

  disconnectedCallback(): void {
    leave(this);
    this.#retrier.stop();
    // A move in the page is a removal and an insertion, and should cost nothing.
    queueMicrotask(() => this.isConnected || this.#view?.disconnect());
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === 'step') this.#goTo(value ?? '', false);
    else if (name === 'time') this.#seek(Number(value) || 0);
    if (before === value || !this.#attached) return;
    this.#shape();
    if (IDENTITY.includes(name) && (name !== 'id' || before)) this.#reload();
    else if (name === 'paused') this.#pause(isOn(this, name));
    else this.#push({ run: (view, turn) => view.attributeChanged(turn, name) });
  }

  get #frame(): Frame {
    this.#madeFrame ??= createFrame(this);
    return this.#madeFrame;
  }

  #shape(): void {
    shapeFrame(this, this.#frame);
    if (!this.#view) reserveSpace(this, this.#frame);
  }

  #push(command: Command<View>): void {
    this.#view?.noticeChildren();
    this.#queue.push(command);
  }

  #reload(): void {
    this.#push({ run: (view, turn) => view.session.load(turn, this.#begin), replaces: () => true });
  }

  #goTo(step: string, isLoose: boolean): void {
    Object.assign(this.#begin, { step, isLoose });
    if (this.#attached) this.#push({ key: '.step', value: step, run: (view) => view.session.goTo(step) });
  }

  #seek(seconds: number): void {
    const time = Number.isFinite(seconds) ? seconds : 0;
    this.#begin.time = time;
    if (this.#attached) this.#push({ key: '.time', value: time, run: (view) => view.session.seek(time) });
  }

  #pause(paused: boolean): void {
    this.#push({ key: '.paused', value: paused, run: (view) => view.session.pause(paused) });
  }

  #pending<T>(key: string): T | undefined {
    return this.#queue.pending(key)?.value as T | undefined;
  }

  #start(): Promise<void> {
    // A script in the head meets the element before its children.
    if (!this.#starting) this.#shape();
    this.#starting ??= this.#load().catch((error: unknown) => {
      this.#starting = undefined;
      this.#failure = showFailure(this, this.#frame, error, this.#retrier, this.#failure);
    });
    return this.#starting;
  }

  async #createView(fittings: Promise<unknown>): Promise<View> {
    const [frame, queue, begin] = [this.#frame, this.#queue, this.#begin];
    const [Kind, isBare] = await loadView(this, frame, fittings);
    // An earlier try may have come this far after its fittings had failed.
    if (this.#view) return this.#view;
    this.#view = new Kind({ element: this, frame, queue, begin, files: () => this.files });
    if (!isBare) this.#view.fit();
    this.#view.start();
    return this.#view;
  }

  async #load(): Promise<void> {
    const fittings = loadFittings(this);
    const [view] = await Promise.all([this.#view ?? this.#createView(fittings), fittings]);
    this.#retrier.stop(true);
    this.#failure = [];
    view.fit();
  }

  /** The figure as it stands after the commands that came before this call. */
  async #capture(): Promise<[View, Snapshot]> {
    let wanted = true;
    let snapshot: Snapshot | undefined;
    this.#push({
      observes: true,
      run(view) {
        if (wanted) snapshot = view.snapshot();
      },
    });
    await this.settled();
    wanted = false;
    if (this.#view && snapshot) return [this.#view, snapshot];
    throw new Error(this.diagnostics[0]?.message ?? this.#view?.words.say('not-running'));
  }

  /** Resolves once the picture shows every change so far at final quality, or the figure has failed. */
  async settled(): Promise<void> {
    await this.#start();
    await this.#view?.settled();
  }

  get params(): Param[] {
    return this.#view?.params ?? [];
  }

  get steps(): StepInfo[] {
    return this.#view?.steps ?? [];
  }

  /** Vue and React assign a template's attribute to the member of the same name. */
  set steps(offered: string | Unset) {
    reflect(this, 'steps', offered);
  }

  get step(): string {
    return this.#pending<string>('.step') || (this.#view?.session.lesson?.step ?? this.#begin.step);
  }

  set step(name: string | Unset) {
    // The attribute also hides the row of steps, so a script that moves an attached figure does not add it.
    if (!this.isConnected || this.hasAttribute('step')) reflect(this, 'step', name || null);
    this.#goTo(String(name ?? ''), this.isConnected);
  }

  get paused(): boolean {
    return this.#pending('.paused') ?? this.#view?.session.paused ?? isOn(this, 'paused');
  }

  set paused(paused: boolean | Unset) {
    reflectFlag(this, 'paused', paused);
    this.#pause(isOn(this, 'paused') || (paused !== false && matchMedia('(prefers-reduced-motion)').matches));
  }

  /** In seconds. */
  get time(): number {
    return this.#pending('.time') ?? this.#view?.session.figure.time() ?? this.#begin.time;
  }

  set time(seconds: number | Unset) {
    const time = Number(seconds ?? 0);
    if (!Number.isFinite(time)) throw new RangeError(`time = ${seconds}`);
    this.#seek(time);
  }

  /** The GLSL text. Setting it is an edit. */
  get source(): string {
    return this.#pending('.source') ?? this.#view?.session.listing ?? '';
  }

  set source(text: string | Unset) {
    const value = String(text ?? '') || undefined;
    this.#push({
      key: '.source',
      value,
      run: (view, turn) => view.session.edit(turn, value, 'script'),
      replaces: ({ key }) => key === '.source',
    });
  }

  /** Stand in for the files that the shader names. */
  get files(): Given {
    return this.#files ?? Object.fromEntries(new URLSearchParams(this.getAttribute('files') ?? ''));
  }

  set files(files: Given | string | Unset) {
    this.#files = files && typeof files === 'object' ? { ...files } : undefined;
    if (!this.#files) reflect(this, 'files', files);
    if (this.#attached) this.#push({ run: (view, turn) => view.attributeChanged(turn, 'files') });
  }

  get diagnostics(): Diagnostic[] {
    return [...this.#failure, ...(this.#view?.diagnostics ?? [])];
  }

  /** An absolute `embed.html` URL that reproduces the figure as it is now. */
  get link(): string {
    return this.#view?.link ?? '';
  }

  get(name: string): Value | undefined {
    if (!this.#queue.busy) return this.#view?.get(name);
    return this.#pending(name) ?? this.#view?.session.values.get(name);
  }

  /** Clamps, and returns what it accepted. Until the figure or a new source has loaded, it only remembers the request. */
  set(name: string, value: Value): Value {
    this.#view?.noticeChildren();
    if (this.#view?.session.lesson && !this.#queue.busy) return this.#view.set(name, value);
    if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(`${name} = ${value}`);
    this.#push({ key: name, value, run: (view) => view.session.request(name, value) });
    return value;
  }

  /** Back to the author's values and source. */
  reset(): void {
    this.#push({ run: (view) => view.session.values.reset() });
    if (this.#queue.busy || this.#view?.session.edited !== undefined) this.source = undefined;
  }

  /** The picture alone, drawn at the size asked for. */
  async toBlob({ ...options }: BlobOptions = {}): Promise<Blob> {
    const [view, snapshot] = await this.#capture();
    return view.toBlob(snapshot, options);
  }

  /** What the shader computes for the fragment at `u`, `v`, from 0 to 1 from the bottom left. */
  probe(u: number, v: number, options?: TraceOptions): Promise<Probe> {
    return this.#look('probe', [u, v], options);
  }

  /** Every value that the fragment at `u`, `v` sets, in order. */
  trace(u: number, v: number, options?: TraceOptions): Promise<Trace> {
    return this.#look('trace', [u, v], options);
  }

  /** The same for the vertex with that gl_VertexID. */
  traceVertex(index: number, options?: VertexOptions): Promise<Trace> {
    return this.#look('traceVertex', [index], options);
  }

  async #look<T>(how: Look, at: number[], { ...options }: VertexOptions = {}): Promise<T> {
    const [view, snapshot] = await this.#capture();
    return view.look(snapshot, how, at, options) as Promise<T>;
  }
}

function reflect(element: Element, name: string, value: unknown): void {
  if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** A template's bare attribute arrives as ''. */
function reflectFlag(element: Element, name: string, value: unknown): void {
  reflect(element, name, value === '' || (value && value !== 'false') ? '' : null);
}

for (const name of [...TEXTS, ...FLAGS]) {
  const isFlag = FLAGS.includes(name);
  Object.defineProperty(FogbowFigure.prototype, name, {
    get(this: Element) {
      return isFlag ? isOn(this, name) : this.getAttribute(name);
    },
    set(this: Element, value: unknown) {
      (isFlag ? reflectFlag : reflect)(this, name, value);
    },
  });
}

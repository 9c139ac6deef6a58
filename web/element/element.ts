// <fogbow-figure>. This is all that a page loads until a figure comes near the screen: it keeps the figure's place,
// then fetches everything that draws it at once, and hands each member on to the View.
import { lessons } from 'fogbow:lessons';
import { embedUrl } from 'fogbow:location';
import engineBytes from '#wasm/engine?bytes';
import { openContext } from '../engine/webgl.ts';
import { createFrame, type Frame, languageOf, reserveSpace, shapeFrame } from './frame.ts';
import type { BlobOptions, Diagnostic, Param, Probe, StepInfo, Value } from './types.ts';
import type { Asked, View } from './view.ts';

// Site generators import this module in Node, which has no elements.
const Base = globalThis.HTMLElement ?? Object;

const SETTABLE = ['step', 'paused', 'time', 'source'] as const;

let approach: IntersectionObserver | undefined;
let binary: Promise<BufferSource> | undefined;

export class FogbowFigure extends Base {
  static observedAttributes =
    'lesson src step values controls steps aspect lang paused editable poster alt time confirm'.split(' ');

  #frame: Frame = createFrame(this);
  #view?: View;
  #started?: Promise<void>;
  #failure: Diagnostic[] = [];
  /** What scripts have asked for and the view has yet to do, in order: it waits for itself or for a source. */
  #early = new Set<{ key: string; value: Value; apply: (view: View) => void }>();

  connectedCallback(): void {
    // A property set before the element was defined hides the accessor of the same name.
    for (const key of SETTABLE.filter((each) => Object.hasOwn(this, each))) {
      const value = this[key];
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
    if (this.#view) {
      this.#view.connect();
      return;
    }
    // An observer reports only after the page's first paint. Asking is a layout, so only the first figure does.
    const first = approach ? undefined : this.getBoundingClientRect();
    if (first?.width && first.top < innerHeight && first.bottom > 0) queueMicrotask(() => this.#start());
    reserveSpace(this, this.#frame);
    approach ??= new IntersectionObserver(
      (entries) => {
        for (const { isIntersecting, target } of entries)
          if (isIntersecting) (target as FogbowFigure).#start();
      },
      { rootMargin: '60%' },
    );
    approach.observe(this);
  }

  disconnectedCallback(): void {
    approach?.unobserve(this);
    // A move in the page is a removal and an insertion, and should cost nothing.
    queueMicrotask(() => this.isConnected || this.#view?.disconnect());
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (before === value) return;
    shapeFrame(this, this.#frame);
    if (this.#view) this.#view.attributeChanged(name);
    else if (this.isConnected) reserveSpace(this, this.#frame);
  }

  #start(): Promise<void> {
    approach?.unobserve(this);
    this.#started ??= this.#load().catch((error: unknown) => {
      binary = undefined;
      const lead = languageOf(this) === 'zh' ? '无法加载交互图：' : 'The live figure could not be loaded: ';
      const detail: Diagnostic = { severity: 'error', line: 0, message: lead + error };
      this.#failure = [detail];
      this.#frame.message.textContent = detail.message;
      this.dispatchEvent(new CustomEvent('fogbow-error', { detail, bubbles: true, composed: true }));
    });
    return this.#started;
  }

  async #load(): Promise<void> {
    const loaders = {
      lessons,
      embedUrl,
      languageOf,
      authoring: () => import('../authoring/authored.ts'),
    };
    // Asked for now, so that it travels beside the rest. The view asks again, and reports a failure.
    const lesson = this.getAttribute('lesson');
    (lesson === null ? loaders.authoring() : lessons.get(lesson)?.load())?.catch(() => {});
    // The first context takes as long as a download, so it is opened while they are under way.
    const opened = binary ? undefined : new Promise((resolve) => setTimeout(resolve)).then(openContext);
    binary ??= engineBytes();
    const [{ createView }, bytes, gl] = await Promise.all([import('./view.ts'), binary, opened]);
    const view = await createView(this, this.#frame, loaders, bytes, gl);
    for (const { apply } of [...this.#early]) apply(view);
    this.#view = view;
  }

  #write(key: string, value: Value, act: (view: View) => void): void {
    const apply = (view: View): void =>
      view.whenLoaded(() => {
        this.#early.delete(entry);
        act(view);
      });
    const entry = { key, value, apply };
    this.#early.add(entry);
    if (this.#view) apply(this.#view);
  }

  #written<T extends Value>(key: string): T | undefined {
    return [...this.#early].findLast((entry) => entry.key === key)?.value as T | undefined;
  }

  /** The settled view, and the figure as it stood after the writes that came before this call. */
  async #drawn(): Promise<[View, Asked?]> {
    let asked: Asked | undefined;
    this.#write('', '', (view) => {
      asked = view.asked();
    });
    await this.settled();
    if (this.#view?.lesson) return [this.#view, asked];
    throw new Error(this.diagnostics[0]?.message ?? 'The figure is not running.');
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

  /** Vue and React assign a template's attribute to the member of the same name, before they attach the element. */
  set steps(offered: string) {
    this.setAttribute('steps', offered);
  }

  get step(): string {
    return this.#written('.step') ?? this.#view?.lesson?.step ?? this.getAttribute('step') ?? '';
  }

  set step(name: string) {
    if (!this.isConnected) this.setAttribute('step', name);
    this.#write('.step', name, (view) => view.goTo(String(name)));
  }

  get paused(): boolean {
    return this.#written('.paused') ?? this.#view?.picture.paused ?? this.hasAttribute('paused');
  }

  set paused(paused: boolean) {
    this.toggleAttribute('paused', Boolean(paused));
    this.#write('.paused', paused, (view) => view.pause(Boolean(paused)));
  }

  /** In seconds. */
  get time(): number {
    return this.#written('.time') ?? this.#view?.figure.time() ?? 0;
  }

  set time(seconds: number) {
    if (!Number.isFinite(+seconds)) throw new RangeError(`time must be a finite number, not ${seconds}`);
    this.#write('.time', seconds, (view) => view.seek(+seconds));
  }

  /** The GLSL text. Setting it is an edit. */
  get source(): string {
    return this.#written('.source') ?? this.#view?.sources.text ?? '';
  }

  set source(text: string) {
    this.#write('.source', text, (view) => view.holdFor(view.sources.edit(String(text))));
  }

  get diagnostics(): Diagnostic[] {
    return this.#view?.diagnostics ?? this.#failure;
  }

  /** An absolute `embed.html` URL that reproduces the figure as it is now. */
  get link(): string {
    return this.#view?.link ?? '';
  }

  get(name: string): Value | undefined {
    return this.#view && !this.#view.loading
      ? this.#view.get(name)
      : (this.#written(name) ?? this.params.find((each) => each.name === name)?.value);
  }

  /** Clamps, and returns what it accepted. Until the figure or a new source has loaded, it only remembers the request. */
  set(name: string, value: Value): Value {
    if (this.#view && !this.#view.loading) return this.#view.set(name, value);
    if (typeof value === 'number' && !Number.isFinite(value))
      throw new RangeError(`${name} cannot be ${value}`);
    this.#write(name, value, (view) => view.request(name, value));
    return value;
  }

  /** Back to the author's values and source. */
  reset(): void {
    this.#write('.reset', true, (view) => view.reset());
  }

  /** The picture alone, drawn at the size asked for. */
  async toBlob({ ...options }: BlobOptions = {}): Promise<Blob> {
    const [view, asked] = await this.#drawn();
    return view.toBlob(options, asked);
  }

  /** What the shader computes for the fragment at `u`, `v`, from 0 to 1 from the bottom left. */
  async probe(u: number, v: number): Promise<Probe> {
    const [view, asked] = await this.#drawn();
    return view.probe(u, v, asked);
  }
}

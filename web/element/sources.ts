// Which GLSL a figure runs: the author's, or an edit of it, or the last that worked.
import type { Context } from '../engine/contexts.ts';
import type { Problem } from '../engine/records.ts';
import { builtScript, type Script } from '../engine/script.ts';
import { Draft } from './draft.ts';
import { notLoaded, problem, unknownName } from './problems.ts';
import type { View } from './view.ts';

export class Sources {
  /** The author's. */
  original?: Script;
  /** The one in the picture. */
  running?: Script;
  /** What images are relative to. */
  base = document.baseURI;
  /** The reader's text, whether or not it compiles. */
  edited?: string;
  /** Whether the last edit was the reader's, and not a script's. */
  typed?: boolean;
  /** Nothing new is compiled until the reader agrees. */
  waiting = false;
  problems: Problem[] = [];
  #wanted?: Script;
  /** The last that the GPU was seen to finish drawing, and the context that is drawing a newer one. */
  #proven?: Script;
  #onTrial?: Context;
  #losses = 0;
  #draft?: Draft;
  #turn = 0;

  constructor(readonly view: View) {}

  get text(): string {
    return this.edited ?? this.original?.source ?? '';
  }

  /** Reads the element's `lesson`, `src` or children. */
  async load(): Promise<void> {
    const { element, loaders } = this.view;
    const turn = ++this.#turn;
    const name = element.getAttribute('lesson');
    let found: Script | Problem;
    let base = document.baseURI;
    try {
      if (name === null) ({ found, base } = await (await loaders.authoring()).ownScript(element));
      else {
        const built = await loaders.lessons.get(name)?.load();
        found = built ? builtScript(built.default) : unknownName(name, loaders.lessons.keys());
      }
    } catch (error) {
      found = notLoaded(`${name ?? ''} (${error})`);
    }
    if (turn !== this.#turn) return;
    this.base = base;
    this.edited = undefined;
    this.original = this.#wanted = 'source' in found ? found : undefined;
    this.problems = 'source' in found ? [] : [found];
    this.waiting = element.hasAttribute('confirm');
    this.#draft = new Draft(element, this.text);
    this.open();
    const saved = this.#draft.read();
    if (saved) await this.#edit(saved.text, saved.hung || this.waiting);
  }

  /** Whether the shader is among the element's children, and is no longer the one that was loaded. */
  async childrenDiffer(): Promise<boolean> {
    const { element, loaders } = this.view;
    if (element.matches('[lesson],[src]')) return false;
    return (await loaders.authoring()).childrenDiffer(element, this.original?.source);
  }

  async edit(text: string, typed = false): Promise<void> {
    if (text === this.text && !this.waiting) return;
    this.view.undoReset = undefined;
    this.typed = typed;
    this.#draft?.write(text, { typed });
    const work = this.#edit(text, this.waiting && this.view.element.hasAttribute('confirm'));
    this.view.track(work);
    this.view.changed();
    return work;
  }

  revert(): void {
    if (this.edited !== undefined) this.edit(this.original?.source ?? '');
  }

  async #edit(text: string, waiting: boolean): Promise<void> {
    const turn = ++this.#turn;
    this.waiting = waiting;
    this.edited = text === (this.original?.source ?? '') ? undefined : text;
    let script = this.original;
    try {
      if (this.edited !== undefined)
        script = await (await this.view.loaders.authoring()).authoredScript(text);
    } catch (error) {
      this.problems = [notLoaded(error)];
      script = undefined;
    }
    if (turn !== this.#turn) return;
    this.#wanted = script;
    this.open();
  }

  run(): void {
    this.waiting = false;
    this.#draft?.write(this.text, { typed: true });
    this.open();
  }

  /** Opens the newest source at the view's step, or failing that the one that was running. */
  open(): void {
    const wanted = this.waiting ? undefined : this.#wanted;
    if (wanted) this.problems = this.view.show(wanted);
    if (wanted && !this.problems.some(({ severity }) => severity === 'error')) this.running = wanted;
    else if (this.running && this.running !== wanted && this.view.stepIsPending) this.view.show(this.running);
    this.view.changed();
  }

  /** An author's source might hang the GPU, at once or at some value, so each frame that follows a change is watched. */
  async watch(context: Context, finished: (context: Context) => Promise<boolean>): Promise<void> {
    const script = this.running;
    if (this.#onTrial) return;
    if (script?.readLog) {
      this.#onTrial = context;
      if (!(await finished(context))) return;
      this.#onTrial = undefined;
    }
    this.#proven = script;
    this.#losses = 0;
  }

  contextLost(context: Context): void {
    if (context !== this.#onTrial) return;
    this.#onTrial = undefined;
    // Contexts are lost for other reasons too, so only a new edit has no second chance.
    const hasDrawn = this.running === this.#proven;
    if ((hasDrawn || this.running === this.original) && ++this.#losses < 2) return;
    if (hasDrawn) this.view.change((figure) => figure.forgetChanges());
    this.waiting = true;
    this.running = this.#proven;
    this.#proven = undefined;
    this.problems = [
      problem(
        'This shader stopped the GPU. Is there a loop that never ends?',
        '这个着色器让 GPU 失去了响应。是不是有死循环？',
      ),
    ];
    this.#draft?.write(this.text, { typed: true, hung: true });
    this.view.fallBack(this.running);
  }
}

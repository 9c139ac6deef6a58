// The draft that is open: puts it in the figure, and sees that nothing is lost when another takes its place.
// The page calls one method at a time, and waits for it.
import { h } from '../base/dom.ts';
import type { FogbowFigure } from '../element/fogbow.ts';
import {
  changed,
  type Draft,
  type DraftFiles,
  type Drafts,
  type FileChanges,
  isUntouched,
  keeps,
  workOn,
} from '../store/drafts.ts';
import type { NewDraft } from './intake.ts';

export interface Deleted {
  draft: Draft;
  restore(): Promise<void>;
}

export class Desk {
  draft?: Draft;
  files: DraftFiles = new Map();
  /** They can be brought back for as long as the page is open. */
  deleted: Deleted[] = [];
  /** What the figure held when this draft was opened, until it has surely moved on. */
  #staleText?: string;

  constructor(
    readonly figure: FogbowFigure,
    readonly drafts: Drafts,
  ) {}

  get source(): string {
    const { draft, figure } = this;
    if (!draft || figure.source !== this.#staleText) return figure.source;
    return workOn(draft)?.text ?? draft.original;
  }

  /** The figure's attributes as it stands. */
  get settings(): URLSearchParams {
    const settings = new URLSearchParams(/\?([^#]*)/.exec(this.figure.link)?.[1]);
    settings.delete('v');
    return settings;
  }

  /** An example that was only looked at is no work of the reader's. */
  get listed(): Draft[] {
    return this.drafts.all.filter((draft) => draft.id === this.draft?.id || this.#isWork(draft));
  }

  /** The drafts that storage has refused, in whole or in part. */
  get refused(): Draft[] {
    return this.drafts.unsaved.filter((draft) => this.#isWork(draft));
  }

  /** Whether closing the page would lose anything. */
  get atRisk(): boolean {
    return this.refused.length > 0 || Boolean(this.draft && !keeps(this.draft, this.source));
  }

  #isWork(draft: Draft): boolean {
    return !isUntouched(draft) || (draft.id === this.draft?.id && this.source !== draft.original);
  }

  /** An example that is still as it came is used again. */
  async create({ files, ...given }: NewDraft): Promise<Draft> {
    const twin = this.drafts.all.find(
      (each) => given.stock && each.original === given.original && !this.#isWork(each),
    );
    const taken = this.listed.filter((each) => each.id !== twin?.id).map(({ name }) => name);
    let { name } = given;
    for (let i = 2; taken.includes(name); i++) name = `${given.name} ${i}`;
    const id = twin?.id ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
    const draft = { ...given, id, name, openedAt: Date.now() };
    if (id === this.draft?.id) this.#name(draft);
    await this.drafts.put(draft, files);
    return draft;
  }

  async open(wanted: Draft): Promise<void> {
    if (wanted.id === this.draft?.id) return;
    const files = await this.drafts.files(wanted.id);
    const [left, draft] = [this.draft, { ...wanted, openedAt: Date.now() }];
    const rescued = left && !keeps(left, this.source) && this.#asItStands(left);
    this.#show(draft, files);
    if (rescued) await this.drafts.put(rescued);
    await this.drafts.put(draft);
  }

  async rename(name: string): Promise<void> {
    if (!this.draft || !name || name === this.draft.name) return;
    this.#name({ ...this.draft, name, stock: false });
    await this.drafts.put(this.draft);
  }

  /** Returns the changes that take these back. */
  async changeFiles(changes: FileChanges): Promise<FileChanges> {
    const back: FileChanges = new Map([...changes.keys()].map((name) => [name, this.files.get(name)]));
    this.draft = { ...(this.draft as Draft), stock: false, filesVersion: Math.random() };
    this.#give(changed(this.files, changes));
    await this.drafts.put(this.draft, changes);
    return back;
  }

  /** `fresh` gives the draft to open if there is no other. */
  async delete({ id }: Draft, fresh: () => Promise<NewDraft>): Promise<void> {
    if (id === this.draft?.id) {
      await this.#moveOn(fresh);
      // The figure has then written its last word on the draft.
      await this.figure.settled();
    }
    const draft = this.drafts.get(id);
    if (draft) this.deleted.push({ draft, restore: await this.drafts.remove(draft) });
  }

  async restore(deleted: Deleted): Promise<void> {
    this.deleted = this.deleted.filter((each) => each !== deleted);
    await deleted.restore();
    await this.open(this.drafts.get(deleted.draft.id) as Draft);
  }

  /** Follows what another tab did. If that deleted the open draft, this tab's copy of it is returned. */
  async refresh(fresh: () => Promise<NewDraft>): Promise<Deleted | undefined> {
    const { drafts, draft, files } = this;
    await drafts.refresh();
    this.deleted = this.deleted.filter((each) => !drafts.get(each.draft.id));
    const now = draft && drafts.get(draft.id);
    if (now) this.#name(now);
    if (now && now.filesVersion !== draft.filesVersion) this.#give(await drafts.files(now.id));
    if (now || !draft) return undefined;
    const copy = this.#asItStands(draft);
    const deleted = { draft: copy, restore: () => drafts.put(copy, files) };
    this.deleted.push(deleted);
    this.draft = undefined;
    await this.#moveOn(fresh);
    return deleted;
  }

  async #moveOn(fresh: () => Promise<NewDraft>): Promise<void> {
    const next = this.listed.find(({ id }) => id !== this.draft?.id);
    // It is no longer an example that could be used again.
    if (this.draft?.stock) await this.drafts.put(Object.assign(this.draft, { stock: false }));
    await this.open(next ?? (await this.create(await fresh())));
  }

  /** For when the figure's own record of the work cannot be counted on. */
  #asItStands(draft: Draft): Draft {
    const { settings } = this;
    const start = { step: settings.get('step') ?? '', values: settings.get('values') ?? '' };
    return { ...draft, original: this.source, start, stock: false };
  }

  #name(draft: Draft): void {
    this.draft = draft;
    // Share gives this to an iframe as its title.
    this.figure.alt = draft.name;
  }

  #give(files: DraftFiles): void {
    this.files = files;
    this.figure.files = Object.fromEntries(files);
  }

  #show(draft: Draft, files: DraftFiles): void {
    const { figure } = this;
    const start = workOn(draft) ? undefined : draft.start;
    if (start?.step || this.draft?.start?.step) figure.step = start?.step;
    this.#staleText = figure.source;
    this.#name(draft);
    this.#give(files);
    figure.replaceChildren(h('script', { type: 'x-shader/x-fragment' }, draft.original));
    for (const name of ['src', 'compiled']) figure.removeAttribute(name);
    figure.draft = draft.id;
    for (const [name, value] of new URLSearchParams(start?.values)) figure.set(name, value);
    figure.settled().then(() => {
      if (this.draft?.id === draft.id) this.#staleText = undefined;
    });
  }
}

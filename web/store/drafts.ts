// The playground's drafts and their files, in IndexedDB. What is typed into a draft is kept by its figure, as any
// figure's is (records.ts). What storage refuses stays in memory, and is tried again when there may be room.
import { type DBSchema, openDB } from 'idb';
import { draftPage } from './address.ts';
import { hashOf, newKey, remove, type Saved, savedFor, write } from './records.ts';

/** By the name that the shader uses. */
export type DraftFiles = Map<string, Blob>;
/** A name with no file is removed. */
export type FileChanges = Map<string, Blob | undefined>;

export interface Draft {
  id: string;
  name: string;
  /** The text that it began with, which the editor's Revert goes back to. */
  original: string;
  /** The step and the values that it began with, as in the attributes of those names. */
  start?: { step: string; values: string };
  /** It is an example, and has been neither renamed nor given a file. */
  stock?: boolean;
  /** Changes whenever its files do. */
  filesVersion?: number;
  openedAt: number;
}

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft };
  /** As bytes, because Safari's private windows refuse a Blob. */
  files: { key: [draft: string, name: string]; value: { name: string; type: string; bytes: ArrayBuffer } };
}

const NAME = 'fogbow.drafts';

/** An array sorts after every string. */
const filesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

const recordsOf = ({ id }: Draft): Saved[] => savedFor(draftPage(id));

/** What the figure will go on with when it opens this draft. */
export function workOn(draft: Draft): Saved | undefined {
  const original = hashOf(draft.original.trim());
  return recordsOf(draft).find((saved) => !saved.shelved && saved.original === original);
}

export function isUntouched(draft: Draft): boolean {
  const isWork = ({ text, changes }: Saved): boolean => text !== undefined || changes.length > 0;
  return Boolean(draft.stock) && !recordsOf(draft).some(isWork);
}

/** Whether the figure has kept `text`, or has the room to, since it saves a moment after the last keystroke. */
export function keeps(draft: Draft, text: string): boolean {
  const work = workOn(draft);
  if (text === (work?.text ?? draft.original)) return true;
  const trial = { ...work, text, good: text, key: newKey('') } as Saved;
  const fits = write(trial);
  remove(trial.key);
  return fits;
}

async function open() {
  return openDB<Schema>(NAME, 1, {
    upgrade(database) {
      database.createObjectStore('drafts', { keyPath: 'id' });
      database.createObjectStore('files');
    },
  });
}

export class Drafts {
  #database = open();
  #known = new Map<string, Draft>();
  /** Drafts that storage does not have as they are here. */
  #unsaved = new Map<string, FileChanges>();
  #tabs = new BroadcastChannel(NAME);

  /** `changedElsewhere` is the cue to `refresh`. Each call has to end before the next begins. */
  constructor(changedElsewhere: () => void) {
    this.#tabs.onmessage = changedElsewhere;
  }

  /** The last opened first. */
  get all(): Draft[] {
    return [...this.#known.values()].sort((a, b) => b.openedAt - a.openedAt);
  }

  get unsaved(): Draft[] {
    return this.all.filter(({ id }) => this.#unsaved.has(id));
  }

  get(id: string): Draft | undefined {
    return this.#known.get(id);
  }

  async refresh(): Promise<void> {
    const stored = await this.#database.then((database) => database.getAll('drafts')).catch(() => this.all);
    this.#known = new Map([...stored, ...this.unsaved].map((draft) => [draft.id, draft]));
  }

  async files(id: string): Promise<DraftFiles> {
    const database = await this.#database.catch(() => undefined);
    const stored = (await database?.getAll('files', filesOf(id))) ?? [];
    const files = new Map(stored.map(({ name, type, bytes }) => [name, new Blob([bytes], { type })]));
    return changed(files, this.#unsaved.get(id));
  }

  async put(draft: Draft, files: FileChanges = new Map()): Promise<void> {
    this.#known.set(draft.id, draft);
    this.#unsaved.set(draft.id, new Map([...(this.#unsaved.get(draft.id) ?? []), ...files]));
    // Chromium may go on counting a file that it refused, so it is not offered again at every turn.
    await this.#write(draft, files.size > 0).catch(() => {});
    this.#tabs.postMessage(null);
  }

  /** Frees its room at once, and returns what brings it back. */
  async remove(draft: Draft): Promise<() => Promise<void>> {
    const [files, records] = [await this.files(draft.id), recordsOf(draft)];
    const database = await this.#database.catch(() => undefined);
    await database?.delete('drafts', draft.id);
    await database?.delete('files', filesOf(draft.id));
    for (const { key } of records) remove(key);
    this.#known.delete(draft.id);
    this.#unsaved.delete(draft.id);
    for (const each of this.unsaved) await this.#write(each, true).catch(() => {});
    this.#tabs.postMessage(null);
    return () => {
      const fitted = records.map(write).every(Boolean);
      return this.put(fitted ? draft : { ...draft, original: records[0]?.text ?? draft.original }, files);
    };
  }

  /** One thing at a time, so that a file which does not fit takes nothing else with it. */
  async #write(draft: Draft, withFiles: boolean): Promise<void> {
    const database = await this.#database;
    const changes = this.#unsaved.get(draft.id) as FileChanges;
    await database.put('drafts', draft);
    if (changes.size && !withFiles) return;
    for (const [name, file] of [...changes].sort(([, a], [, b]) => (a?.size ?? 0) - (b?.size ?? 0))) {
      const value = file && { name, type: file.type, bytes: await file.arrayBuffer() };
      await (value
        ? database.put('files', value, [draft.id, name])
        : database.delete('files', [draft.id, name]));
      changes.delete(name);
    }
    this.#unsaved.delete(draft.id);
  }
}

/** In the order of their names. */
export function changed(files: DraftFiles, changes: FileChanges = new Map()): DraftFiles {
  const kept = [...new Map([...files, ...changes])].filter((entry): entry is [string, Blob] => !!entry[1]);
  return new Map(kept.sort(([a], [b]) => a.localeCompare(b)));
}

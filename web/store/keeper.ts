// Keeps one figure's work, and knows it again. Work that is surely this figure's, in this tab, comes back by itself.
// Typed work that only may be is offered, and nothing typed is deleted unless the reader says so.
import { languageOf } from '../element/attributes.ts';
import { addressOf, type Identity, identify, pageOf } from './address.ts';
import {
  type Address,
  hashOf,
  isTyped,
  newKey,
  read,
  remove,
  removeStale,
  type Saved,
  savedFor,
  thisTab,
  type Work,
  write,
} from './records.ts';

export type { Author, Work } from './records.ts';

const SAVE_DELAY_MS = 200;
const VISIT = performance.timeOrigin;

/** The keys that figures in the page have taken. */
const held = new Set<string>();
/** In the page, with work on offer that another figure may yet take. */
const offering = new Set<Keeper>();
const unsaved = new Set<Keeper>();
let pruned = false;

export function saveAll(): void {
  for (const keeper of unsaved) keeper.flush();
}

export interface Place {
  element: Element;
  /** All the figures in the page, in order. */
  figures(): Element[];
  /** Resolves once the page has them all. */
  ready(): Promise<unknown>;
  changed(): void;
}

export class Keeper {
  /** The reader has typed something that could not be saved. */
  failed = false;
  /** The newest first. */
  #offers: Saved[] = [];
  /** As this figure last read or wrote it. */
  #own?: Saved;
  #absent = false;
  #next?: Work;
  #address?: Address;
  #identity?: Identity;
  #original?: string;
  /** Keys of this figure's own, from sources that it showed before. */
  #earlier = new Set<string>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly place: Place) {}

  get offer(): Saved | undefined {
    return this.#offers.find(({ key }) => !held.has(key));
  }

  /** Begins on the source whose text is `original`. */
  begin(original: string): Identity {
    this.#original = hashOf(original.trim());
    this.#identity = identify(this.place.element);
    return this.#identity;
  }

  /** Begins, and returns the work to go on with. */
  async recall(original: string): Promise<Work | undefined> {
    const identity = this.begin(original);
    if (!savedFor(pageOf(identity)).length) return undefined;
    await this.place.ready();
    const here = this.#locate(identity);
    const free = savedFor(here.page).filter(({ key, name }) => !held.has(key) && name === here.name);
    const own = free.find((saved) => this.#isSurely(saved, here));
    this.#offers = free.filter((saved) => saved !== own && isTyped(saved) && this.#isPerhaps(saved, here));
    if (this.#offers.length && !this.#absent) offering.add(this);
    // Values alone follow to a translation, and start afresh at a reload.
    if (own && own.text === undefined && own.language === here.language && !here.draft) {
      remove(own.key);
      return undefined;
    }
    this.#hold(own);
    return own;
  }

  #locate(identity: Identity): Address {
    const { element, figures } = this.place;
    return addressOf(element, identity, figures(), languageOf(element));
  }

  #isSurely(saved: Saved, here: Address): boolean {
    if (saved.shelved || saved.original !== this.#original) return false;
    if (here.draft) return true;
    if (saved.tab !== thisTab() || saved.query !== here.query) return false;
    // Within a visit, a new element in an old one's place may be the next row of a list.
    if (saved.visit === VISIT) return isTyped(saved) && (here.named || this.#earlier.has(saved.key));
    return saved.twin === here.twin && saved.twins === here.twins;
  }

  #isPerhaps(saved: Saved, here: Address): boolean {
    if (saved.original !== this.#original && !here.name) return saved.place === here.place;
    return saved.twin === here.twin || saved.twins !== here.twins || saved.visit === VISIT;
  }

  /** Soon, or as the page closes. */
  save(work: Work): void {
    if (!this.#identity) return;
    // Once, since a router may change the page's address before it takes the figure away.
    this.#address ??= this.#locate(this.#identity);
    this.#next = work;
    unsaved.add(this);
    this.#timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  flush(): void {
    const [work, address, own] = [this.#next, this.#address, this.#own];
    clearTimeout(this.#timer);
    this.#next = this.#timer = undefined;
    unsaved.delete(this);
    if (!work || !address) return;
    if (!pruned) removeStale();
    pruned = true;
    // Another tab may have gone on from the same work. Both are kept.
    const key = own && read(own.key)?.savedAt === own.savedAt ? own.key : newKey(address.page);
    const stamp = { original: this.#original ?? '', tab: thisTab(), visit: VISIT, savedAt: Date.now() };
    const saved: Saved = { ...work, ...address, ...stamp, key, shelved: 0 };
    const isEmpty = work.text === undefined && !work.changes.length && !address.draft;
    if (isEmpty) remove(key);
    const written = isEmpty || write(saved);
    // What is in storage is now out of date, and must not pass for the latest.
    if (!written && own?.key === key) write({ ...own, shelved: 1 });
    this.#hold(isEmpty ? undefined : saved, written ? saved.savedAt : own?.savedAt);
    const twin = this.#offers.find(({ text }) => text === work.text);
    if (twin && written) this.#discard(twin);
    if (this.failed === (!written && isTyped(work))) return;
    this.failed = !this.failed;
    this.place.changed();
  }

  /** Sets the present work aside, to be offered. */
  shelve(): void {
    this.flush();
    const own = this.#own;
    this.#hold(undefined);
    if (!own || !isTyped(own)) return;
    this.#offers.unshift({ ...own, shelved: 1 });
    write({ ...own, shelved: 1 });
  }

  takeOffer(): Work | undefined {
    const { offer } = this;
    if (!offer) return undefined;
    this.#offers = this.#offers.filter((each) => each !== offer);
    this.flush();
    if (this.#own && !isTyped(this.#own)) remove(this.#own.key);
    this.shelve();
    this.#hold(offer);
    return offer;
  }

  discardOffer(): void {
    if (this.offer) this.#discard(this.offer);
  }

  /** For another source. */
  leave(): void {
    this.flush();
    if (this.#own) this.#earlier.add(this.#own.key);
    this.#hold(undefined);
    this.#offers = [];
    this.#identity = this.#address = undefined;
    offering.delete(this);
    this.failed = false;
  }

  /** While a figure is out of the page, the element that takes its place may take its work. */
  present(isPresent: boolean): void {
    this.flush();
    const change = isPresent ? 'add' : 'delete';
    if (this.#own) held[change](this.#own.key);
    if (this.#offers.length || !isPresent) offering[change](this);
    this.#absent = !isPresent;
  }

  #discard(offer: Saved): void {
    this.#offers = this.#offers.filter((each) => each !== offer);
    if (!held.has(offer.key)) remove(offer.key);
    this.place.changed();
  }

  #hold(saved?: Saved, savedAt = saved?.savedAt ?? 0): void {
    if (this.#own) held.delete(this.#own.key);
    this.#own = saved && { ...saved, savedAt };
    if (!saved || this.#absent) return;
    held.add(saved.key);
    for (const other of offering)
      if (other.#offers.some(({ key }) => key === saved.key)) other.place.changed();
  }
}

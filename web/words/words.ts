// Puts phrases into a reader's language. Each catalogue is loaded in parts: `figure` with the first figure, and the
// rest when a panel opens or a shader has something to report.
import { catalogues, type Part, type Sentences } from 'fogbow:words';
import type { Problem } from '../base/problem.ts';
import type { Diagnostic } from '../element/types.ts';
import type { Text } from '../engine/records.ts';
import { fill } from './fill.ts';

/** A message may quote a name of any length. */
const LONGEST_MESSAGE = 1000;

const languages = new Map<string, Words>();

export class Words {
  #sentences: Sentences;
  #loaded = new Set<Part>();

  constructor(readonly language: string) {
    this.#sentences = { ...catalogues[language]?.loader };
  }

  /** Grows as parts arrive, so that what was written without them can be written again. */
  get version(): string {
    return `${this.language} ${this.#loaded.size}`;
  }

  has(part: Part): boolean {
    return this.#loaded.has(part);
  }

  async load(part: Part): Promise<void> {
    Object.assign(this.#sentences, await catalogues[this.language]?.[part]());
    this.#loaded.add(part);
  }

  knows(phrase: string): boolean {
    return phrase in this.#sentences;
  }

  /** Until its own have arrived, in a language that has. */
  say(phrase: string, ...values: unknown[]): string {
    const speaker = [this, ...languages.values()].find((each) => each.knows(phrase));
    const text = fill(speaker ? (speaker.#sentences[phrase] as string) : `${phrase} {0}`, values);
    return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text;
  }

  /** An author's own words. */
  pick(text?: Text): string {
    return text?.[this.language as keyof Text] ?? text?.en ?? '';
  }

  tell({ severity, line, file, phrase, values }: Problem): Diagnostic {
    return { severity, line, ...(file && { file }), message: this.say(phrase, ...values) };
  }
}

export function wordsFor(language: string): Words {
  const words = languages.get(language) ?? new Words(language);
  languages.set(language, words);
  return words;
}

// The reader's work, in the browser's local storage. Writing is synchronous, so it can be done as a page closes.
import type { Changes } from '../session/values.ts';
import { attempt, PREFIX, savedKeys } from './storage.ts';

/** What nobody typed is kept only so that it survives a reload or a change of language. */
const UNTYPED_LIFE_MS = 24 * 3600 * 1000;

export type Author = 'reader' | 'script';

export interface Work {
  /** Absent if only values were changed. */
  text?: string;
  /** The last text that drew, if `text` does not. */
  good?: string;
  step: string;
  changes: Changes;
  by: Author;
  /** It took the GPU down, so it waits for a click. */
  hung: boolean;
}

/** Where a figure is, in as many ways as a later visit may need to know it again. */
export interface Address {
  /** The path and the route, shared by translations; or the name of a draft. */
  page: string;
  query: string;
  language: string;
  /** Its id, or else its lesson or file and its step. Empty for a shader in the page. */
  name: string;
  /** Whether the page's author gave it that name. */
  named: boolean;
  /** Its place among figures that are just like it, how many those are, and its place among all. */
  twin: number;
  twins: number;
  place: number;
  /** A draft opens in any tab. */
  draft: boolean;
}

export interface Saved extends Work, Address {
  key: string;
  /** A hash of the author's text. */
  original: string;
  tab: string;
  visit: number;
  savedAt: number;
  /** 1 if it is only ever offered. A digit, so that it can be set when storage is full. */
  shelved: 0 | 1;
}

/** FNV-1a. */
export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

const unique = (): string => Math.random().toString(36).slice(2);

export const newKey = (page: string): string => `${PREFIX}${hashOf(page)} ${unique()}`;

export function thisTab(): string {
  return attempt(() => (sessionStorage['fogbow.tab'] ??= unique())) ?? '';
}

export function read(key: string): Saved | undefined {
  return attempt(() => JSON.parse(localStorage[key]));
}

/** Whether it was written. */
export function write(saved: Saved): boolean {
  return attempt(() => localStorage.setItem(saved.key, JSON.stringify(saved)) ?? true) ?? false;
}

export function remove(key: string): void {
  attempt(() => localStorage.removeItem(key));
}

const readAll = (prefix: string): Saved[] => savedKeys(prefix).flatMap((key) => read(key) || []);

/** The newest first. */
export function savedFor(page: string): Saved[] {
  return readAll(`${PREFIX}${hashOf(page)} `)
    .filter((each) => each.page === page)
    .sort((a, b) => b.savedAt - a.savedAt);
}

export const isTyped = ({ text, by }: Work): boolean => text !== undefined && by === 'reader';

export function removeStale(): void {
  for (const saved of readAll(PREFIX))
    if (!isTyped(saved) && !saved.draft && Date.now() - saved.savedAt > UNTYPED_LIFE_MS) remove(saved.key);
}

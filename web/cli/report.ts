// What the command tells its user: problems in a compiler's format, and progress, in the language of the terminal.

import { catalogues } from 'fogbow:runtime';
import { relative } from 'node:path';
import type { Problem } from '../base/problem.ts';
import { fill } from '../words/fill.ts';

const LONGEST_MESSAGE = 1000;

export function languageFor(tag = ''): string {
  const [code = ''] = tag.toLowerCase().split(/[-_.]/);
  return Object.hasOwn(catalogues, code) ? code : 'en';
}

const { LC_ALL, LC_MESSAGES, LANG } = process.env;
export const language = languageFor(
  LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale,
);

export function say(phrase: string, ...values: unknown[]): string {
  const short = values.map((value) => String(value).slice(0, LONGEST_MESSAGE));
  return fill(catalogues[language]?.[phrase] ?? phrase, short);
}

/** As short as it can be written from the working directory. */
export function shown(file: string): string {
  const near = relative('.', file) || '.';
  return near.startsWith('..') ? file : near;
}

const told = new Set<string>();
export const counts = { error: 0, warning: 0, note: 0 };

/** Each is printed once, however many figures share its `file`, which is a path. With none, it is the command line's. */
export function report(problems: Problem[], withNotes = false): void {
  for (const { severity, file, line, phrase, values } of problems) {
    const text = `${file ? `${shown(file)}:${line || 1}` : 'fogbow'}: ${severity}: ${say(phrase, ...values)}`;
    if (told.has(text) || (severity === 'note' && !withNotes)) continue;
    told.add(text);
    counts[severity]++;
    if (severity === 'error') process.exitCode = 1;
    clearProgress();
    (file ? console.log : console.error)(text);
  }
}

export function conclude(phrase: string, ...values: unknown[]): void {
  clearProgress();
  console.log(say(phrase, ...values));
}

function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

let lastProgress = Date.now();

/** A terminal's one line is rewritten often. A log gets a new one every two seconds. */
export function progress(phrase: string, ...values: unknown[]): void {
  const { isTTY } = process.stderr;
  if (Date.now() - lastProgress < (isTTY ? 100 : 2000)) return;
  lastProgress = Date.now();
  clearProgress();
  process.stderr.write(say(phrase, ...values) + (isTTY ? '' : '\n'));
}

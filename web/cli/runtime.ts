// Fogbow's own files: where the package has them, and the lines that bring them to a page in one round trip.

import { chunks } from 'fogbow:runtime';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile, save } from './disk.ts';

export const RUNTIME = fileURLToPath(new URL('../', import.meta.url));

/** Says how many files it had to write. */
export function copyRuntime(folder: string): number {
  const names = readdirSync(RUNTIME).filter((name) => isFile(join(RUNTIME, name)));
  return names.filter((name) => save(join(folder, name), readFileSync(join(RUNTIME, name)))).length;
}

/** The files of the named parts, and of all that they import. */
export const filesOfParts = (parts: string[]): string[] => [
  ...new Set(parts.flatMap((part) => chunks[part] ?? [])),
];

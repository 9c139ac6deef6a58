// Fogbow's own files: where the package has them, and which of them each part of the element needs.

import { chunks } from 'fogbow:runtime';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFile, save } from './disk.ts';

export const RUNTIME = fileURLToPath(new URL('../', import.meta.url));

export function copyRuntime(folder: string): void {
  for (const name of readdirSync(RUNTIME))
    if (isFile(join(RUNTIME, name))) save(join(folder, name), readFileSync(join(RUNTIME, name)));
}

/** The files of the named parts, and of all that they import. */
export const filesOfParts = (parts: string[]): string[] => [
  ...new Set(parts.flatMap((part) => chunks[part] ?? [])),
];

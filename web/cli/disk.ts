// Reading folders, and writing files so that none is ever seen half written.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

function statOf(path: string): fs.Stats | undefined {
  return fs.existsSync(path) ? fs.statSync(path) : undefined;
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

/** In order, without hidden folders, packages and whatever a link leads to. */
export function filesIn(folder: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : entry.isFile() ? path : [];
    });
}

/** Leaves a file that already holds `content` as it is, and says whether it wrote. */
export function save(path: string, content: string | Buffer): boolean {
  const bytes = Buffer.from(content);
  const before = statOf(path);
  if (before?.size === bytes.length && fs.readFileSync(path).equals(bytes)) return false;
  const draft = `${path}.${process.pid}.part`;
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    fs.writeFileSync(draft, bytes, { mode: before?.mode });
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  return true;
}

/** A name for what is made from `parts`. */
export function digest(...parts: (string | Buffer)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length} `).update(part);
  return hash.digest('hex').slice(0, 16);
}

/** Deletes the files that `digest` named in an earlier run and that are no longer `wanted`. */
export function prune(folder: string, wanted: Set<string>): void {
  for (const name of isFolder(folder) ? fs.readdirSync(folder) : [])
    if (/^[0-9a-f]{16}\.(webp|json|mesh)$/.test(name) && !wanted.has(name)) fs.rmSync(join(folder, name));
}

// Which files a shader names: itself, through its includes, and through its models and their materials.
import type { DraftFiles } from '../store/drafts.ts';
import { kindOf } from './reading.ts';

const CHUNK_BYTES = 2 ** 20;

const texts = new WeakMap<Blob, Promise<string>>();

/** The part of a file that can name others. Models have it at an end, and megabytes of numbers between. */
function namingText(name: string, file: Blob): Promise<string> | string {
  if (kindOf(name) === 'image' || /\.bin$/i.test(name)) return '';
  const text = texts.get(file) ?? new Blob([file.slice(0, CHUNK_BYTES), file.slice(-CHUNK_BYTES)]).text();
  texts.set(file, text);
  return text;
}

/** As the figure finds a file: in any folder and in any case. A comment that names a shader does not include it. */
export function mentions(text: string, name: string): boolean {
  const plain = name.replace(/.*[\\/]/, '');
  const spellings = [plain, encodeURI(plain)].map((each) => each.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const before =
    kindOf(name) === 'code' ? String.raw`^[ \t]*#[ \t]*include\b.*["</\\]` : String.raw`(^|["'\s/\\])`;
  return new RegExp(`${before}(${spellings.join('|')})(?![\\w.])`, 'im').test(text);
}

export async function namedBy(source: string, files: DraftFiles): Promise<DraftFiles> {
  const named: DraftFiles = new Map();
  const unread = [source.replace(/^[ \t]*\/\/(?!!).*/gm, '')];
  for (const text of unread) {
    for (const [name, file] of files) {
      if (named.has(name) || !mentions(text, name)) continue;
      named.set(name, file);
      unread.push(await namingText(name, file));
    }
  }
  return named;
}

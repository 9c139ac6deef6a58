// Reads one file of the reader's: what kind it is, and its text in whatever encoding an editor saved it.
import { Refusal } from './page.ts';

/** A `part` belongs to a model. A `page` is HTML. Any other name is taken for `code`. */
export type Kind = 'image' | 'model' | 'part' | 'page' | 'code';

const MB = 2 ** 20;
const MOST_CODE_BYTES = 256 * 1024;

/** The limits are the figure's own. */
const KINDS: [Kind, ending: RegExp, mostBytes: number][] = [
  ['image', /\.(a?png|jpe?g|jfif|gif|webp|avif|bmp|ico|svg|hdr)$/i, 128 * MB],
  ['model', /\.(obj|gltf|glb)$/i, 256 * MB],
  ['part', /\.(mtl|bin)$/i, 256 * MB],
  ['page', /\.html?$/i, 256 * MB],
];

const entryOf = (name: string) => KINDS.find(([, ending]) => ending.test(name));

export const kindOf = (name: string): Kind => entryOf(name)?.[0] ?? 'code';

export const stemOf = (name: string): string => name.replace(/(?!^)\.\w+$/, '');

export function sizeOf(bytes: number): string {
  return bytes < MB ? `${Math.ceil(bytes / 1024)} KB` : `${Number((bytes / MB).toFixed(1))} MB`;
}

/** Code begins with a byte order mark or with ASCII, and either gives UTF-16 away. Notepad's "ANSI" comes last. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (first === 0xfe && second === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  const isWide = (zero: number): boolean => [0, 2].every((i) => bytes[i + zero] === 0 && bytes[i + 1 - zero]);
  for (const encoding of isWide(1) ? ['utf-16le'] : isWide(0) ? ['utf-16be'] : ['utf-8', 'gb18030']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {}
  }
  return new TextDecoder('windows-1252').decode(bytes);
}

function codeOf(name: string, bytes: Uint8Array): Blob {
  const text = decode(bytes).replace(/\r\n?/g, '\n');
  if (/[^\P{Cc}\s\x80-\x9f]/u.test(text.slice(0, -1))) throw new Refusal('binary', name);
  if (!text.trim()) throw new Refusal('empty', name);
  // A C string's terminator, or the end-of-file mark of DOS.
  const code = new Blob([text.replace(/[^\P{Cc}\s]$/u, '')], { type: 'text/plain' });
  if (code.size > MOST_CODE_BYTES) throw new Refusal('large', name, sizeOf(MOST_CODE_BYTES));
  return code;
}

/** A copy, since the file may change on disk. Code becomes UTF-8 with plain line ends. Rejects with a `Refusal`. */
export async function readFile(file: File): Promise<Blob> {
  const { name, size, type } = file;
  const [, , mostBytes] = entryOf(name) ?? [];
  if (mostBytes && size > mostBytes) throw new Refusal('large', name, sizeOf(mostBytes));
  // This much is enough to tell that code is too long, even in UTF-16 with Windows's line ends.
  const wanted = mostBytes ? file : file.slice(0, 4 * MOST_CODE_BYTES + 8);
  const bytes = await wanted.arrayBuffer().catch(() => {
    throw new Refusal('unreadable', name);
  });
  if (!size) throw new Refusal('empty', name);
  return mostBytes ? new Blob([bytes], { type }) : codeOf(name, new Uint8Array(bytes));
}

// The files that a shader names: includes, images and models. The page may hand them over; the rest are downloaded.
import { download } from './download.ts';
import { failure, problem, problemOf } from './problem.ts';
import { bytesOf } from './wasm.ts';

/** By the name that the shader uses. A string is a URL to read it from instead. */
export type Given = Record<string, Blob | string>;

/** Of a file in a link. Browsers take URLs of 2 MB, and escaping makes a file half as large again. */
export const MOST_LINKED_BYTES = 2 ** 20;

/** A file that is dropped on a page has lost its folder, Windows is careless of case, and glTF escapes names. */
function plainName(name: string): string {
  const unescaped = new URLSearchParams(`=${name.replace(/[&+]/g, encodeURIComponent)}`).get('') ?? name;
  return unescaped.replace(/.*[\\/]/, '').toLowerCase();
}

/** Decoded here, because a strict Content Security Policy lets no request go to a data: URL. */
export function decodeData(url: string): Blob | undefined {
  const [, type, base64] = /^data:([^,]*);base64,([\w+/]*)=*$/.exec(url) ?? [];
  if (base64 === undefined) return undefined;
  return new Blob([bytesOf(atob(base64))], { type });
}

export class Files {
  /** What has been read so far, for copies of the figure to take along. */
  readonly used = new Map<string, Blob>();

  /** The small ones among `given` as data: URLs, for a link, which cannot wait for them. */
  readonly packed = new Map<Blob, string>();
  #packing = false;

  /** `base` is the URL that names are relative to. */
  constructor(
    readonly base: string,
    readonly given: Given = {},
  ) {}

  get unpacked(): boolean {
    return !this.#packing && Object.values(this.given).some((file) => typeof file !== 'string');
  }

  async pack(): Promise<void> {
    this.#packing = true;
    for (const file of Object.values(this.given))
      if (typeof file !== 'string' && file.size <= MOST_LINKED_BYTES)
        this.packed.set(file, await dataUrlOf(file));
  }

  /** Equal for the same file, so it can be the key of a cache. Throws a `failure` for a name that is no URL. */
  locate(name: string): Blob | string {
    const names = Object.keys(this.given);
    const key = names.includes(name) ? name : names.find((each) => plainName(each) === plainName(name));
    const place = key === undefined ? name : (this.given[key] as Blob | string);
    try {
      return typeof place === 'string' ? new URL(place, this.base).href : place;
    } catch {
      throw failure(problem('bad-url', place));
    }
  }

  /** Someone who hands files over never wrote the URL of one that they forgot. */
  #download(name: string, url: string, mostBytes: number): Promise<Blob> {
    const handsOver = Object.values(this.given).some((file) => typeof file !== 'string');
    return download(new URL(url), mostBytes).catch((error: unknown) => {
      const isAbsent = problemOf(error).values[1] === '404';
      throw handsOver && isAbsent ? failure(problem('file-not-given', name)) : error;
    });
  }

  /** `name` is relative to the shader. Rejects with a `failure`. */
  async read(name: string, mostBytes: number): Promise<Blob> {
    const place = this.locate(name);
    const blob =
      typeof place === 'string'
        ? (decodeData(place) ?? (await this.#download(name, place, mostBytes)))
        : place;
    if (blob.size > mostBytes) throw failure(problem('file-too-large', name, mostBytes / 2 ** 20));
    // Many hosts answer a missing file with their front page, and so does a network that wants a login.
    if (/^\s*<(!doctype html|html)/i.test(await blob.slice(0, 256).text()))
      throw failure(problem('web-page', typeof place === 'string' ? place : name), 'retry');
    this.used.set(name, blob);
    return blob;
  }
}

/** As UTF-8, or as its byte order mark says. */
export async function textOf(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[String(bytes.subarray(0, 2))];
  return new TextDecoder(encoding).decode(bytes);
}

export function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onloadend = () => (reader.error ? reject(reader.error) : resolve(reader.result as string));
    reader.readAsDataURL(blob);
  });
}

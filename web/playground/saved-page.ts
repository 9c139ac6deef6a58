// A figure as one HTML file that opens from disk, and the way back from such a file to a draft.
import { childSource } from '../authoring/children.ts';
import { dataUrlOf, decodeData } from '../base/files.ts';
import { escaped } from '../base/markup.ts';
import type { Draft, DraftFiles } from '../store/drafts.ts';
import { Refusal } from './page.ts';
import { stemOf } from './reading.ts';

const STYLE = `
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { max-width: 56rem; margin: 0 auto; padding: 1rem; }
h1 { font-size: 1.4rem; font-weight: 600; overflow-wrap: anywhere; }
`;

/** A multiple of 3, so that the pieces join with no padding. */
const PIECE_BYTES = 3 * 2 ** 18;

/** Its data: URL as a value in a query string, made a piece in each task. */
async function packedUrlOf(file: Blob): Promise<Blob> {
  const pieces: Blob[] = [];
  for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES) {
    const url = await dataUrlOf(file.slice(start, start + PIECE_BYTES, file.type));
    // Of base64's letters only + has to be escaped, and the rest would make the file a tenth larger.
    pieces.push(new Blob([url.slice(start && url.lastIndexOf(',') + 1).replaceAll('+', '%2B')]));
  }
  return new Blob(pieces);
}

function unpacked(url: string, name: string): Blob {
  try {
    const file = decodeData(url);
    if (file) return file;
  } catch {}
  throw new Refusal('unreadable', name);
}

/** `settings` are the figure's attributes, and `script` is the standalone script. */
export async function writePage(
  { name, source, files }: { name: string; source: string; files: DraftFiles },
  settings: URLSearchParams,
  script: string,
): Promise<Blob> {
  const packed: BlobPart[] = [];
  for (const [fileName, file] of files)
    packed.push(packed.length ? '&amp;' : '', encodeURIComponent(fileName), '=', await packedUrlOf(file));
  const attributes = [...settings].map(([key, value]) => ` ${key}="${escaped(value)}"`);
  const parts = [
    `<!doctype html>\n<html lang="${escaped(document.documentElement.lang)}">\n<meta charset="utf-8">\n`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">\n',
    `<title>${escaped(name)}</title>\n<style>${STYLE}</style>\n<h1>${escaped(name)}</h1>\n`,
    ...['<fogbow-figure', ...attributes, ...(packed.length ? [' files="', ...packed, '"'] : []), '>\n'],
    `<pre><code>${escaped(source)}</code></pre>\n</fogbow-figure>\n`,
    // These stand only in the script's strings and patterns, where an escape means the same.
    `<script>${script.replace(/<(?=\/?script|!--)/gi, '\\x3c')}</script>\n</html>\n`,
  ];
  return new Blob(parts, { type: 'text/html' });
}

/** Reads the first figure, and only what the file itself holds: nothing in it is run or fetched. */
export async function readPage(
  name: string,
  file: Blob,
): Promise<Pick<Draft, 'name' | 'original' | 'start'> & { files: DraftFiles }> {
  const html = await file.text();
  const begin = html.search(/<fogbow-figure[\s>]/);
  const template = document.createElement('template');
  template.innerHTML = begin < 0 ? '' : html.slice(begin, html.indexOf('</fogbow-figure>', begin));
  const figure = template.content.firstElementChild;
  const original = figure && childSource(figure);
  if (!original) throw new Refusal('noFigure', name);

  const attribute = (key: string): string => figure.getAttribute(key) ?? '';
  const packed = [...new URLSearchParams(attribute('files'))].filter(([, url]) => url.startsWith('data:'));
  const files: DraftFiles = new Map(packed.map(([key, url]) => [key, unpacked(url, `${name} (${key})`)]));
  return {
    name: stemOf(name),
    original,
    files,
    start: { step: attribute('step'), values: attribute('values') },
  };
}

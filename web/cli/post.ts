// An HTML or Markdown file, with the places of its elements in its text.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import MarkdownIt from 'markdown-it';
import { parse, serialize, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { readStages } from '../authoring/children.ts';
import { asEntity } from '../base/markup.ts';
import { applyEdits, type Edit } from './edits.ts';
import { languageFor } from './report.ts';
import { attributesOf, placeOf, type Tag, tagsIn } from './tags.ts';

export const isMarkdown = (file: string): boolean => /\.(md|markdown|mdx)$/i.test(file);
export const isHtml = (file: string): boolean => /\.html?$/i.test(file);

const markdown = new MarkdownIt({ html: true });
const { document } = parseHTML('<!doctype html><html><body></body></html>');
// The element's own reader of children runs here too.
Object.assign(globalThis, { document });

/** Blanks the code in Markdown, where a tag is only an example, and keeps every offset. */
function withoutCode(text: string): string {
  const lines = text.split(/(?<=\n)/);
  const blank = (code: string): string => code.replace(/[^\r\n]/g, ' ');
  for (const { type, map } of markdown.parse(text, {})) {
    if (!map || !['fence', 'code_block', 'inline'].includes(type)) continue;
    const block = lines.slice(...map).join('');
    const masked =
      type === 'inline' ? block.replace(/\\[<`]|(`+)[^`][\s\S]*?(?<!`)\1(?!`)/g, blank) : blank(block);
    masked.split(/(?<=\n)/).forEach((line, i) => {
      lines[map[0] + i] = line;
    });
  }
  return lines.join('');
}

export class Post {
  /** In the order of the text. */
  readonly tags: Tag[];
  /** For a text that was taken out of its page. */
  language?: string;

  constructor(
    readonly file: string,
    readonly text: string,
    /** Latin-1 keeps the bytes of a page that is not UTF-8, whatever it is. */
    readonly encoding: 'utf8' | 'latin1' = 'utf8',
  ) {
    const html = isMarkdown(file) ? withoutCode(text) : text;
    // A byte order mark would count as the start of the body.
    this.tags = tagsIn(parse(html.replace(/^\ufeff/, ' '), { sourceCodeLocationInfo: true }));
  }

  /** Nothing, if it does not mention Fogbow. */
  static read(file: string): Post | undefined {
    const bytes = readFileSync(file);
    const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
    return /fogbow/i.test(bytes.toString('latin1'))
      ? new Post(file, bytes.toString(encoding), encoding)
      : undefined;
  }

  named(name: string): Tag[] {
    return this.tags.filter(({ tagName }) => tagName === name);
  }

  /** The URLs of the images that are not written as tags. */
  markdownImages(): string[] {
    const blocks = isMarkdown(this.file) ? markdown.parse(this.text, {}) : [];
    return blocks
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => (token.type === 'image' ? String(token.attrGet('src')) : []));
  }

  /** With both its tags. */
  written(tag: Tag): string {
    return this.text.slice(placeOf(tag).startOffset, placeOf(tag).endOffset);
  }

  /** Between its tags. */
  content(tag: Tag): string {
    const { startTag, endTag, endOffset } = placeOf(tag);
    return this.text.slice(startTag?.endOffset, endTag?.startOffset ?? endOffset);
  }

  edited(edits: Edit[]): Buffer {
    const text = applyEdits(this.text, edits);
    return Buffer.from(
      this.encoding === 'utf8' ? text : text.replace(/[^\0-\xff]/gu, asEntity),
      this.encoding,
    );
  }

  /** The shader among a figure's children. */
  stagesIn(figure: Tag): ReturnType<typeof readStages> {
    let html = serialize(figure);
    if (isMarkdown(this.file)) {
      // In a list or a quotation, every line begins as the figure's own does.
      const margin = new RegExp(`^[ \\t>]{0,${placeOf(figure).startCol - 1}}`, 'gm');
      const content = this.content(figure).replace(margin, '');
      const isScript = tagsIn(figure).some(({ tagName }) => tagName === 'script');
      html = serialize(parse(isScript ? content : markdown.render(content)));
    }
    const innerHTML = html.replace(/<\/?(html|head|body)>/g, '');
    return readStages(Object.assign(document.createElement('div'), { innerHTML }));
  }

  /** The file's line for a `line` of the `source` that `figure` holds, found by its text under any highlighting. */
  lineOf(figure: Tag, source: string, line: number): number {
    const squeezed = (text: string): string => text.replace(/^[\s>]+|&#?\w+;|[\s<>&"']/g, '');
    const lines = source.split('\n').map(squeezed);
    const wanted = lines[line - 1];
    let earlier = lines.slice(0, line - 1).filter((each) => each === wanted).length;
    const holds = (text: string): boolean =>
      [text, text.replace(/<\/?[a-z][^<>]*>/g, '')].some((each) => squeezed(each) === wanted);
    const index = wanted
      ? this.written(figure)
          .split('\n')
          .findIndex((text) => holds(text) && !earlier--)
      : 0;
    return placeOf(figure).startLine + Math.max(index, 0);
  }

  /** As the element finds it. */
  languageOf(tag: Tag): string {
    if (this.language) return this.language;
    for (let each: Tree.ParentNode | null = tag; each && 'attrs' in each; each = each.parentNode) {
      const { lang } = attributesOf(each);
      if (lang) return languageFor(lang);
    }
    return languageFor(
      this.named('meta')
        .map(attributesOf)
        .find((each) => each.property === 'og:locale')?.content,
    );
  }
}

// The tutorial's Markdown: CommonMark with formulas, heading ids, listings, and words that set values.
import { tex } from '@mdit/plugin-tex';
import katex from 'katex';
import markdownIt, { type Env, type MarkdownIt } from 'markdown-it';
import attrs from 'markdown-it-attrs';
import { createHighlighter } from 'shiki';
import { cutListing } from './listings.ts';

/** The page's data from Eleventy, and a count of the figures rendered so far. */
interface Page {
  figures?: number;
}

const LANGUAGES = ['glsl', 'html', 'css', 'js', 'json', 'sh', 'toml', 'yaml', 'markdown'];
const THEMES = { light: 'github-light-high-contrast', dark: 'github-dark-default' };

function parseAttributes(text: string): Record<string, string> {
  const pairs = [...text.matchAll(/([a-z]+)(?:="([^"]*)")?/g)];
  return Object.fromEntries(pairs.map(([, name, value = '']) => [name, value]));
}

/** Numbers the figures, so that the language switch can name one. */
function figures(markdown: MarkdownIt): void {
  markdown.renderer.rules.html_block = (tokens, i, _, page: Page & Env = {}) =>
    (tokens[i]?.content ?? '').replace(/<fogbow-figure (?!id=)/g, (start) => {
      page.figures = (page.figures ?? 0) + 1;
      return `${start}id="figure-${page.figures}" `;
    });
}

/** A wide one scrolls on a phone, so the keyboard has to be able to reach it. */
function tables(markdown: MarkdownIt): void {
  const isManual = (page: object = {}): boolean => 'manual' in page;
  markdown.renderer.rules.table_open = (...[, , , page]) =>
    isManual(page) ? '<div class="table" tabindex="0"><table>' : '<table>';
  markdown.renderer.rules.table_close = (...[, , , page]) => (isManual(page) ? '</table></div>' : '</table>');
}

/** `[text](set:density=0.01&end=500)` is short for a <fogbow-set>. */
function valueLinks(markdown: MarkdownIt): void {
  markdown.core.ruler.push('sets', ({ tokens }) => {
    let values: string | undefined;
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      if (token.type === 'link_open') values = String(token.attrGet('href')).match(/^set:(.*)/)?.[1];
      if (values && token.tag === 'a')
        Object.assign(token, { tag: 'fogbow-set', attrs: token.nesting > 0 ? [['values', values]] : null });
    }
  });
}

/** A fence with `file="…"` after its language is filled from that file: see `cutListing`. */
async function listings(markdown: MarkdownIt): Promise<void> {
  const highlighter = await createHighlighter({ themes: Object.values(THEMES), langs: LANGUAGES });
  markdown.renderer.rules.fence = (tokens, i) => {
    const { info = '', content = '' } = tokens[i] ?? {};
    const lang = info.split(' ')[0] ?? '';
    const { file } = parseAttributes(info.slice(lang.length));
    const html = highlighter.codeToHtml(file ? cutListing(file, content) : content.trimEnd(), {
      lang: LANGUAGES.includes(lang) ? lang : 'text',
      themes: THEMES,
      defaultColor: 'light-dark()',
      rootStyle: false,
      tabindex: false,
    });
    const caption = file ? `<figcaption>${file.split('/').at(-1)}</figcaption>` : '';
    return `<figure class="listing">${caption}${html}</figure>\n`;
  };
}

function formula(source: string, displayMode: boolean): string {
  const html = katex.renderToString(source, { displayMode, strict: 'error' });
  // A long formula scrolls on a phone, so the keyboard has to be able to reach it.
  return displayMode ? `<div class="formula" tabindex="0">${html}</div>\n` : html;
}

export async function createMarkdown(): Promise<MarkdownIt> {
  const markdown = markdownIt({ html: true, typographer: true });
  markdown.use(tex, { render: formula });
  // `## Title {id=name}`: both languages give a section the same id.
  attrs(markdown, { allowedAttributes: ['id'] });
  figures(markdown);
  tables(markdown);
  valueLinks(markdown);
  await listings(markdown);
  return markdown;
}

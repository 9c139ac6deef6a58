// The tutorial's Markdown: CommonMark with formulas, heading ids, listings, posters and links that set values.
import { tex } from '@mdit/plugin-tex';
import katex from 'katex';
import MarkdownIt from 'markdown-it';
import attrs from 'markdown-it-attrs';
import { createHighlighter } from 'shiki';
import { cutListing } from './listings.ts';
import type { Posters } from './posters.ts';

/** The page's data from Eleventy, and a count of the figures rendered so far. */
interface Page {
  root: string;
  figures?: number;
}

const THEMES = { light: 'github-light-high-contrast', dark: 'github-dark-default' };

function parseAttributes(text: string): Record<string, string> {
  const pairs = [...text.matchAll(/([a-z]+)(?:="([^"]*)")?/g)];
  return Object.fromEntries(pairs.map(([, name, value = '']) => [name, value]));
}

/** Numbers each `<fogbow-figure>` and gives it a poster, as an attribute and as a child that needs no script. */
function figures(markdown: MarkdownIt, posters: Posters): void {
  markdown.renderer.rules.html_block = (tokens, i, _, page: Page) =>
    (tokens[i]?.content ?? '').replace(/<fogbow-figure ([^>]*)>/g, (_, text: string) => {
      const attributes = parseAttributes(text);
      const { path, width, height } = posters.request(attributes);
      const number = (page.figures ?? 0) + 1;
      page.figures = number;
      const loading = number === 1 ? 'eager' : 'lazy';
      return (
        `<fogbow-figure id="figure-${number}" ${text} poster="${page.root}${path}">` +
        `<img src="${page.root}${path}" alt="${attributes.alt}" width="${width}" height="${height}" loading="${loading}">`
      );
    });
}

/** `[text](set:density=0.01&end=500)` sets those values on the figure above it. */
function valueLinks(markdown: MarkdownIt): void {
  markdown.renderer.rules.link_open = (tokens, i, options, page: Page, renderer) => {
    const values = tokens[i]?.attrGet('href')?.match(/^set:(.*)/)?.[1];
    if (values) {
      tokens[i]?.attrSet('href', `#figure-${page.figures}`);
      tokens[i]?.attrSet('data-set', values);
    }
    return renderer.renderToken(tokens, i, options);
  };
}

/** A fence with `file="…"` after its language is filled from that file: see `cutListing`. */
async function listings(markdown: MarkdownIt): Promise<void> {
  const highlighter = await createHighlighter({ themes: Object.values(THEMES), langs: ['glsl', 'html'] });
  markdown.renderer.rules.fence = (tokens, i) => {
    const { info = '', content = '' } = tokens[i] ?? {};
    const lang = info.split(' ')[0] ?? '';
    const { file } = parseAttributes(info.slice(lang.length));
    const html = highlighter.codeToHtml(file ? cutListing(file, content) : content.trimEnd(), {
      lang,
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

export async function createMarkdown(posters: Posters): Promise<MarkdownIt> {
  const markdown = new MarkdownIt({ html: true, typographer: true });
  markdown.use(tex, { render: formula });
  // `## Title {id=name}`: both languages give a section the same id.
  attrs(markdown as never, { allowedAttributes: ['id'] }); // its types name markdown-it's CommonJS twin
  figures(markdown, posters);
  valueLinks(markdown);
  await listings(markdown);
  return markdown;
}

// Finds an author's GLSL text: at `src`, or among the element's children.
import { problem } from '../element/problems.ts';
import type { Problem } from '../engine/records.ts';

export const SOURCE_LIMIT_BYTES = 256 * 1024;

export const TOO_LARGE = problem('The source is over the limit of 256 KB.', '源代码超过了 256 KB 的上限。');

const NO_SOURCE = problem(
  'This figure has no shader. Give it a lesson, a src, or a code block.',
  '这幅图还没有着色器。请指定 lesson 或 src，或者放入一个代码块。',
);

/** XMLHttpRequest, because unlike fetch it honours a UTF-16 byte order mark. */
function download(url: string): Promise<string | Problem> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open('GET', url);
    request.timeout = 30_000;
    request.overrideMimeType('text/plain; charset=utf-8');
    request.onprogress = ({ loaded, total }) => {
      // UTF-16 takes twice the room.
      if (Math.max(loaded, total) <= 2 * SOURCE_LIMIT_BYTES + 2) return;
      resolve(TOO_LARGE);
      request.abort();
    };
    request.onloadend = () => {
      const { status, responseText } = request;
      // Many hosts answer a missing file with their front page.
      if (status === 200 && !/^\s*<(!doctype|html)/i.test(responseText)) resolve(responseText);
      else if (status === 200)
        resolve(problem(`${url} is a web page, not a shader.`, `${url} 是网页，不是着色器。`));
      else if (status)
        resolve(problem(`Could not load ${url} (HTTP ${status}).`, `无法加载 ${url}（HTTP ${status}）。`));
      else
        resolve(
          problem(
            `Could not load ${url}. A file on another site has to allow CORS.`,
            `无法加载 ${url}。其他网站上的文件需要允许跨域（CORS）。`,
          ),
        );
    };
    request.send();
  });
}

// Where site generators put a listing's line numbers: Hexo and Rouge, Hugo, Pygments, and Prism.
const LINE_NUMBERS =
  '.gutter, .rouge-gutter, .lntd:first-child, .ln, [style*="user-select:none"], .linenos, .line-numbers-rows';

function codeBlocks(element: HTMLElement): string[] {
  const copy = document.createElement('template').content.ownerDocument.createElement('div');
  for (const child of element.children) copy.append(copy.ownerDocument.importNode(child, true));
  for (const numbers of copy.querySelectorAll(LINE_NUMBERS)) numbers.remove();
  for (const lineBreak of copy.querySelectorAll('br')) lineBreak.replaceWith('\n');
  // Some highlighters make each line a block, with no line break in the text.
  for (const line of copy.querySelectorAll('pre tr, pre li, pre > div, pre code > div'))
    if (!line.textContent?.endsWith('\n') && line.nextSibling?.nodeValue?.[0] !== '\n') line.append('\n');
  // A column of line numbers can leave an empty block behind.
  return [...copy.querySelectorAll('pre')]
    .map((block) => (block.querySelector('code') ?? block).textContent ?? '')
    .filter((text) => text.trim());
}

function childSource(element: HTMLElement): string | Problem {
  const script = (stage: string): string | undefined =>
    element.querySelector(`script[type="x-shader/x-${stage}"]`)?.textContent ?? undefined;
  // Beside a script, a code block is only a listing.
  const scripted = script('fragment');
  const blocks = scripted === undefined ? codeBlocks(element) : [];
  const fragment = scripted ?? blocks.pop();
  const vertex = script('vertex') ?? blocks.pop();
  if (fragment === undefined) return NO_SOURCE;
  return vertex === undefined ? fragment : `#ifdef VERTEX\n${vertex}\n#else\n${fragment}\n#endif\n`;
}

/** A highlighter may trim the text, or empty its block for a while. */
export function childrenDiffer(element: HTMLElement, loaded?: string): boolean {
  const text = childSource(element);
  return typeof text === 'string' && text.trim() !== loaded?.trim();
}

export async function findSource(element: HTMLElement): Promise<{ text: string | Problem; base: string }> {
  const src = element.getAttribute('src');
  if (src !== null) {
    const { href } = new URL(src, document.baseURI);
    return { text: await download(href), base: href };
  }
  // A script in the head defines the element before its children are parsed.
  if (document.readyState === 'loading') {
    await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
  }
  return {
    text: childSource(element),
    base: new URL(element.getAttribute('base') ?? '', document.baseURI).href,
  };
}

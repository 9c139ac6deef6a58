// Reads the shader that stands among an element's children, as a script or as a highlighted listing.

// Where site generators put a listing's line numbers: Hexo and Rouge, Hugo, Pygments, and Prism.
const LINE_NUMBERS =
  '.gutter, .rouge-gutter, .lntd:first-child, .ln, [style*="user-select:none"], .linenos, .line-numbers-rows';

// Posts often mark GLSL as C or C++ to get it highlighted, so such a block is judged by what it holds.
const OTHER_LANGUAGE =
  /(^|[\s-])(c|cpp|c\+\+|cs|csharp|objectivec|swift|java|kotlin|js|javascript|ts|typescript|python|rust|html|sh|bash)(\s|$)/;
const SHADER_MARKS =
  /#version\b|\bgl_(Position|Frag)|\bmainImage\b|\bvoid\s+main\s*\(\s*(void\s*)?\)|\btransition\s*\(\s*vec2|\bCCEffect\b/;

function isOtherCode(block: Element, text: string): boolean {
  const marked = [block, block.querySelector('code'), block.closest('.highlight, [class*=language-]')];
  const names = marked.map((each) => `${each?.className} ${each?.getAttribute('data-lang')}`).join(' ');
  return OTHER_LANGUAGE.test(names) && !SHADER_MARKS.test(text);
}

/** The text of each block that may be a stage, and how many blocks there are in all. */
function codeBlocks(element: Element): [string[], number] {
  const copy = document.createElement('template').content.ownerDocument.createElement('div');
  for (const child of element.children) copy.append(copy.ownerDocument.importNode(child, true));
  for (const numbers of copy.querySelectorAll(LINE_NUMBERS)) numbers.remove();
  for (const lineBreak of copy.querySelectorAll('br')) lineBreak.replaceWith('\n');
  // Some highlighters make each line a block, with no line break in the text.
  for (const line of copy.querySelectorAll('pre tr, pre li, pre > div, pre code > div'))
    if (!line.textContent?.endsWith('\n') && line.nextSibling?.nodeValue?.[0] !== '\n') line.append('\n');
  // A column of line numbers can leave an empty block behind.
  const blocks = [...copy.querySelectorAll('pre')]
    .map((block) => [block, (block.querySelector('code') ?? block).textContent ?? ''] as const)
    .filter(([, text]) => text.trim());
  return [blocks.filter(([block, text]) => !isOtherCode(block, text)).map(([, text]) => text), blocks.length];
}

/** `unread` counts the code blocks that are no part of `text`. */
export function readStages(element: Element): { text?: string; unread: number } {
  const script = (stage: string): string | undefined =>
    element.querySelector(`script[type="x-shader/x-${stage}"]`)?.textContent ?? undefined;
  // Beside a script, a code block is only a listing.
  const scripted = script('fragment');
  const [blocks, count] = scripted === undefined ? codeBlocks(element) : [[], 0];
  const others = count - blocks.length;
  const fragment = scripted ?? blocks.pop();
  const vertex = script('vertex') ?? blocks.pop();
  const isPair = fragment !== undefined && vertex !== undefined;
  return {
    text: isPair ? `#ifdef VERTEX\n${vertex}\n#else\n${fragment}\n#endif\n` : fragment,
    unread: others + blocks.length,
  };
}

export const childSource = (element: Element): string | undefined => readStages(element).text;

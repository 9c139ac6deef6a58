// Reads the shader that stands among an element's children, as a script or as a highlighted listing.

// Where site generators put a listing's line numbers: Hexo and Rouge, Hugo, Pygments, and Prism.
const LINE_NUMBERS =
  '.gutter, .rouge-gutter, .lntd:first-child, .ln, [style*="user-select:none"], .linenos, .line-numbers-rows';

function codeBlocks(element: Element): string[] {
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

export function childSource(element: Element): string | undefined {
  const script = (stage: string): string | undefined =>
    element.querySelector(`script[type="x-shader/x-${stage}"]`)?.textContent ?? undefined;
  // Beside a script, a code block is only a listing.
  const scripted = script('fragment');
  const blocks = scripted === undefined ? codeBlocks(element) : [];
  const fragment = scripted ?? blocks.pop();
  const vertex = script('vertex') ?? blocks.pop();
  if (fragment === undefined) return undefined;
  return vertex === undefined ? fragment : `#ifdef VERTEX\n${vertex}\n#else\n${fragment}\n#endif\n`;
}

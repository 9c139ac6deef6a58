// Gives a shadow root its style sheets.

const sheets = new Map<string, CSSStyleSheet>();

export function adoptStyle(root: ShadowRoot, css: string): void {
  // A strict Content Security Policy forbids <style>, but Firefox before 101 has nothing else.
  if (!root.adoptedStyleSheets) {
    if (![...root.children].some(({ textContent }) => textContent === css))
      root.appendChild(document.createElement('style')).textContent = css;
    return;
  }
  let sheet = sheets.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

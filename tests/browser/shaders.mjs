// Small shaders whose pictures are known, and ways to put them in a page and type in them.
import { assertColor, exported, settleAll } from './harness.mjs';

/** One colour: red from its slider, and the green that is given. */
export const solid = (green = '0.0', red = 1) => `uniform float red; //! slider[0, ${red}, 1]
void main() {
  gl_FragColor = vec4(red, ${green}, 0.0, 1.0);
}
`;

export const tag = (attributes, shader) =>
  `<fogbow-figure ${attributes}>${shader ? `<pre>${shader}</pre>` : ''}</fogbow-figure>`;

export const lineWith = (page, text) => page.locator('.cm-line', { hasText: text });

export const sourceOf = (page, index = 0) =>
  page.evaluate((index) => document.querySelectorAll('fogbow-figure')[index].source, index);

export async function typeAfter(page, line, text) {
  await lineWith(page, line).last().click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(text);
}

export async function assertShows(page, color) {
  await settleAll(page);
  assertColor((await exported(page, 8, 8)).at(4, 6), color);
}

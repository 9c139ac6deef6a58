// What the playground's tests share: the built site under its strict policy, and a reader's ways with files and code.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { assertColor, DIST, exported, STRICT_CSP, useBrowser } from './harness.mjs';

export const LAPTOP = { width: 1280, height: 800 };

export const solid = (color) => `void main() { gl_FragColor = vec4(${color}, 1.0); }`;

export const textured = (name) =>
  `uniform sampler2D picture; //! texture["${name}"]\n${solid('texture2D(picture, vec2(0.5)).rgb')}`;

export function png(...rgb) {
  return PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...rgb, 255]) });
}

/** Until the page has done all that was asked of it, and the figure shows that. */
export async function idle(page) {
  await page.waitForFunction(() => !document.querySelector('#desk[aria-busy]'));
  await page.evaluate(() => document.querySelector('fogbow-figure').settled());
}

async function visit(rig, t, path = 'playground.html', options = {}) {
  for (const name of new Set([path, 'playground.html', 'zh/playground.html'])) {
    const [body, headers] = [readFileSync(`${DIST}site/${name}`), { 'Content-Security-Policy': STRICT_CSP }];
    rig.server.files.set(`/dist/site/${name}`, { body, type: 'text/html', headers });
  }
  const defaults = { viewport: LAPTOP, reducedMotion: 'reduce', settle: false };
  const page = await rig.visit(t, `${rig.server.origin}/dist/site/${path}`, { ...defaults, ...options });
  await page.evaluate(() => customElements.whenDefined('fogbow-figure').then(() => {}));
  await idle(page);
  return page;
}

/** Call once in a test file. `open(t, path, options)` gives a page of the site, by default the playground. */
export function useSite() {
  const rig = useBrowser();
  return { rig, open: (...args) => visit(rig, ...args) };
}

/** In the same browser. */
export async function newTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await idle(tab);
  return tab;
}

/** `files` maps names to strings or bytes. They fall on the editor, which would like to insert them. */
export async function drop(page, files) {
  const entries = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString('base64')]);
  await page.locator('.cm-content').evaluate((target, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of entries)
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    target.dispatchEvent(
      new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true, composed: true }),
    );
  }, entries);
  await idle(page);
}

/** Returns at once, before the figure has compiled or saved it. */
export async function typeAtEnd(page, text) {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText(text);
}

export async function press(page, name) {
  await page.getByRole('button', { name }).first().click();
  await idle(page);
}

export async function choose(page, menu, name) {
  if (!(await page.locator(`.${menu}[open]`).count())) await page.locator(`.${menu} > summary`).click();
  await page.locator(`.${menu}`).getByRole('button', { name }).first().click();
  await idle(page);
}

export const source = (page) => page.locator('fogbow-figure').evaluate((figure) => figure.source);

export const drafts = (page) => page.locator('#drafts b').allTextContents();

export const files = (page) => page.locator('#files b').allTextContents();

export async function assertPicture(page, color) {
  assertColor((await exported(page, 8, 8)).at(4, 4), color);
}

export const slide = (page, value) =>
  page.locator('input[type=range][name=red]').evaluate((input, value) => {
    input.value = Number(input.min) + value * (input.max - input.min);
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  }, value);

export async function reload(page) {
  await page.reload();
  await idle(page);
}

// Living in somebody else's page: its host, its scripts and styles, its layout, and its reader's hands.
import assert from 'node:assert/strict';
import { copyFile, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import axe from 'axe-core';
import {
  assertColor,
  DIST,
  differing,
  pageHtml,
  STRICT_CSP,
  settleAll,
  shown,
  startServer,
  useBrowser,
} from './harness.mjs';

const rig = useBrowser();

const tag = (attributes) => `<fogbow-figure ${attributes}></fogbow-figure>`;
const DISC = tag('lesson="rainbow" step="disc"');
const SPACER = '<div style="height: 4000px"></div>';

async function assertDisc(page, index = 0) {
  const { at, width, height } = await shown(page, index);
  assertColor(at(width / 2, height / 2), [0, 255, 0]);
  assertColor(at(width / 20, height * 0.8), [0, 0, 0]);
}

async function gzippedSince(start) {
  const paths = new Set(rig.server.requests.slice(start).filter((path) => path.startsWith('/dist/')));
  const files = await Promise.all([...paths].map((path) => readFile(DIST + path.slice('/dist/'.length))));
  return files.reduce((sum, file) => sum + gzipSync(file).length, 0);
}

test('figures far below the fold cost 8 KB, and all three lessons 92 KB', async (t) => {
  const start = rig.server.requests.length;
  const figures = ['triangles', 'fog', 'rainbow'].map((lesson) =>
    tag(`lesson="${lesson}" paused style="width: 96px"`),
  );
  const page = await rig.open(t, SPACER + figures.join(''), { settle: false });
  await page.waitForTimeout(300);
  assert.ok((await gzippedSince(start)) <= 8000);
  await page.evaluate(async () => {
    for (const each of document.querySelectorAll('fogbow-figure')) {
      await each.settled();
      for (const { name } of each.steps) await Object.assign(each, { step: name }).settled();
    }
  });
  assert.ok((await gzippedSince(start)) <= 92_000);
});

for (const [width, lang] of [
  [375, 'en'],
  [375, 'zh'],
  [760, 'en'],
]) {
  test(`space is reserved, so nothing jumps when figures load, at ${width} px in ${lang}`, async (t) => {
    const figures = [
      'lesson="triangles"',
      'lesson="triangles" step="layout"',
      'lesson="fog" step="vertex" paused aspect="4"',
      'lesson="fog" step="clear" controls="none" paused aspect="4"',
      'lesson="rainbow" step="smooth" controls="radius softness" steps="ring smooth"',
      'lesson="drop" aspect="8"',
    ];
    const page = await rig.open(t, SPACER + figures.map(tag).join(''), {
      settle: false,
      lang,
      viewport: { width, height: 600 },
    });
    const heights = () =>
      page.locator('fogbow-figure').evaluateAll((all) => all.map(({ offsetHeight }) => offsetHeight));
    const reserved = await heights();
    await settleAll(page);
    assert.deepEqual(await heights(), reserved);
  });
}

test('the picture follows its box through resizing, hiding, and flex, grid and table layouts', async (t) => {
  const page = await rig.open(
    t,
    `<div id="box" style="width: 300px">${DISC}</div><details id="fold"><summary>More</summary>${DISC}</details>
     <div style="display: flex; width: 200px">${DISC}</div><div style="display: grid; width: 200px">${DISC}</div>
     <table style="width: 206px"><tr><td>${DISC}</table>`,
    { deviceScaleFactor: 2 },
  );
  await page.evaluate(() => {
    box.style.width = '240px';
    fold.style.width = '160px';
    fold.open = true;
  });
  await page.waitForFunction(() => figure.shadowRoot.querySelector('canvas').width === 480);
  await settleAll(page);
  const widths = await page
    .locator('[part~=picture] canvas')
    .evaluateAll((all) => all.map(({ width }) => width));
  assert.deepEqual(widths, [480, 320, 400, 400, 400]);
  await assertDisc(page, 1);
});

test("a second copy of the script, and the page's own Module, #canvas and CSS, clash with nothing", async (t) => {
  const plain = await rig.open(t, DISC);
  const head = `<script>var Module = { mine: true }; var known = new Set([...Object.keys(window), 'known'])</script>
    <style>div, canvas, input, label, button { all: unset; display: none !important }
      body { line-height: 3; letter-spacing: 4px; text-align: center; text-transform: uppercase; text-indent: 2em; white-space: pre }
      fogbow-figure { text-indent: 3em }</style>
    <script type="module" src="/dist/fogbow.js"></script><script type="module" src="/dist/fogbow.js?again"></script>`;
  const page = await rig.open(t, `${DISC}<canvas id="canvas" width="7"></canvas>`, { head });
  const look = async (each) => (await each.locator('fogbow-figure').screenshot()).toString('base64');
  assert.ok((await look(page)) === (await look(plain)), 'it looks as it does on a bare page');
  await page.addScriptTag({ url: '/dist/fogbow.standalone.js' });
  const theirs = await page.evaluate(() => [
    Module,
    canvas.width,
    Object.keys(window).filter((key) => !known.has(key)),
  ]);
  assert.deepEqual(theirs, [{ mine: true }, 7, []]);
  assert.deepEqual(page.errors, []);
});

test("the wheel, a vertical swipe and the page's keys are left to the page", async (t) => {
  const page = await rig.open(
    t,
    `${tag('lesson="fog" paused aspect="2" style="width: 300px"')}<input id="mine">${SPACER}`,
    { hasTouch: true },
  );
  const params = await page.evaluate(() => figure.params);
  await page.locator('#mine').pressSequentially('a b');
  await page.keyboard.press('Backspace');
  assert.equal(await page.locator('#mine').inputValue(), 'a ');

  await page.mouse.move(150, 100);
  await page.mouse.wheel(0, 30);
  await page.waitForFunction(() => scrollY === 30);
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 150, y: 110 }] });
  for (const y of [106, 100, 80, 50, 20])
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: 150, y }] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.waitForFunction(() => scrollY > 60);
  assert.deepEqual(await page.evaluate(() => figure.params), params);
});

test('a figure works in a shadow root, in a form, and after a pjax cache has cloned it', async (t) => {
  const page = await rig.open(t, `<div id="host" lang="zh"></div><form id="form">${DISC}</form>`);
  await page.evaluate(async (html) => {
    form.onsubmit = () => console.error('submitted');
    host.attachShadow({ mode: 'open' }).innerHTML = html;
    form.replaceChildren(figure.cloneNode(true));
    await Promise.all([host.shadowRoot.firstChild.settled(), figure.settled()]);
  }, DISC);
  await page.getByRole('spinbutton', { name: 'Radius' }).press('Enter');
  assert.ok(await page.getByRole('slider', { name: '半径' }).isVisible());
  await assertDisc(page, 0);
  await assertDisc(page, 1);
  assert.deepEqual(page.errors, []);
});

test("typing in a figure does not set off the page's shortcuts", async (t) => {
  const page = await rig.open(t, DISC);
  await page.evaluate(() => {
    // As slide decks and blog themes do. To them, the target is the element and not an input.
    document.addEventListener('keydown', (event) => event.key === 'Escape' || event.preventDefault());
  });
  await page.locator('input[name=radius]').press('ArrowRight');
  assert.equal(await page.evaluate(() => figure.get('radius')), 0.51);
});

test('it works, styled, under a strict Content Security Policy', async (t) => {
  const init = () =>
    document.addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective));
  const figures =
    DISC + tag('lesson="fog" paused aspect="8"') + tag('lesson="triangles" step="layout" aspect="8"');
  const page = await rig.open(t, figures, { headers: { 'Content-Security-Policy': STRICT_CSP }, init });
  await assertDisc(page);
  assert.equal(
    await page
      .locator('.control')
      .first()
      .evaluate((box) => getComputedStyle(box).display),
    'flex',
  );
  assert.deepEqual(page.errors, []);
});

test('it works from another origin that serves .wasm with the wrong type, and says so when a file is missing', async (t) => {
  const cdn = await startServer({ cors: true });
  t.after(cdn.close);
  const head = `<script type="module" src="${cdn.origin}/dist/fogbow.js"></script>`;
  cdn.files.set('/dist/engine.wasm', { body: await readFile(`${DIST}engine.wasm`), type: 'text/plain' });
  const page = await rig.open(t, DISC, { head });
  await assertDisc(page);
  assert.deepEqual(page.errors, []);

  cdn.files.set('/dist/engine.wasm', { status: 404 });
  const broken = await rig.open(t, DISC, { head });
  assert.match(await broken.locator('[part~=message]').textContent(), /engine\.wasm.*404/);
});

test('the standalone script works alone, from file://', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'fog bow '));
  t.after(() => rm(folder, { recursive: true }));
  await copyFile(`${DIST}fogbow.standalone.js`, join(folder, 'one.js'));
  await writeFile(join(folder, 'post.html'), pageHtml(DISC, { head: '<script src="one.js"></script>' }));
  const page = await rig.visit(t, pathToFileURL(join(folder, 'post.html')).href);
  assert.equal(differing(await shown(page), await shown(await rig.open(t, DISC))), 0);
  assert.deepEqual(page.errors, []);
});

test('a site generator can import either script in Node', async () => {
  assert.equal(typeof (await import(pathToFileURL(`${DIST}fogbow.js`))).FogbowFigure, 'function');
  await assert.doesNotReject(import(pathToFileURL(`${DIST}fogbow.standalone.js`)));
});

for (const [lang, style] of [
  ['en', ''],
  ['zh', 'color: #ddd; background: #16181d'],
]) {
  test(`axe finds nothing serious, in ${lang} on ${style ? 'dark' : 'light'}`, async (t) => {
    const figures = [
      'lesson="triangles"',
      'lesson="triangles" step="layout"',
      'lesson="fog" paused aspect="8"',
      'lesson="rainbow" step="smooth"',
      'lesson="rainbow" step="wrong"',
    ];
    const page = await rig.open(t, `<main style="${style}">${figures.map(tag).join('')}</main>`, { lang });
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => axe.run('main', { resultTypes: ['violations'] }));
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
}

test('hundreds of figures get their frames a few at a time, and one that is asked for at once', async (t) => {
  const page = await rig.open(t, SPACER + DISC.repeat(200), { head: '', settle: false });
  const [framed, heights] = await page.evaluate(async () => {
    const all = [...document.querySelectorAll('fogbow-figure')];
    await import('/dist/fogbow.js');
    const framed = all.filter(({ shadowRoot }) => shadowRoot).length;
    await all.at(-1).settled();
    while (!all.every(({ shadowRoot }) => shadowRoot)) await new Promise(requestAnimationFrame);
    return [framed, [...new Set(all.map(({ offsetHeight }) => offsetHeight))]];
  });
  assert.ok(framed > 0 && framed < 100, `${framed} at once`);
  assert.equal(heights.length, 1);
  await assertDisc(page, 199);
});

test('the scripts have no static block, the one syntax of ES2022 that the oldest browsers lack', async () => {
  for (const file of (await readdir(DIST)).filter((name) => name.endsWith('.js')))
    assert.doesNotMatch(await readFile(DIST + file, 'utf8'), /\bstatic\s*\{/, file);
});

// Networks and hosts that are less kind: a figure says what went wrong, and mends itself when it can.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { assertColor, DIST, exported, settleAll, shown, useBrowser } from './harness.mjs';
import { assertShows, solid, tag } from './shaders.mjs';

const rig = useBrowser();

const message = (page) => page.locator('[part~=message]');
const built = (pattern) => `/dist/${readdirSync(DIST).find((file) => pattern.test(file))}`;
const TEXTURED = `uniform sampler2D map; //! texture["dot.png"]
void main() { gl_FragColor = texture2D(map, vec2(0.5)); }`;
const DOT = { body: PNG.sync.write({ width: 1, height: 1, data: Buffer.from([9, 99, 199, 255]) }) };

/** With no script asking. */
async function assertRecovers(page, color) {
  await message(page).waitFor({ state: 'hidden' });
  await page.locator('[part~=canvas] canvas').waitFor();
  await settleAll(page);
  assertColor((await shown(page)).at(9, 9), color);
}

for (const [what, path, broken] of [
  ['the engine is a login page', () => '/dist/engine.wasm', { body: '<html>', type: 'text/html' }],
  ['the view is cut off', () => built(/^fogbow-view/), { status: 0 }],
  ['the panel is cut off', () => built(/^fogbow-fittings/), { status: 0 }],
  ['the compiler is a login page', () => '/dist/authoring.wasm', { body: '<html>', type: 'text/html' }],
  ['the words are refused', () => built(/^fogbow-en-figure/), { status: 503 }],
  ['the compiler is cut off', () => built(/^fogbow-authored/), { status: 0 }],
  ['the shader is cut off', () => '/net/a.glsl', { status: 0 }],
  ['its image is refused', () => '/net/dot.png', { status: 502 }],
]) {
  test(`it tries again by itself after ${what}, and keeps what a script asked`, async (t) => {
    const { files } = rig.server;
    const tinted = `uniform float k; //! slider[0, 0, 1]\n${TEXTURED.replace('= texture2D', '= k * texture2D')}`;
    const mend = () => {
      files.delete(path());
      files.set('/net/a.glsl', { body: tinted }).set('/net/dot.png', DOT);
    };
    t.after(mend);
    mend();
    files.set(path(), broken);
    const page = await rig.open(t, tag('src="/net/a.glsl"'));
    await page.evaluate(() => figure.set('k', 1));
    assert.doesNotMatch(await message(page).innerText(), /TypeError|CORS|undefined|no-code/);
    assert.ok(await page.getByRole('button', { name: 'Try again' }).isVisible());
    assert.ok((await page.evaluate(() => figure.diagnostics)).some(({ severity }) => severity === 'error'));
    mend();
    await assertRecovers(page, [9, 99, 199]);
  });
}

test('the picture goes ahead of a slow panel, unless the reader has work to come back to', async (t) => {
  const fittings = built(/^fogbow-fittings/);
  t.after(() => rig.server.files.delete(fittings));
  const holdBack = () => {
    const { promise, resolve } = Promise.withResolvers();
    rig.server.files.set(fittings, { delay: promise });
    return resolve;
  };
  const source = (green) =>
    `uniform float k; //! slider[0, 0, 1]\nvoid main() { gl_FragColor = vec4(k, ${green}, 0.0, 1.0); }`;
  const canvas = (page) => page.locator('[part~=canvas] canvas');

  let arrive = holdBack();
  const page = await rig.open(t, tag('', source('0.2')), { settle: false });
  await canvas(page).waitFor();
  assertColor((await shown(page)).at(9, 9), [0, 51, 0]);
  await page.evaluate((edited) => {
    window.heard = [];
    figure.addEventListener('fogbow-change', ({ detail }) => heard.push([detail.value, figure.link !== '']));
    figure.set('k', 1);
    figure.source = edited;
  }, source('0.8'));
  arrive();
  await settleAll(page);
  assert.deepEqual(await page.evaluate(() => heard), [[1, true]]);
  assert.equal(await page.getByRole('slider').inputValue(), '1');

  arrive = holdBack();
  await page.route('**/*', (route) => route.continue()); // which turns the cache off
  await page.reload();
  await page.waitForTimeout(500);
  assert.equal(await canvas(page).count(), 0);
  arrive();
  await settleAll(page);
  assertColor((await shown(page)).at(9, 9), [255, 204, 0]);
});

test('a file that keeps failing is asked for a few times, and the poster stays meanwhile', async (t) => {
  const [frames, { files, requests }] = [built(/^fogbow-frames/), rig.server];
  t.after(() => files.delete(frames));
  files.set(frames, { status: 503 }).set('/net/poster.png', DOT).set('/net/away.png', { status: 503 });
  const source = `//! pass[only]\n${TEXTURED.replace('dot.png', '/net/away.png')}`;
  const start = requests.length;
  const page = await rig.open(t, tag('poster="/net/poster.png"', source));
  await page.waitForTimeout(1500);
  assert.ok(requests.slice(start).filter((path) => path === frames).length <= 4);
  const { at, height } = await shown(page);
  assertColor(at(9, height - 9), [9, 99, 199]);
});

test('offline, a lesson, an edit and a panel wait, and go on when the network is back', async (t) => {
  const page = await rig.open(t, tag('lesson="triangles" lang="zh"'));
  const offline = async (act) => {
    await page.context().setOffline(true);
    await act();
    await settleAll(page);
    assert.match(await message(page).innerText(), /检查网络/);
    await page.context().setOffline(false);
  };
  await offline(() => page.evaluate(() => Object.assign(figure, { lesson: 'rainbow', step: 'fill' }) && 0));
  await assertRecovers(page, [0, 255, 0]);
  await offline(() => page.evaluate((text) => Reflect.set(figure, 'source', text), solid()));
  await assertRecovers(page, [255, 0, 0]);
  await offline(() => page.getByRole('button', { name: '代码' }).click());
  await page.locator('.cm-content').waitFor();
  await assertRecovers(page, [255, 0, 0]);
});

test('after a redeploy has removed a file, a button reloads the page with the work in it', async (t) => {
  const page = await rig.open(t, tag('', solid()));
  await page.evaluate((text) => Reflect.set(figure, 'source', text), solid('1.0'));
  rig.server.files.set(built(/^fogbow-editor/), { status: 404 });
  await page.getByRole('button', { name: 'Code' }).click();
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Reload the page' }).click(),
  ]);
  rig.server.files.delete(built(/^fogbow-editor/));
  await assertShows(page, [255, 255, 0]);
});

test('a message names the URL and the cause, and CORS only for another site', async (t) => {
  const { files, origin } = rig.server;
  const elsewhere = origin.replace('127.0.0.1', 'localhost');
  const using = (image) => tag('', TEXTURED.replace('dot.png', image));
  files.set('/corrupt.png', { body: DOT.body.subarray(0, 40), type: 'image/png' });
  files.set('/front.png', { body: '<!DOCTYPE html>', type: 'text/html' });
  files.set('/cut.glsl', { body: solid(), headers: { 'Content-Length': 999, Connection: 'close' } });
  files.set('/closed.png', DOT);
  const cases = [
    [using('/absent.png'), /absent\.png \(HTTP 404\)/],
    [using('/corrupt.png'), /corrupt\.png.* damaged/],
    [using('/front.png'), /front\.png is a web page/],
    [tag('src="/cut.glsl"'), /reach .*cut\.glsl/],
    [using(`${elsewhere}/closed.png`), /closed\.png.*CORS/],
    [tag('src="http://[bad"'), /not a URL/],
  ];
  const page = await rig.open(t, cases.map(([html]) => html).join(''));
  const messages = await message(page).allInnerTexts();
  for (const [i, [, expected]] of cases.entries()) assert.match(messages[i], expected);
  assert.equal(messages.filter((text) => text.includes('CORS')).length, 1);

  files.set('/absent.png', DOT);
  await page.getByRole('button', { name: 'Try again' }).first().click();
  await assertShows(page, [9, 99, 199]);
});

test('the standalone script reads alike in a GBK page, and in one that states no charset', async (t) => {
  for (const type of ['text/html; charset=gbk', 'text/html']) {
    const body = `<!doctype html><script src="/dist/fogbow.standalone.js"></script>
      ${tag('lesson="sky" step="bow" values="radius=10" lang="zh" style="width: 99px"')}`;
    rig.server.files.set('/old.html', { body, type });
    const page = await rig.visit(t, `${rig.server.origin}/old.html`);
    const { label, unit } = await page.evaluate(() => figure.params.find(({ name }) => name === 'radius'));
    assert.match(label, /半径/);
    assert.equal(unit, 'µm');
    assert.deepEqual(page.errors, []);
  }
});

test('files that the page hands over feed the shader by name, and travel in its link', async (t) => {
  const page = await rig.open(t, tag('', TEXTURED.replace('dot.png', 'images/Dot.png')));
  await page.evaluate(
    (bytes) => Reflect.set(figure, 'files', { 'dot.png': new Blob([Uint8Array.from(bytes)]) }),
    [...DOT.body],
  );
  await assertShows(page, [9, 99, 199]);
  const copy = await rig.visit(t, await page.evaluate(() => figure.link));
  await copy.getByRole('button', { name: 'Run' }).click();
  assertColor((await exported(copy, 4, 4)).at(1, 1), [9, 99, 199]);
});

// Words that take part in a figure, and the attributes `sync`, `compare` and `listing`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { assertColor, STRICT_CSP, settleAll, shown, useBrowser } from './harness.mjs';

const rig = useBrowser();

const source = (most = 1) => `uniform float red; //! slider[0, 0.2, ${most}] en="Redness"
uniform bool blue; //! checkbox[false]
// a <b>comment</b>
void main() { gl_FragColor = vec4(red, 0.0, float(blue), 1.0); }`;
const figure = (attributes, text = source()) =>
  `<fogbow-figure ${attributes}><script type="x-shader/x-fragment">${text}</script></fogbow-figure>`;
const reds = (page) => page.$$eval('fogbow-figure', (all) => all.map((each) => each.get('red')));

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(
    violations.filter(({ impact }) => /serious|critical/.test(impact)).map(({ id }) => id),
    [],
  );
  assert.deepEqual(page.errors, []);
}

test('words set the figure before them or the one they name, by mouse or keyboard', async (t) => {
  const page = await rig.open(
    t,
    `${figure('id="a" aspect="8"')}${figure('id="b" aspect="8"')}
    <p><fogbow-set values="red=0.9&blue=true">near</fogbow-set> <fogbow-set for="a" values="green=1&red=5">far</fogbow-set>`,
    { headers: { 'Content-Security-Policy': STRICT_CSP } },
  );
  await page.getByRole('button', { name: 'near' }).click();
  await page.waitForFunction(() => b.get('red') === 0.9 && b.get('blue'));
  assert.deepEqual(await reds(page), [0.2, 0.9]);
  await page.getByRole('button', { name: 'far' }).press('Space');
  await page.waitForFunction(() => a.get('red') === 1);
  await assertAccessible(page);
});

test('they bring the figure towards the screen, and stay on it themselves', async (t) => {
  const gap = (height) => `<div style="height:${height}px"></div>`;
  const words = (name) => `<fogbow-set for="a" values="red=1">${name}</fogbow-set>`;
  const body =
    gap(900) +
    words('above') +
    gap(1500) +
    figure('id="a"') +
    words('close') +
    gap(1500) +
    words('below') +
    gap(900);
  const page = await rig.open(t, body, { reducedMotion: 'reduce', settle: false });
  for (const [name, least, most] of [
    ['below', 700, 780],
    ['above', 20, 80],
    ['close', 400, 780],
  ]) {
    const button = page.getByRole('button', { name, exact: true });
    await button.evaluate((each) => each.scrollIntoView({ block: 'center' }));
    await button.click();
    await page.waitForFunction(() => a.get('red') === 1);
    const { y } = await button.boundingBox();
    assert.ok(y > least && y < most, `${name} is at ${y}`);
  }
  assert.equal(Math.round((await page.locator('#a').boundingBox()).y) || 0, 0);
});

test('a value follows its figure, and can be typed, dragged and stepped', async (t) => {
  const body = `<p>It is <fogbow-value name="red">some</fogbow-value> <fogbow-value name="blue"></fogbow-value></p>${figure('aspect="8"')}`;
  const page = await rig.open(t, body);
  const field = page.locator('fogbow-value').getByRole('spinbutton', { name: 'Redness' });
  assert.equal(await field.inputValue(), '0.2');
  await page.evaluate(() => figure.setAttribute('values', 'red=0.3'));
  await settleAll(page);
  assert.deepEqual([await field.inputValue(), await page.textContent('fogbow-value')], ['0.3', '0.3']);

  const { x, y } = await field.boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 95, y + 5, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await reds(page), [0.6]);
  await field.click();
  await page.keyboard.type('7\n');
  assert.deepEqual([await reds(page), await field.inputValue()], [[1], '1']);
  await page.keyboard.press('ArrowDown');
  assert.deepEqual(await reds(page), [0.99]);
  await page.locator('fogbow-value').getByRole('checkbox').check();
  assert.equal(await page.evaluate(() => figure.get('blue')), true);
  await assertAccessible(page);

  const plain = await rig.open(t, body, { javaScriptEnabled: false, settle: false });
  assert.equal((await plain.innerText('p')).trim(), 'It is some');
});

test('a group shares its changes, each within its own range, and with a figure that comes later', async (t) => {
  const page = await rig.open(
    t,
    figure('id="a" sync="g"') + figure('id="b" sync="g"', source(0.5)) + figure('sync="other"'),
  );
  await page.evaluate(() => a.set('red', 0.8));
  assert.deepEqual(await reds(page), [0.8, 0.5, 0.2]);
  await page.evaluate((html) => document.body.insertAdjacentHTML('beforeend', html), figure('sync="g"'));
  await settleAll(page);
  assert.deepEqual(await reds(page), [0.8, 0.5, 0.2, 0.8]);
  await page.locator('#b [name=red]').fill('0.4');
  assert.deepEqual(await reds(page), [0.4, 0.4, 0.2, 0.4]);
  await page.evaluate(() => b.reset());
  await settleAll(page);
  assert.deepEqual(await reds(page), [0.2, 0.2, 0.2, 0.2]);
});

test('a wipe shows the figure as it stands, and beside it with other values', async (t) => {
  const page = await rig.open(
    t,
    figure('compare="blue=true" paused', `uniform float time;\n${source().replace('0.0,', 'time,')}`),
  );
  const assertSides = async (x, left, right) => {
    await settleAll(page);
    const { at } = await shown(page);
    assertColor(at(x - 30, 40), left);
    assertColor(at(x + 30, 40), right);
  };
  await assertSides(320, [51, 0, 0], [51, 0, 255]);
  await page.evaluate(() => Object.assign(figure, { time: 0.4 }).set('red', 1));
  await page.mouse.move(328, 100);
  await page.mouse.down();
  await page.mouse.move(168, 100);
  await page.mouse.up();
  await assertSides(160, [255, 102, 0], [255, 102, 255]);
  await page.locator('[part~=wipe]').getByRole('slider').press('PageUp');
  await assertSides(224, [255, 102, 0], [255, 102, 255]);
  await assertAccessible(page);

  const copy = await rig.visit(t, await page.evaluate(() => figure.link));
  assert.equal(await copy.getAttribute('fogbow-figure', 'compare'), 'blue=true');
  await page.evaluate(() => Object.assign(figure, { compare: 'green=1' }).settled());
  assert.match(
    await page.evaluate(() => figure.diagnostics.find(({ severity }) => severity === 'error').message),
    /green/,
  );
  await page.evaluate(() => figure.removeAttribute('compare'));
  await assertSides(224, [255, 102, 0], [255, 102, 0]);
});

test('a listing shows the lines that it picks as text, follows an edit, and gives way to the editor', async (t) => {
  const page = await rig.open(t, figure('listing="3-4"'));
  const listing = page.locator('[part~=listing]');
  assert.equal(await listing.textContent(), `${source().split('\n').slice(2).join('\n')}\n`);
  await page.evaluate((text) => Object.assign(figure, { listing: '', source: text }).settled(), source(2));
  assert.equal(await listing.textContent(), `${source(2)}\n`);
  await assertAccessible(page);
  await page.getByRole('button', { name: 'Code' }).click();
  await listing.waitFor({ state: 'detached' });
});

test('a page without them loads none of their code', async (t) => {
  rig.server.requests.length = 0;
  await rig.open(t, figure(''));
  assert.deepEqual(
    rig.server.requests.filter((path) => /-(extras|words)-/.test(path)),
    [],
  );
});

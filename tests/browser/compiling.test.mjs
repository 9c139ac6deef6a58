// A driver that takes its time, as on Windows: the page never waits for it, and the last picture stays meanwhile.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, settleAll, shown, useBrowser } from './harness.mjs';
import { slowDriver } from './spies.mjs';

const rig = useBrowser();

const shader = (red) => `#version 300 es
//! step[one]
//! step[two] showpiece
precision highp float;
out vec4 fragColor;
void main() {
  float red = ${red};
#ifdef STEP_ONE
  fragColor = vec4(red, 1.0, 0.0, 1.0);
#else
  fragColor = vec4(red, 0.0, 0.0, 1.0);
#endif
}`;
const own = (source) =>
  `<fogbow-figure><script type="x-shader/x-fragment">${source}</script></fogbow-figure>`;
const open = (t, body) => rig.open(t, body, { init: slowDriver });
const middle = async (page) => (await shown(page)).at(100, 100);
const stalls = (page) => page.evaluate(() => driver.stalls);

test('lessons, their steps, plots and passes, and the inspector never wait for the driver', async (t) => {
  const tags = ['lesson="fog" step="exp"', 'lesson="rainbow"', 'lesson="screenfog" step="depth"'];
  const page = await open(
    t,
    tags.map((each) => `<fogbow-figure ${each} paused style="width: 200px"></fogbow-figure>`).join(''),
  );
  const [plotted, color] = await page.evaluate(async () => {
    const [fog, rainbow] = document.querySelectorAll('fogbow-figure');
    rainbow.step = 'fill';
    const { color } = await rainbow.trace(0.5, 0.5);
    return [Boolean(fog.shadowRoot.querySelector('.aid path')), color];
  });
  assert.deepEqual([plotted, color], [true, [0, 1, 0, 1]]);
  assert.equal(await stalls(page), 0);
});

test('the last picture stays until the driver has finished an edit or a step', async (t) => {
  const page = await open(t, own(shader('0.2')));
  for (const [change, before, after] of [
    [{ source: shader('0.8') }, [51, 0, 0], [204, 0, 0]],
    [{ step: 'one' }, [204, 0, 0], [204, 255, 0]],
  ]) {
    const linked = await page.evaluate((change) => {
      driver.delay = Number.POSITIVE_INFINITY;
      const { linked } = driver;
      Object.assign(figure, change);
      return linked;
    }, change);
    await page.waitForFunction((linked) => driver.linked > linked, linked);
    assertColor(await middle(page), before);
    assert.equal(await page.evaluate(() => driver.linked), linked + 1, 'it is compiled once');
    await page.evaluate(() => Object.assign(driver, { delay: 0 }));
    await settleAll(page);
    assertColor(await middle(page), after);
  }
  assert.equal(await stalls(page), 0);
});

test('an edit that only the driver refuses keeps the last picture, and has its line', async (t) => {
  const page = await open(t, own(shader('0.2')));
  const diagnostics = await page.evaluate(async (source) => {
    await Object.assign(figure, { source }).settled();
    return figure.diagnostics.map(({ severity, line }) => [severity, line]);
  }, shader('0.666'));
  assert.deepEqual(diagnostics, [['error', 7]]);
  assertColor(await middle(page), [51, 0, 0]);
  assert.equal(await stalls(page), 0);
});

test('a step that only the driver refuses says so, and shows no other step in its place', async (t) => {
  const page = await open(t, own(shader('0.2').replace('red, 1.0', 'red, 0.666')));
  const at = (step) =>
    page.evaluate(async (step) => {
      await Object.assign(figure, { step }).settled();
      return [figure.diagnostics.length, Boolean(figure.shadowRoot.querySelector('canvas'))];
    }, step);
  assert.deepEqual(await at('one'), [1, false]);
  assert.deepEqual(await at('two'), [0, true]);
  assertColor(await middle(page), [51, 0, 0]);
});

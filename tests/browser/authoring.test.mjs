// Runs the examples of docs/authoring.md as they are printed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { differing, exported, settleAll, useBrowser } from './harness.mjs';

const rig = useBrowser();
const guide = readFileSync(new URL('../../docs/authoring.md', import.meta.url), 'utf8');
const fenced = [...guide.matchAll(/^(`{3,})(\w+)\n(.*?)^\1$/gms)];
const blocks = (language) => fenced.filter((match) => match[2] === language).map((match) => match[3]);

const complaints = (page) =>
  page.evaluate(() => figure.diagnostics.filter(({ severity }) => severity !== 'note'));

async function assertDraws(page, what) {
  assert.deepEqual(await complaints(page), [], what);
  const picture = await exported(page, 64, 36);
  assert.ok(new Set(picture.data).size > 2, `${what} is blank`);
  return picture;
}

test('every shader runs without complaint, and its steps and controls each change the picture', async (t) => {
  assert.ok(blocks('glsl').length >= 5);
  for (const [index, body] of blocks('glsl').entries()) {
    await t.test(body.split('\n')[0], async (t) => {
      rig.server.files.set(`/example-${index}.frag`, { body });
      const page = await rig.open(t, `<fogbow-figure paused src="/example-${index}.frag"></fogbow-figure>`);
      let before;
      const assertChanged = async (what) => {
        await settleAll(page);
        const picture = await assertDraws(page, what);
        if (before) assert.ok(differing(before, picture) > 0, `${what} changes nothing`);
        before = picture;
      };
      const steps = await page.evaluate(() => figure.steps.map(({ name }) => name));
      if (!steps.length) await assertChanged('the shader');
      for (const step of steps) {
        await page.evaluate((step) => Reflect.set(figure, 'step', step), step);
        await assertChanged(step);
      }
      for (const { name, kind, value, max } of await page.evaluate(() => figure.params)) {
        const other = { number: value + 0.3 * (max - value), color: '#123456', toggle: !value }[kind];
        await page.evaluate(([name, other]) => figure.set(name, other), [name, other]);
        await assertChanged(name);
      }
    });
  }
});

test('every page runs, and the script reads the distance that its comment gives', async (t) => {
  rig.server.files.set('/ring.frag', { body: blocks('glsl')[0] });
  for (const html of blocks('html'))
    await assertDraws(
      await rig.open(t, html.replace('"fogbow.js"', '"/dist/fogbow.js"'), { head: '' }),
      html,
    );

  const page = await rig.open(t, '<fogbow-figure src="/ring.frag"></fogbow-figure>');
  const d = await page.evaluate(`(async () => { ${blocks('js')[0]}; return d; })()`);
  assert.deepEqual([d.type, d.line], ['float', 3]);
  assert.ok(Math.abs(d.value - 0.25) < 0.003);
});

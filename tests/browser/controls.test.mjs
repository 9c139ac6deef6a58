// What a reader does with a figure: its controls, handles, steps and aids, by real keyboard and pointer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { differing, exported, settleAll, shown, useBrowser } from './harness.mjs';
import { readPlot } from './reader.mjs';

const rig = useBrowser();

const STEPS = {
  triangles: 'flat colors earth layout light',
  fog: 'clear classic linear exp exp2 vertex height',
  rainbow: 'fill distance disc ring bands smooth rainbow',
};

const get = (page, name) => page.evaluate((name) => figure.get(name), name);

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

for (const [lesson, steps] of Object.entries(STEPS)) {
  test(`every control of every step of ${lesson} changes the picture, and has words in both languages`, async (t) => {
    const page = await rig.open(
      t,
      `<fogbow-figure lesson="${lesson}" paused style="width: 96px"></fogbow-figure>`,
    );
    const found = await page.evaluate(async () => {
      const pixels = async () => String(await (await figure.toBlob({ width: 96, height: 54 })).bytes());
      const [idle, untranslated] = [[], []];
      for (const { name: step } of figure.steps) {
        figure.step = step;
        const before = await pixels();
        for (const input of figure.shadowRoot.querySelectorAll('[name]')) {
          const { min, max, value, type } = input;
          const third = (max - min) / 3;
          if (type === 'checkbox') input.checked = !input.checked;
          else
            input.value = type === 'color' ? '#804020' : value - min > third ? value - third : +value + third;
          input.dispatchEvent(new Event('input'));
          if ((await pixels()) === before) idle.push(`${step} ${input.name}`);
          figure.reset();
        }
        figure.lang = 'zh';
        const words = figure.shadowRoot.querySelectorAll('.caption, label, [aria-current]');
        untranslated.push(
          ...[...words].map((each) => each.textContent).filter((text) => !/\p{sc=Han}|^[xy]\d$/u.test(text)),
        );
        figure.lang = 'en';
      }
      return { steps: figure.steps.map(({ name }) => name).join(' '), idle, untranslated };
    });
    assert.deepEqual(found, { steps, idle: [], untranslated: [] });
    assert.deepEqual(page.errors, []);
  });
}

test('a slider follows the pointer and the keys, and its value can be typed', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="rainbow" step="disc" controls="radius"></fogbow-figure>',
  );
  const before = await shown(page);
  const slider = page.locator('input[name=radius]');
  const { x, y, width } = await slider.boundingBox();
  await drag(page, [x + width / 2, y + 12], [x + width / 4, y + 12]);
  assert.ok(Math.abs((await get(page, 'radius')) - 0.25) < 0.02);
  await page.waitForTimeout(100);
  assert.ok(differing(before, await shown(page)) > 0.3, 'the picture follows with no script asking');

  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await get(page, 'radius'), 0.99);

  const typed = page.getByRole('spinbutton', { name: 'Radius' });
  for (const [text, accepted] of [
    ['0.1234', 0.1234],
    ['', 0.1234],
    ['7', 1],
    ['9', 1],
  ]) {
    await typed.fill(text);
    await typed.press('Enter');
    assert.equal(await get(page, 'radius'), accepted);
    assert.equal(await typed.inputValue(), String(accepted));
  }

  await page.getByRole('button', { name: 'Reset' }).click();
  await settleAll(page);
  assert.equal(differing(before, await shown(page)), 0);
  await page.getByRole('button', { name: 'Undo reset' }).click();
  assert.equal(await get(page, 'radius'), 1);
});

test('a logarithmic slider reaches both ends, and every key press moves it', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="fog" step="exp" paused style="width: 200px"></fogbow-figure>',
  );
  await page.locator('input[name=density]').focus();
  const seen = [];
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'End', 'ArrowLeft']) {
    await page.keyboard.press(key);
    seen.push(await get(page, 'density'));
  }
  // Two decades in 200 notches.
  assert.deepEqual(seen, [0.001, 0.00102, 0.00105, 0.1, 0.0977]);
});

for (const deviceScaleFactor of [1, 2.5]) {
  test(`a vertex lands under the pointer at pixel ratio ${deviceScaleFactor}`, async (t) => {
    const page = await rig.open(
      t,
      '<fogbow-figure lesson="triangles" style="width: 320px"></fogbow-figure>',
      { deviceScaleFactor },
    );
    const { x, y, width, height } = await page.locator('[part~=picture]').boundingBox();
    await drag(page, [x + width / 2, y + height / 2], [x + 0.75 * width, y + 0.6 * height]);
    const position = [await get(page, 'x0'), await get(page, 'y0')];
    assert.ok(Math.hypot(position[0] - 0.5, position[1] + 0.2) < 0.01, String(position));
    await settleAll(page);
    const size = await page
      .locator('[part~=picture] canvas')
      .evaluate(({ width, height }) => [width, height]);
    assert.deepEqual(size, [320 * deviceScaleFactor, 180 * deviceScaleFactor]);
  });
}

test('the camera orbits by pointer and by keys, and the plot follows the sliders', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="fog" step="exp" paused style="width: 300px"></fogbow-figure>',
  );
  const yaw = await get(page, 'yaw');
  await drag(page, [100, 100], [200, 100]);
  assert.ok(Math.abs((await get(page, 'yaw')) - (yaw - 60)) < 1e-6);
  const pitch = await get(page, 'pitch');
  await page.keyboard.press('ArrowDown');
  assert.ok((await get(page, 'pitch')) > pitch);
  await page.getByRole('button', { name: 'More' }).click();
  assert.ok(await page.getByRole('slider', { name: 'Camera yaw' }).isVisible());

  await page.evaluate(() => figure.set('density', 0.01));
  await settleAll(page);
  const [curve] = await page.evaluate(readPlot);
  assert.equal(curve.length, 768);
  for (const [d, visibility] of curve)
    assert.ok(Math.abs(visibility - Math.exp(-0.01 * d)) < 0.002, `${d} m`);
  assert.ok((await page.locator('.aid path').getAttribute('d')).split('L').length < 60);
});

test('the diagram marks the floats that each attribute reads', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="triangles" step="layout" values="stride=24&offset=4"></fogbow-figure>',
  );
  const marks = await page
    .locator('.diagram td')
    .evaluateAll((cells) =>
      cells.map((cell) => [0, 1].map((reader) => Boolean(cell.querySelector(`.reader-${reader}`)))),
    );
  assert.deepEqual(
    marks,
    Array.from({ length: 25 }, (_, i) => [i % 6 < 2, i % 6 >= 1 && i % 6 < 4]),
  );
});

test('the magnifier shows the edge, and is not in the exported picture', async (t) => {
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow" step="smooth"></fogbow-figure>');
  const corners = await page.locator('.magnifier canvas').evaluate((lens) => {
    const at = (x, y) => [...lens.getContext('2d').getImageData(x, y, 1, 1).data];
    return [at(0, 0), at(lens.width - 1, lens.height - 1)];
  });
  assert.deepEqual(corners, [
    [0, 0, 0, 255],
    [255, 0, 0, 255],
  ]);
  const [screen, file] = [await shown(page), await exported(page, 640, 360)];
  assert.deepEqual(file.at(600, 320), [0, 0, 0]);
  assert.ok(differing(screen, file) > 0.01 && differing(screen, file) < 0.12);
});

test('steps switch by keyboard, keep the focus, and carry values by name', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="rainbow" step="disc" steps="disc ring"></fogbow-figure>',
  );
  await page.evaluate(() => figure.set('radius', 0.3));
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  assert.deepEqual(
    await page.evaluate(() => [
      figure.step,
      figure.get('radius'),
      figure.shadowRoot.activeElement.ariaCurrent,
    ]),
    ['ring', 0.3, 'step'],
  );
});

test("a step that the reader picks shows its own preset, and keeps the reader's other changes", async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="cloud" step="walk" steps="walk slab" paused></fogbow-figure>',
  );
  await page.evaluate(() => [figure.set('thickness', 0.5), figure.set('g', 0.5)]);
  await page.getByRole('button', { name: 'Many photons' }).click();
  await settleAll(page);
  assert.deepEqual([await get(page, 'thickness'), await get(page, 'g')], [1, 0.5]);
});

test('on a phone the picture stays in view while the last slider moves', async (t) => {
  const viewport = { width: 375, height: 500 };
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="rainbow"></fogbow-figure><p style="height: 900px">',
    { viewport, isMobile: true },
  );
  await page.locator('input[name=rotation]').evaluate((input) => input.scrollIntoView({ block: 'end' }));
  assert.ok((await page.evaluate(() => scrollY)) > 20);
  assert.equal((await page.locator('[part~=picture]').boundingBox()).y, 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test('full screen fills the screen and keeps the controls', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="rainbow" step="ring" style="width: 300px"></fogbow-figure>',
  );
  await page.getByRole('button', { name: 'Full screen' }).click();
  await page.waitForFunction(() => document.fullscreenElement === figure);
  await settleAll(page);
  assert.equal(await page.locator('[part~=picture] canvas').evaluate(({ width }) => width), 656);
  assert.ok((await page.locator('input[name=radius]').boundingBox()).y < 800);
});

test("Home and End take each slider to its parameter's own ends", async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="fog" step="height" paused style="width: 200px"></fogbow-figure>',
  );
  const sliders = (await page.evaluate(() => figure.params)).filter(({ kind }) => kind === 'number');
  await page.getByRole('button', { name: 'More' }).click();
  for (const { name, min, max } of sliders) {
    for (const [key, end] of [
      ['Home', min],
      ['End', max],
    ]) {
      await page.locator(`input[name="${name}"]`).press(key);
      assert.equal(await page.evaluate((name) => figure.get(name), name), end, name);
    }
  }
});

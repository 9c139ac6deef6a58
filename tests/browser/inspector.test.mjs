// The inspector and the `watch` aid, as a reader uses them, against values that follow from the shaders' formulas.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, STRICT_CSP, settleAll, shown, useBrowser } from './harness.mjs';
import { near } from './traced.mjs';

const rig = useBrowser();

const NARROW = { width: 375, height: 1000 };
const [VIOLET, YELLOW, MAGENTA] = [
  [68, 1, 84],
  [253, 231, 37],
  [255, 0, 255],
];

// Pixel x halves what is left 1 + x / 100 times. In the first ten columns, `root` is NaN.
const HALVING = `float half_(float x) {
  return 0.5 * x;
}
float shrink(int turns) {
  float left = 1.0;
  for (int i = 0; i < turns; i++)
    left = half_(left);
  return left;
}
void main() {
  float x = floor(gl_FragCoord.x);
  float rest = shrink(1 + int(x) / 100), third = 1.0 / (x - x + 3.0);
  float root = sqrt(x - 10.0);
  float twice = 2.0 * root;
  gl_FragColor = vec4(rest, third, 0.0, 1.0); // a remark that makes this line far too long for a phone
}`;

/** Adds ways to press the inspector's buttons and to read it. */
async function inspect(t, body, options = {}) {
  const page = await rig.open(t, body, { viewport: NARROW, ...options });
  const settled = async (action) => {
    await action;
    await settleAll(page);
  };
  const text = async (selector) => (await page.locator(selector).textContent()).trim();
  const chip = (title, nth = 0) => page.locator(`.listing button[title="${title}"]`).nth(nth);
  Object.assign(page, {
    chip,
    text,
    settled,
    choose: (name) => settled(page.getByRole('button', { name, exact: true }).click()),
    moveTo: (axis, to) => settled(page.getByLabel(axis, { exact: true }).fill(String(to))),
    value: async (title, nth) => (await chip(title, nth).locator('.numbers').textContent()).trim(),
    where: async () =>
      `${await text('.calls')} ${await text('.value.current b')}=${await text('.value.current .numbers')}`,
  });
  await page.choose(options.lang === 'zh' ? '查看像素' : 'Inspect a pixel');
  return page;
}

function figureOf(source) {
  rig.server.files.set('/inspected.frag', { body: source });
  return '<fogbow-figure paused src="/inspected.frag"></fogbow-figure>';
}

test('the keys step in, over and out, and the listing shows the calls and the values so far', async (t) => {
  const page = await inspect(t, figureOf(HALVING), { headers: { 'Content-Security-Policy': STRICT_CSP } });
  await page.moveTo('x', 250);
  assert.deepEqual([await page.value('float rest'), await page.value('float third')], ['0.125', '0.333']);
  assert.equal(await page.text('.whereabouts > .count'), 'Steps: 22');
  await page.choose('All digits');
  assert.equal(await page.value('float third'), '0.33333334');

  await page.getByRole('slider', { name: 'Timeline' }).focus();
  for (const [key, expected] of [
    ['Home', 'main:11 x=250'],
    ['ArrowDown', 'main:12 rest=0.125'],
    ['ArrowUp', 'main:11 x=250'],
    ['ArrowRight', 'main:12shrink:4 turns=3'],
    ['F10', 'main:12shrink:5 left=1'],
    ['F10', 'main:12shrink:6 i=0'],
    ['F11', 'main:12shrink:7half_:1 x=1'],
    ['Shift+F11', 'main:12shrink:7 left=0.5'],
    ['F10', 'main:12shrink:6 i=1'],
    ['F10', 'main:12shrink:7 left=0.25'],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await page.where(), expected, key);
  }
  assert.equal(await page.text('.row[aria-current] code'), 'left = half_(left);');
  assert.equal(await page.text('.row.calling > i'), '12');
  assert.equal(await page.value('float rest'), '—');
  // 1/2, 1/4 and 1/8, from the top to the bottom.
  assert.equal(await page.locator('.strip .curve').getAttribute('d'), 'M0 0L1 667L2 1000');
  assert.match(await page.text('.strip > div'), /left turn 2 of 3/);

  // Another pixel is shown at the same place.
  await page.moveTo('x', 350);
  assert.match(await page.text('.strip > div'), /left turn 2 of 4/);
  const heights = await page
    .locator('.row code:visible')
    .evaluateAll((all) => all.map((each) => each.offsetHeight));
  assert.equal(new Set(heights).size, 1, 'no line of code is broken');
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(page.errors, []);
});

test('a value in any function can be the picture, at the turn that the timeline is at', async (t) => {
  const page = await inspect(t, figureOf(HALVING));
  await page.moveTo('x', 350);
  const range = async () => page.locator('.scale > span').allTextContents();
  await page.settled(page.chip('float return').click());
  assert.deepEqual(await range(), ['0.0625', '0.5']);
  const last = await shown(page);
  assertColor(last.at(50, 20), YELLOW);
  assertColor(last.at(320, 20), VIOLET);

  for (let turn = 0; turn < 2; turn++) await page.settled(page.locator('.row > i:text-is("2")').click());
  assert.deepEqual([await range(), await page.text('.tag')], [['0.25', '0.5'], 'return = 0.25']);
  assertColor((await shown(page)).at(150, 20), VIOLET);

  // It stays through an edit.
  await page.settled(
    page.evaluate(() => (figure.source = `\n${figure.source.replace('0.5 * x', '0.75 * x')}`)),
  );
  assert.deepEqual(await range(), ['0.5625', '0.75']);
  await page.choose('Inspect a pixel');
  assertColor((await shown(page)).at(50, 20), [0.75 * 255, 85, 0]);
  assert.deepEqual(page.errors, []);
});

test('one click finds the first NaN, and another the pixels that cost most', async (t) => {
  const page = await inspect(t, figureOf(HALVING), { lang: 'zh' });
  const x = () => page.getByLabel('x', { exact: true }).inputValue();
  await page.choose('查找 NaN');
  assert.deepEqual([await x(), await page.where()], ['9', 'main:13 root=NaN']);
  const picture = await shown(page);
  assert.match(
    await page.text('.strip'),
    new RegExp(`第 13 行（main）的“root”.*${(10 * picture.height).toLocaleString('zh')} 个`),
  );
  assertColor(picture.at(5, 20), MAGENTA);
  assert.ok(picture.at(15, 20)[2] < 50);

  // Ten steps, and four for each turn.
  await page.choose('开销图');
  assert.deepEqual([await x(), await page.text('.tag')], ['300', '共 26 步']);
  assert.deepEqual(await page.locator('.scale > span').allTextContents(), ['14', '26']);
  assertColor((await shown(page)).at(340, 20), YELLOW);

  await page.settled(page.evaluate(() => (figure.source = figure.source.replace('x - 10.0', 'x'))));
  await page.choose('查找 NaN');
  assert.match(await page.text('.strip'), /都没有 NaN/);
});

test('a run that is cut says so, and still has its last values and its first infinity', async (t) => {
  const page = await inspect(
    t,
    figureOf(`void main() { float sum = 0.0;
      if (gl_FragCoord.x + gl_FragCoord.y < 2.0) for (int i = 0; i < 9000; i++) sum += 1.0;
      float late = 1.0 / (sum - 9000.0); gl_FragColor = vec4(late); }`),
  );
  await page.choose('First NaN');
  assert.match(await page.text('.strip'), /“late”, on line 3 \(main\), after the timeline was cut/);
  assert.equal(await page.text('.whereabouts > .count'), 'Cut at 16,384 of 18,004 steps');
  assert.deepEqual([await page.value('float sum', 1), await page.value('float late')], ['9000', '∞']);
});

test("a mesh's pixel leads to the vertices of its own triangle", async (t) => {
  const corners = [
    [-1, -1],
    [0, -1],
    [-1, 1],
    [0, -1],
    [1, -1],
    [1, 1],
  ];
  const page = await inspect(
    t,
    figureOf(`${corners.map((corner) => `//! vertex[${corner}]`).join('\n')}
      varying float far;
      #ifdef VERTEX
      attribute vec2 position;
      void main() { far = 10.0 * position.x + position.y; gl_Position = vec4(position, 0.0, 1.0); }
      #else
      void main() { gl_FragColor = vec4(far); }
      #endif`),
  );
  await page.settled(page.locator('.canvas').click({ position: { x: 330, y: 180 } }));
  for (const corner of [0, 1, 2]) {
    await page.choose(`Vertex ${corner + 1}`);
    const [x, y] = corners[3 + corner];
    assert.deepEqual(
      [await page.value('int gl_VertexID'), await page.value('float far')],
      [`${3 + corner}`, `${10 * x + y}`],
    );
  }
  assert.equal(await page.locator('.primitive path').first().getAttribute('d'), 'M0 1L1 1L1 -1z');
  await page.settled(page.locator('.canvas').click({ position: { x: 180, y: 20 } }));
  assert.match(await page.text('.strip'), /Nothing is drawn here/);
  assert.deepEqual(page.errors, []);
});

test('the inspector follows the menu of passes, and lists included files', async (t) => {
  rig.server.files.set('/tools.glsl', { body: '// Tools.\nfloat square(float x) { return x * x; }' });
  const page = await inspect(
    t,
    figureOf(`//! pass[grid] width=4 height=4
      //! pass[show]
      #include "tools.glsl"
      uniform sampler2D grid; //! buffer[grid] nearest
      void mainImage(out vec4 color, in vec2 pixel) {
      #ifdef PASS_GRID
        color = vec4(square(pixel.x));
      #else
        color = texelFetch(grid, ivec2(1), 0);
      #endif
      }`),
  );
  assert.match(await page.value('vec4 color'), /^2.25 /);
  await page.settled(page.locator('select.passes').selectOption('grid'));
  await page.moveTo('x', 3);
  assert.equal(await page.value('float return'), '12.25');
  assert.match(await page.text('.listing'), /^tools.glsl1\/\/ Tools.2float square/);
  const { events } = await page.evaluate(() => figure.trace(0, 0, { pass: 'grid' }));
  assert.deepEqual(events[2], {
    line: 2,
    file: 'tools.glsl',
    function: 'square',
    name: 'return',
    type: 'float',
    value: 0.25,
  });
});

test("in a lesson, the pointer and the keys move the pixel, and a row's plot follows a smoothstep", async (t) => {
  const page = await inspect(
    t,
    '<fogbow-figure lesson="rainbow" step="smooth" values="radius=0.4&width=0.2&softness=0.05"></fogbow-figure>',
    { viewport: { width: 216, height: 1000 } },
  );
  const distance = (x, y) => Math.hypot(x + 0.5 - 100, y + 0.5) / 200;
  await page.choose('All digits');
  await page.settled(page.locator('.canvas').click({ position: { x: 120, y: 50 } }));
  const y = Number(await page.getByLabel('y', { exact: true }).inputValue());
  near(y, 62, 1);
  await page.keyboard.press('Shift+ArrowDown');
  await page.settled(page.keyboard.press('ArrowLeft'));
  near(Number(await page.value('float d', 1)), distance(119, y - 10));
  assert.match(await page.chip('float d', 1).locator('xpath=../..').textContent(), /float d = distance/);

  await page.settled(page.chip('float ring').press('Enter'));
  await page.moveTo('y', 0);
  const ramp = (edge, d) => {
    const t = Math.min(Math.max((d - edge + 0.05) / 0.05, 0), 1);
    return t * t * (3 - 2 * t);
  };
  const points = [...(await page.locator('.strip .curve').getAttribute('d')).matchAll(/(\d+) (\d+)/g)];
  assert.equal(points.length, 200);
  for (const [, x, level] of points) {
    const d = distance(Number(x), 0);
    near(1 - level / 1000, ramp(0.2, d) - ramp(0.4, d), 0.002);
  }
  assert.deepEqual(page.errors, []);
});

test('a watch plots the values of its variable for the pixel under the pointer', async (t) => {
  const source = HALVING.replace('left = 1.0;', 'left = 1.0; //! watch[left] y.en="What is left"');
  const page = await rig.open(t, figureOf(source), { viewport: NARROW });
  const curveAt = async (x) => {
    await page.locator('.canvas').hover({ position: { x, y: 50 } });
    await settleAll(page);
    return page.locator('.aid path').first().getAttribute('d');
  };
  assert.equal(await curveAt(50), 'M0 0L1 1000');
  assert.equal(await curveAt(250), 'M0 0L1 571L2 857L3 1000');
  assert.match(await page.locator('.aid').textContent(), /What is left.*values: 4/);

  // A script's reading that starts while the aid waits for its own gets its own answer.
  const { events } = await page.evaluate(() => {
    figure.shadowRoot.querySelector('.canvas').dispatchEvent(new PointerEvent('pointermove'));
    return figure.trace(0, 0.5);
  });
  assert.equal(events.length, 14);

  // The mark on the picture goes with the aid.
  await page.evaluate((source) => Object.assign(figure, { source }).settled(), HALVING);
  assert.equal(await page.locator('.reticle, .aid').count(), 0);
  assert.deepEqual(page.errors, []);
});

test('an edit that lands while the inspector is loading is what it shows', async (t) => {
  const { promise, resolve } = Promise.withResolvers();
  rig.server.files.set('/dist/probe.wasm', { delay: promise });
  t.after(() => rig.server.files.delete('/dist/probe.wasm'));
  const page = await rig.open(t, figureOf('void main() { gl_FragColor = vec4(1.0); }'));
  const asked = page.waitForRequest(/probe\.wasm/);
  await page.getByRole('button', { name: 'Inspect a pixel' }).click();
  await asked;
  await page.evaluate(async () => {
    figure.source = 'void main() { float fresh = 0.5; gl_FragColor = vec4(fresh); }';
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  resolve();
  await page.locator('.listing button[title="float fresh"]').waitFor();
});

// probe(u, v) and the inspector, against values that follow from the shaders' own formulas.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, STRICT_CSP, settleAll, shown, useBrowser } from './harness.mjs';

const rig = useBrowser();

async function openShader(t, source, options) {
  rig.server.files.set('/probed.frag', { body: source });
  return rig.open(t, '<fogbow-figure paused src="/probed.frag"></fogbow-figure>', options);
}

/** `at` has the values by `name:line`. */
async function probe(page, u, v) {
  const { color, values } = await page.evaluate(([u, v]) => figure.probe(u, v), [u, v]);
  return {
    color,
    at: Object.fromEntries(values.map(({ name, line, value }) => [`${name}:${line}`, value])),
    values,
  };
}

const named = (values) => Object.fromEntries(values.map(({ name, value }) => [name, value]));
const near = (actual, expected, tolerance = 1e-5) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `got ${actual}, expected ${expected}`);

test('every kind of variable has its exact last value, whatever the flow of control', async (t) => {
  const page = await openShader(
    t,
    `struct Hit { float t; ivec2 cell; };
    bool march(float from, out float t) { t = from + 2.0; return true; }
    #define BUMP total += 100
    #define QUALITY 2
    void mainImage(out vec4 fragColor, in vec2 fragCoord) {
      float a = 1.0000001, b = -a; uint big = 4294967295u; int negative = -2147483647;
      int total = 0;
      for (int i = 0; i < 10; i++) {
        if (i == 1) continue; else total += i;
        float a = float(i);
        if (i == 4) { BUMP; break; }
      }
      mat2 m = mat2(1, 2, 3, 4); bvec2 flags = bvec2(true, false);
      float list[] = float[](5., 6., 7.); list[1]++;
      Hit hit = Hit(0.0, ivec2(-1, 2));
      int n = 0; do n += 2; while (n < 5); for (;;) if (++n > 7) break;
      switch (n) { case 8: b *= 2.0; break; default: b = 0.0; }
    #if QUALITY > 2
      vec2 level = vec2(9);
    #else
      float level = 1.0;
    #endif
      level *= 3.0; float notNumber = sqrt(-fragCoord.x);
      fragColor = vec4(2.0, 0.5, -1.0, 0.25);
      if (march(1.0, hit.t)) return;
      float never = 1.0;
    }`,
  );
  const { color, at } = await probe(page, 0, 0);
  assert.deepEqual(color, [2, 0.5, -1, 0.25]);
  const { 'gl_FragCoord:0': coordinate, ...variables } = at;
  assert.deepEqual(coordinate.slice(0, 2), [0.5, 0.5]);
  assert.deepEqual(variables, {
    'fragColor:5': [2, 0.5, -1, 0.25],
    'fragCoord:5': [0.5, 0.5],
    'a:6': 1 + 2 ** -23,
    'b:6': -2 - 2 ** -22,
    'big:6': 2 ** 32 - 1,
    'negative:6': 1 - 2 ** 31,
    'total:7': 2 + 3 + 4 + 100,
    'i:8': 4,
    'a:10': 4,
    'm:13': [1, 2, 3, 4],
    'flags:13': [true, false],
    'list:14': [5, 7, 7],
    'hit.t:15': 3,
    'hit.cell:15': [-1, 2],
    'n:16': 8,
    'level:21': 3,
    'notNumber:23': Number.NaN,
  });
  await assert.rejects(probe(page, 1.5, 0), /RangeError/);
  assert.deepEqual(page.errors, []);
});

test('a discarded fragment keeps the values that it had, and the colour is what shows', async (t) => {
  const page = await openShader(
    t,
    `//! background[0, 0, 1]
    uniform vec2 resolution;
    void cut(float u) { if (u < 0.25) discard; }
    void main() {
      float u = gl_FragCoord.x / resolution.x;
      cut(u);
      float middle = 1.0;
      for (int i = 0; i < 2 && u > 0.75; i++) if (middle > 0.0) discard; else break;
      float last = 2.0;
      gl_FragColor = vec4(1, 0, 0, 1);
    }`,
  );
  const outcome = async (u) => {
    const { color, at } = await probe(page, u, 0.5);
    near(at['u:5'], u, 0.002);
    return [color, at['middle:7'], at['last:9']];
  };
  assert.deepEqual(await outcome(0.1), [[0, 0, 1, 1], undefined, undefined]);
  assert.deepEqual(await outcome(0.5), [[1, 0, 0, 1], 1, 2]);
  assert.deepEqual(await outcome(0.9), [[0, 0, 1, 1], 1, undefined]);
});

test('three hundred variables are all read', async (t) => {
  const lines = Array.from({ length: 300 }, (_, i) => `int v${i + 1} = v${i} + 1;`);
  const page = await openShader(
    t,
    `void main() { int v0 = 0;\n${lines.join('\n')}\ngl_FragColor = vec4(v300); }`,
  );
  const { at } = await probe(page, 0.5, 0.5);
  for (let i = 0; i <= 300; i++) assert.equal(at[`v${i}:${i + 1}`], i);
});

test('on a mesh, distance and visibility obey the law of the fog', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure paused lesson="fog" step="exp" values="density=0.02"></fogbow-figure>',
  );
  const picture = await shown(page);
  const distances = [];
  for (const v of [0.05, 0.25]) {
    const { color, values } = await probe(page, 0.1, v);
    const { d, V, viewPosition, gl_FragCoord } = named(values);
    near(d, Math.hypot(...viewPosition), 1e-3);
    near(V, Math.exp(-0.02 * d), 1e-4);
    assertColor(
      picture.at(gl_FragCoord[0], gl_FragCoord[1]),
      color.slice(0, 3).map((channel) => 255 * channel),
      12,
    );
    distances.push(d);
  }
  assert.ok(distances[1] > distances[0]);
});

test('every step of the lessons can be probed, and each value names a line that declares it', async (t) => {
  const page = await rig.open(t, '<fogbow-figure paused lesson="triangles"></fogbow-figure>', {
    viewport: { width: 176, height: 400 },
  });
  for (const lesson of ['triangles', 'rainbow', 'fog', 'drop']) {
    const steps = await page.evaluate(async (lesson) => {
      figure.setAttribute('lesson', lesson);
      await figure.settled();
      return figure.steps.map(({ name }) => name);
    }, lesson);
    for (const step of steps) {
      const lines = await page.evaluate((step) => Object.assign(figure, { step }).source.split('\n'), step);
      const { values } = await probe(page, 0.5, 0.1);
      assert.ok(values.length > 1, `${lesson} ${step}`);
      for (const { name, line } of values.slice(1))
        assert.ok(lines[line - 1].includes(name.split(/[.[]/)[0]), `${lesson} ${step} ${name}`);
    }
  }
});

test('the inspector follows the pointer and the keys, and shows a variable as the picture', async (t) => {
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow" step="ring"></fogbow-figure>', {
    headers: { 'Content-Security-Policy': STRICT_CSP },
  });
  const toggle = page.getByRole('button', { name: 'Inspect a pixel' });
  await toggle.click();
  await settleAll(page);
  const chip = (name) => page.locator(`.listing button[title="float ${name}"]`);
  const value = async (name) => {
    await settleAll(page);
    return Number(await chip(name).locator('.numbers').innerText());
  };
  const distance = (x, y) => Math.hypot(x + 0.5 - 320, y + 0.5) / 640;

  await page.locator('.canvas').click({ position: { x: 320, y: 359 - 300 } });
  const y = Number(await page.getByLabel('y', { exact: true }).inputValue());
  near(y, 300, 1);
  near(await value('d'), distance(320, y));
  assert.equal(await value('ring'), 1);
  await page.keyboard.press('Shift+ArrowDown');
  await page.keyboard.press('Shift+ArrowDown');
  await page.keyboard.press('ArrowLeft');
  near(await value('d'), distance(319, y - 20));
  assert.deepEqual([await value('disc'), await value('ring')], [1, 0]);
  const names = await page.locator('.listing .row:has(code:text("vec2 p =")) b').allInnerTexts();
  assert.deepEqual(names, ['p']);
  assert.match(await chip('d').locator('xpath=../..').innerText(), /float d = distance/);

  await chip('d').press('Enter');
  await settleAll(page);
  const range = async () => (await page.locator('.scale').innerText()).split(/\s+/).map(Number);
  const [least, most] = await range();
  near(least, distance(320, 0), 1e-4);
  near(most, distance(0, 359), 1e-4);

  await chip('disc').click();
  await settleAll(page);
  const picture = await shown(page);
  assertColor(picture.at(320, 100), [253, 231, 37], 2, 'the top of viridis');
  assertColor(picture.at(10, 350), [68, 1, 84], 2, 'its bottom');
  assert.deepEqual(await range(), [0, 1]);
  // The curve is at the top along the chord of the disc.
  const curve = await page.locator('.chart path').last().getAttribute('d');
  near(curve.match(/ 0(?=L|$)/g).length, 2 * Math.sqrt(320 ** 2 - (y - 19.5) ** 2), 2);

  await page.evaluate(() => figure.set('radius', 0.1));
  assert.equal(await value('disc'), 0);
  assertColor((await shown(page)).at(320, 100), [68, 1, 84]);
  await toggle.click();
  assertColor((await shown(page)).at(10, 350), [0, 0, 0]);
  assert.deepEqual(page.errors, []);
});

test('the plot along a row follows the ramp of a smoothstep', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="rainbow" step="smooth" values="radius=0.4&width=0.2&softness=0.05"></fogbow-figure>',
    { viewport: { width: 216, height: 800 } },
  );
  await page.getByRole('button', { name: 'Inspect a pixel' }).click();
  await page.locator('.listing button[title="float ring"]').press('Enter');
  await page.getByLabel('y', { exact: true }).fill('0');
  await settleAll(page);
  const ramp = (edge, d) => {
    const t = Math.min(Math.max((d - edge + 0.05) / 0.05, 0), 1);
    return t * t * (3 - 2 * t);
  };
  const points = [
    ...(await page.locator('.chart path').last().getAttribute('d')).matchAll(/([\d.]+) (\d+)/g),
  ];
  assert.equal(points.length, 200);
  for (const [, x, level] of points) {
    const d = Math.hypot(x - 100, 0.5) / 200;
    near(1 - level / 1000, ramp(0.2, d) - ramp(0.4, d), 0.002);
  }
});

test('the inspector shows what a variable held after each line that sets it', async (t) => {
  const page = await openShader(
    t,
    'void main() {\nfloat x = 0.1;\nx *= 2.0;\nif (x > 1.0) x = 0.0;\ngl_FragColor = vec4(x); }',
    { lang: 'zh' },
  );
  await page.getByRole('button', { name: '查看像素' }).click();
  await settleAll(page);
  const values = await page.locator('.listing button[title="float x"] .numbers').allInnerTexts();
  assert.deepEqual(
    values.map((text) => text.trim()),
    ['0.1', '0.2', '—'],
  );
});

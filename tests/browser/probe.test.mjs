// probe(u, v), against values that follow from the shaders' own formulas.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, shown, useBrowser } from './harness.mjs';
import { near } from './traced.mjs';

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

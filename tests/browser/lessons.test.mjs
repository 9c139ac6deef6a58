// The pixels of the three classic lessons, against their formulas worked out here.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, differing, exported, useBrowser } from './harness.mjs';

const rig = useBrowser();

const [WIDTH, HEIGHT] = [320, 180];

const clamp = (x) => Math.min(Math.max(x, 0), 1);
const mix = (a, b, t) => a.map((each, i) => each + (b[i] - each) * t);
const toLinear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const toDisplay = (c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055);
const bytes = (color) => color.map((channel) => 255 * clamp(channel));

const open = (t, lesson) =>
  rig.open(t, `<fogbow-figure lesson="${lesson}" paused style="width: 200px"></fogbow-figure>`);

async function picture(page, step, values = {}) {
  await page.evaluate(
    ([step, values]) => {
      figure.reset();
      figure.step = step;
      for (const [name, value] of Object.entries(values)) figure.set(name, value);
    },
    [step, values],
  );
  return exported(page, WIDTH, HEIGHT);
}

/** Checks a grid of pixels. `formula` takes a pixel's centre, and gives nothing where it is too near an edge to say. */
function assertPicture(image, formula, what, tolerance = 2) {
  let checked = 0;
  for (let y = 1; y < HEIGHT; y += 7) {
    for (let x = 2; x < WIDTH; x += 7) {
      const expected = formula(x + 0.5, y + 0.5);
      if (!expected) continue;
      assertColor(image.at(x, y), bytes(expected), tolerance, `${what} at ${x}, ${y}`);
      checked++;
    }
  }
  assert.ok(checked > 30, `${what}: only ${checked} pixels were checked`);
}

const BUFFER = [0, 0, 1, 0, 0, 1, 1, 0, 1, 0, -1, 1, 0, 0, 1, -1, -1, 1, 1, 0, 1, -1, 0, 1, 1];

/** Barycentric interpolation over the two triangles of a buffer, read as glVertexAttribPointer would. */
function triangles(buffer, { stride = 5, offset = 2, decode = (c) => c, encode = (c) => c } = {}) {
  const read = (start, count) => Array.from({ length: count }, (_, i) => buffer[start + i] ?? 0);
  return (x, y) => {
    const p = [(2 * x) / WIDTH - 1, (2 * y) / HEIGHT - 1];
    const area = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    for (const corners of [
      [0, 3, 4],
      [0, 1, 2],
    ]) {
      const [a, b, c] = corners.map((vertex) => read(vertex * stride, 2));
      const weights = [area(p, b, c), area(a, p, c), area(a, b, p)].map((part) => part / area(a, b, c));
      if (!(Math.min(...weights) > -0.03)) continue;
      if (Math.min(...weights) < 0.03) return undefined;
      const colors = corners.map((vertex) => read(vertex * stride + offset, 3).map(decode));
      return [0, 1, 2].map((k) => encode(weights.reduce((sum, weight, i) => sum + weight * colors[i][k], 0)));
    }
    return [0, 0, 0];
  };
}

test('triangles interpolates its vertex buffer', async (t) => {
  const page = await open(t, 'triangles');
  const green = BUFFER.map((value, i) => (i % 5 < 2 ? value : Number(i % 5 === 3)));
  assertPicture(await picture(page, 'flat'), triangles(green), 'flat');
  assertPicture(await picture(page, 'colors'), triangles(BUFFER), 'colors');
  const earth = BUFFER.toSpliced(17, 3, 0.5, 0.3, 0.1).toSpliced(22, 3, 0.1, 0.4, 0.2);
  assertPicture(await picture(page, 'earth'), triangles(earth), 'earth');
  const moved = await picture(page, 'colors', { x0: 0.4, y0: -0.3, color1: '#ffffff' });
  assertPicture(moved, triangles(BUFFER.toSpliced(0, 2, 0.4, -0.3).toSpliced(7, 3, 1, 1, 1)), 'moved');
  const linear = triangles(BUFFER, { decode: toLinear, encode: toDisplay });
  assertPicture(await picture(page, 'light', { linearLight: true }), linear, 'linear light');
});

test('a wrong stride or offset draws what the buffer then holds, with no GL error', async (t) => {
  const page = await open(t, 'triangles');
  for (const [stride, offset] of [
    [20, 8],
    [20, 4],
    [20, 20],
    [12, 8],
    [28, 0],
    [40, 20],
  ]) {
    const expected = triangles(BUFFER, { stride: stride / 4, offset: offset / 4 });
    assertPicture(await picture(page, 'layout', { stride, offset }), expected, `${stride}, ${offset}`);
  }
  assert.deepEqual(page.errors, []);
});

/** `color` takes the distance from the centre, in widths. Pixels on one of the `edges` are left out. */
function rings(color, { edges = [], centerX = 0.5, centerY = 0, rotation = 0, flipY = false } = {}) {
  const angle = (rotation * Math.PI) / 180;
  const [dx, dy] = [centerX * WIDTH - WIDTH / 2, centerY * WIDTH - HEIGHT / 2];
  const turned = [dx * Math.cos(angle) - dy * Math.sin(angle), dx * Math.sin(angle) + dy * Math.cos(angle)];
  return (x, y) => {
    const d =
      Math.hypot(x - WIDTH / 2 - turned[0], (flipY ? HEIGHT - y : y) - HEIGHT / 2 - turned[1]) / WIDTH;
    return edges.some((edge) => Math.abs(d - edge) < 1e-4) ? undefined : color(d);
  };
}

test('rainbow is built from distances', async (t) => {
  const page = await open(t, 'rainbow');
  const edges = [0.5, 0.45, 0.4, 0.35];
  const bands = (disc) => (d) => [0, 1, 2].map((i) => disc(d, edges[i]) - disc(d, edges[i + 1]));
  const hard = (d, r) => Number(d <= r);
  const soft = (softness) => (d, r) => {
    const x = clamp((d - (r - softness)) / softness);
    return 1 - x * x * (3 - 2 * x);
  };
  const placed = { centerX: 0.3, centerY: 0.1, rotation: 35 };
  for (const [step, values, formula] of [
    ['fill', {}, () => [0, 1, 0]],
    ['distance', {}, rings((d) => [d, d, d])],
    ['disc', { radius: 0.3 }, rings((d) => [0, hard(d, 0.3), 0], { edges: [0.3] })],
    ['ring', {}, rings((d) => [0, hard(d, 0.5) - hard(d, 0.45), 0], { edges })],
    ['bands', {}, rings(bands(hard), { edges })],
    ['bands', placed, rings(bands(hard), { edges, ...placed })],
    ['bands', { flipY: true }, rings(bands(hard), { edges, flipY: true })],
    ['smooth', {}, rings(bands(soft(0.005)))],
    ['smooth', { softness: 0.04 }, rings(bands(soft(0.04)))],
    ['smooth', { softness: 0 }, rings(bands(hard), { edges })],
  ]) {
    assertPicture(await picture(page, step, values), formula, `${step} ${JSON.stringify(values)}`, 3);
  }
});

test('the one-pixel edge is one pixel wide, and the last step runs from red to violet', async (t) => {
  const page = await open(t, 'rainbow');
  const edged = await picture(page, 'smooth', { pixelEdge: true, softness: 0.05 });
  const reds = Array.from({ length: 16 }, (_, i) => edged.at(WIDTH / 2, 152 + i)[0]);
  assert.equal(reds.filter((red) => red > 0 && red < 255).length, 1, String(reds));

  const sky = await picture(page, 'rainbow', { opacity: 0 });
  const bow = await picture(page, 'rainbow', { opacity: 1, count: 6 });
  const half = await picture(page, 'rainbow', { opacity: 0.5, count: 6 });
  const heights = Array.from({ length: 6 }, (_, band) => (0.475 - 0.05 * band) * WIDTH);
  const hues = heights.map((y) => {
    const [r, g, b] = bow.at(WIDTH / 2, y);
    assertColor(half.at(WIDTH / 2, y), mix(sky.at(WIDTH / 2, y), [r, g, b], 0.5));
    return (((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 380) % 360) - 20;
  });
  assert.deepEqual(
    hues,
    hues.toSorted((a, b) => a - b),
  );
  assert.ok(Math.abs(hues[0]) < 10 && hues[5] > 260 && hues[5] < 300, String(hues));
  assertColor(bow.at(WIDTH / 2, 0.18 * WIDTH), sky.at(WIDTH / 2, 0.18 * WIDTH));
});

// Turned round, the camera has open ground on both sides of the model.
const CAMERA = { yaw: 180, pitch: 6 };

/** Where the ray through a pixel meets the ground. The camera looks at a point 15 m up, from 62 m, and sees 42°. */
function ground(x, y) {
  const pitch = (CAMERA.pitch * Math.PI) / 180;
  const [right, up] = [x - WIDTH / 2, y - HEIGHT / 2].map(
    (side) => (side / (HEIGHT / 2)) * Math.tan((21 * Math.PI) / 180),
  );
  const eyeHeight = 15 + 62 * Math.sin(pitch);
  const depth = eyeHeight / (Math.sin(pitch) - up * Math.cos(pitch));
  const open = Math.abs(Math.abs(right) - 0.42) < 0.1 && depth > 0 && depth < 230;
  return open ? { d: depth * Math.hypot(right, up, 1), depth, eyeHeight } : undefined;
}

test('fog follows each of its laws', async (t) => {
  const page = await open(t, 'fog');
  const clear = await picture(page, 'clear', CAMERA);
  const color = [0.6, 0.8, 1];
  const fogged =
    (visibility, decode = toLinear, encode = toDisplay) =>
    (x, y) => {
      const point = ground(x, y);
      const surface = clear.at(x, y).map((byte) => decode(byte / 255));
      return point && mix(color.map(decode), surface, visibility(point)).map(encode);
    };
  // The midpoint rule, in place of the lesson's closed form.
  const layered = ({ d, eyeHeight }) => {
    let depth = 0;
    for (let i = 0; i < 200; i++) depth += 0.02 * Math.exp((-eyeHeight * (i + 0.5)) / 200 / 12) * (d / 200);
    return Math.exp(-depth);
  };
  for (const [step, values, formula] of [
    ['classic', { end: 600, density: 0.001 }, fogged(({ d }) => clamp((600 - d) * 0.001), Number, Number)],
    ['linear', { start: 60, end: 200 }, fogged(({ d }) => clamp((200 - d) / 140))],
    ['linear', { start: 1000, end: 0 }, fogged(() => 0)],
    ['linear', { start: 500, end: 500 }, fogged(() => 1)],
    ['exp', { density: 0.012 }, fogged(({ d }) => Math.exp(-0.012 * d))],
    ['exp2', { density: 0.009 }, fogged(({ d }) => Math.exp(-((0.009 * d) ** 2)))],
    ['height', { density: 0.02, height: 12, sunGlow: 0 }, fogged(layered)],
  ]) {
    const image = await picture(page, step, { ...CAMERA, ...values });
    assertPicture(image, formula, `${step} ${JSON.stringify(values)}`, 3);
    if (step !== 'height') assertColor(image.at(4, HEIGHT - 1), bytes(color));
  }
});

test('depth in place of distance moves the wall of fog at the sides', async (t) => {
  const page = await open(t, 'fog');
  for (const useDepth of [false, true]) {
    const image = await picture(page, 'vertex', {
      ...CAMERA,
      start: 100,
      end: 100,
      useDepth,
      color: '#ff0000',
    });
    const sides = new Set();
    for (let y = 0; y < HEIGHT; y++) {
      const point = ground(60.5, y + 0.5);
      const measure = point?.[useDepth ? 'depth' : 'd'];
      if (!point || Math.abs(measure - 100) < 2) continue;
      assert.equal(image.at(60, y)[1] === 0, measure > 100, `row ${y}, ${measure} m`);
      sides.add(measure > 100);
    }
    assert.equal(sides.size, 2);
  }
});

test('the model turns 60° a second, by the clock alone', async (t) => {
  const page = await open(t, 'fog');
  const at = async (time) => {
    await page.evaluate((time) => Object.assign(figure, { time }).time, time);
    return exported(page, 160, 90);
  };
  const start = await at(0.5);
  assert.ok(differing(start, await at(2)) > 0.03);
  assert.equal(differing(start, await at(6.5)), 0);
});

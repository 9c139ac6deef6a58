// docs/inputs.md: what feeds a shader, what is guessed, and the button that pins a guess down.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertColor, differing, exported, useBrowser } from './harness.mjs';

const rig = useBrowser();
const FIGURE = '<fogbow-figure lesson="rainbow" step="fill"></fogbow-figure>';

const pair = (vertex, fragment) => `#ifdef VERTEX\n${vertex}\n#else\n${fragment}\n#endif\n`;

/** Returns the picture, 64 by 32. */
async function show(page, source) {
  const complaints = await page.evaluate(async (source) => {
    figure.source = source;
    await figure.settled();
    return figure.diagnostics.filter(({ severity }) => severity !== 'note');
  }, source);
  assert.deepEqual(complaints, []);
  return exported(page, 64, 32);
}

test('positions from 0 to 1, and in pixels, fill the picture', async (t) => {
  const page = await rig.open(t, FIGURE);
  for (const unit of ['p', 'p / r', 'p / vec2(800.0, 600.0)']) {
    const picture = await show(
      page,
      pair(
        `attribute vec2 p; uniform vec2 r; varying vec2 t;
         void main() { t = ${unit}; gl_Position = vec4(t * 2.0 - 1.0, 0.0, 1.0); }`,
        'varying vec2 t; void main() { gl_FragColor = vec4(t, 1.0, 1.0); }',
      ),
    );
    for (const [x, y] of [
      [0, 0],
      [20, 25],
      [63, 31],
    ])
      assertColor(picture.at(x, y), [(255 * (x + 0.5)) / 64, (255 * (y + 0.5)) / 32, 255], 2, unit);
  }
});

test('a skybox that fills the picture sees along the rays of the orbit camera', async (t) => {
  const page = await rig.open(t, FIGURE);
  const source = pair(
    'attribute vec4 p; varying vec4 v; void main() { v = p; gl_Position = p; gl_Position.z = 1.0; }',
    `uniform samplerCube sky; uniform mat4 a; varying vec4 v;
     void main() {
       vec4 t = a * v;
       vec3 ray = normalize(t.xyz / t.w);
       gl_FragColor = vec4(0.5 + 0.5 * ray * textureCube(sky, ray).a, 1.0);
     }`,
  );
  await show(page, source);
  await page.evaluate(async () => {
    for (const angle of ['yaw', 'pitch']) figure.set(angle, 0);
    await figure.settled();
  });
  const picture = await exported(page, 64, 32);
  // It looks along -z, and sees 42° across the shorter side.
  const reach = Math.tan((21 * Math.PI) / 180) / 16;
  for (const [x, y] of [
    [0, 0],
    [32, 16],
    [50, 28],
  ]) {
    const ray = [(x - 31.5) * reach, (y - 15.5) * reach, -1];
    assertColor(
      picture.at(x, y),
      ray.map((part) => 127.5 + (127.5 * part) / Math.hypot(...ray)),
      2,
    );
  }
});

test("the guide's examples show what it says", async (t) => {
  const guide = readFileSync(new URL('../../docs/inputs.md', import.meta.url), 'utf8');
  const [model, lamps, array] = [...guide.matchAll(/```glsl\n(.*?)```/gs)].map((match) => match[1]);
  const page = await rig.open(t, FIGURE);
  const knot = await show(page, model);
  assert.ok(new Set(knot.data).size > 50);
  const halves = await show(page, lamps);
  assertColor(halves.at(8, 16), [127.5, 63.75, 25.5]);
  assertColor(halves.at(56, 16), [25.5, 63.75, 127.5]);
  // The centroid has a third of each corner's colour.
  const triangle = await show(page, array);
  assertColor(triangle.at(32, 16 - (16 * 0.7) / 3), [85, 85, 85], 12);
  assertColor(triangle.at(2, 30), [0, 0, 0]);
});

const VERTEX = `attribute vec3 a;
attribute vec3 b;
uniform mat4 m;
varying vec3 n;
void main() { n = b; gl_Position = m * vec4(a, 1.0); }`;
const FRAGMENT = `varying vec3 n;
struct Stuff { vec3 hue; float k; };
uniform Stuff stuff;
uniform float floorLevel; // Floor
void main() { gl_FragColor = vec4(stuff.hue * max(stuff.k * normalize(n).y, floorLevel * 0.5), 1.0); }`;
const quoted = (name, code) => `const char *${name} =\n${code.replace(/^.+$/gm, '  "$&\\n"')};\n`;

for (const [form, source] of Object.entries({
  GLSL: pair(VERTEX, FRAGMENT),
  'C strings': quoted('vertex', VERTEX) + quoted('fragment', FRAGMENT),
})) {
  test(`in ${form}, each click on Insert pins a guess down and leaves the picture as it is`, async (t) => {
    const page = await rig.open(t, FIGURE.replace('lesson', 'editable lesson'));
    const guessed = await show(page, source);
    assertColor(guessed.at(0, 0), [0, 0, 0]);
    assert.ok(new Set(guessed.data).size > 20);
    const buttons = page.getByRole('button', { name: 'Insert', exact: true });
    // The model, two attributes, the matrix and three uniforms.
    for (let left = 7; left > 0; left--) {
      await buttons.nth(left - 1).waitFor();
      await buttons.nth(left % 2 ? 0 : left - 1).click();
      await buttons.nth(left - 1).waitFor({ state: 'detached' });
    }
    const pinned = await page.evaluate(() => figure.source);
    assert.match(pinned, /input\[mvp\]/);
    assert.equal(differing(await show(page, pinned), guessed), 0);
    await page.getByRole('slider', { name: 'Floor' }).waitFor();
  });
}

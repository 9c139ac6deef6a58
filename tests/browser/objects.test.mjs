// Objects, GL's state and the light, against formulas.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ES3, figureOf, pixelOf } from './frames.mjs';
import { assertColor, exported, settleAll, shown, useBrowser } from './harness.mjs';

const rig = useBrowser();

async function pictureWith(page, values, side = 64) {
  await page.evaluate((values) => Object.entries(values).map((entry) => figure.set(...entry)), values);
  return exported(page, side, side);
}

/** A wall, and a smaller pane that is drawn after it. */
const panes = (annotations, wall = '') => `${ES3}//! camera[0, 0, 1]
//! slider[-1, 0.01, 1] name=z
//! slider[0, 0, 180] name=turn
//! object[wall, plane] position="-0.6, 0, 0" scale=0.8
//! object[pane, plane] position="0, 0, z" rotation="0, turn, 0" scale=0.5
#ifdef OBJECT_PANE
${annotations}
void main() { color = vec4(0.8, 0.2, 0.4, 0.25); }
#else
${wall}
void main() { color = vec4(0.2, 0.6, 0.4, 1); }
#endif`;
const [PANE, WALL, ALPHA] = [[204, 51, 102], [51, 153, 102], 0.25];
const [OVERLAP, BESIDE] = [pixelOf(-0.2, 0), pixelOf(0.38, 0)];

test('each blend equation and factor gives its formula', async (t) => {
  const factors = {
    one: () => 1,
    zero: () => 0,
    src_alpha: () => ALPHA,
    one_minus_src_alpha: () => 1 - ALPHA,
    dst_color: (i) => WALL[i] / 255,
    one_minus_src_color: (i) => 1 - PANE[i] / 255,
  };
  const equations = {
    add: (s, d) => s + d,
    subtract: (s, d) => s - d,
    reverse_subtract: (s, d) => d - s,
    min: (_s, _d, i) => Math.min(PANE[i], WALL[i]),
    max: (_s, _d, i) => Math.max(PANE[i], WALL[i]),
  };
  const menu = (name, words) => `//! combobox[0, ${Object.keys(words)}] name=${name}\n`;
  const annotations = `${menu('from', factors)}${menu('to', factors)}${menu('how', equations)}//! blend[from, to] equation=how`;
  const page = await rig.open(t, figureOf(panes(annotations)));
  for (const how of Object.keys(equations)) {
    for (const [from, to] of [
      ['src_alpha', 'one_minus_src_alpha'],
      ['one', 'one'],
      ['dst_color', 'zero'],
      ['one', 'one_minus_src_color'],
    ]) {
      const expected = PANE.map((_, i) =>
        equations[how](PANE[i] * factors[from](i), WALL[i] * factors[to](i), i),
      );
      const picture = await pictureWith(page, { from, to, how });
      assertColor(
        picture.at(...OVERLAP),
        expected.map((each) => Math.min(Math.max(each, 0), 255)),
        2,
        `${from} ${how} ${to}`,
      );
    }
  }
});

test('the depth test, culling and the stencil decide what shows', async (t) => {
  const page = await rig.open(
    t,
    figureOf(
      panes(
        `//! combobox[0, less, greater, off] name=test
//! combobox[0, off, back, front] name=face
//! combobox[0, off, equal, notequal] name=mask
//! depth[test]
//! cull[face]
//! stencil[mask, 1]`,
        '//! stencil[always, 1] pass=replace',
      ),
    ),
  );
  const BLACK = [0, 0, 0];
  for (const [values, overlap, beside] of [
    [{}, PANE, PANE],
    [{ z: -0.01 }, WALL, PANE],
    [{ test: 'greater' }, PANE, BLACK],
    [{ test: 'off', mask: 'equal' }, PANE, BLACK],
    [{ mask: 'notequal' }, WALL, PANE],
    [{ mask: 'off', face: 'front' }, WALL, BLACK],
    [{ turn: 180 }, PANE, PANE],
  ]) {
    const picture = await pictureWith(page, values);
    assertColor(picture.at(...OVERLAP), overlap, 1, JSON.stringify(values));
    assertColor(picture.at(...BESIDE), beside, 1, JSON.stringify(values));
  }
});

test('a table can be an object with a camera, drawn as instances of points', async (t) => {
  const source = `#version 300 es
precision highp float;
//! camera[0, 0, 1]
//! slider[0, 2, 3] name=count
//! scene[table] instances=count
//! primitive[points]
//! vertex[-1, 0.5, 0]
#ifdef VERTEX
in vec3 position;
uniform mat4 mvp;
void main() { gl_Position = mvp * vec4(position + vec3(gl_InstanceID, 0, 0), 1); gl_PointSize = 6.0; }
#else
out vec4 color;
void main() { color = vec4(1); }
#endif`;
  const picture = await shown(await rig.open(t, figureOf(source)));
  assert.deepEqual(
    [-1, -0.5, 0, 1].map((x) => picture.at(...pixelOf(x, 0.5))[0]),
    [255, 0, 255, 0],
  );
});

test("a shadow's edge lies where the light's direction puts it, and the light follows the hand", async (t) => {
  const source = `${ES3}//! camera[0, 0, 1]
//! light[-1, 0, 1]
//! pass[map] width=1024 height=1024 camera=light
//! pass[show]
//! object[wall, plane] scale=1.5
#ifdef PASS_MAP
//! object[card, plane] position="0, 0, 0.5" scale=0.25
#endif
uniform highp sampler2DShadow map; //! buffer[map] depth
uniform mat4 lightMatrix;
in vec3 position;
void main() {
#ifdef PASS_SHOW
  color = vec4(texture(map, (lightMatrix * vec4(position, 1)).xyz * 0.5 + vec3(0.5, 0.5, 0.495)));
#endif
}`;
  const page = await rig.open(t, figureOf(source, '', [256, 256]));
  const lit = (picture, centre) =>
    [-0.28, -0.22, 0.22, 0.28].map((x) => picture.at(...pixelOf(centre + x, 0, 256))[0]);
  assert.deepEqual(lit(await shown(page), 0.5), [255, 0, 0, 255]);

  const [handle, box] = await Promise.all(
    ['.handle', '[part~=picture]'].map((each) => page.locator(each).boundingBox()),
  );
  await page.mouse.move(handle.x + handle.width / 2, handle.y + handle.height / 2);
  await page.mouse.down();
  // The light is 3 units from the eye, so it is seen a third farther out than a point of the wall.
  await page.mouse.move(box.x + pixelOf((0.5 * 4) / 3, 0, 256)[0], box.y + 128);
  await page.mouse.up();
  await settleAll(page);
  assert.ok(Math.abs((await page.evaluate(() => figure.get('lightPosition.x'))) - 0.5) < 0.02);
  assert.deepEqual(lit(await exported(page, 256, 256), -0.25), [255, 0, 0, 255]);
});

test("the light's handle is on the light in a wide picture too", async (t) => {
  const source = `${ES3}//! camera[0, 0, 1]\n//! light[1, 0.5, 0]\n//! scene[cube]\nvoid main() { color = vec4(1); }`;
  const page = await rig.open(t, figureOf(source, '', [512, 128]));
  const [handle, box] = await Promise.all(
    ['.handle', '[part~=picture]'].map((each) => page.locator(each).boundingBox()),
  );
  const seen = [handle.x + handle.width / 2 - box.x - 192, box.y + 128 - handle.y - handle.height / 2];
  assertColor(seen, pixelOf(1, 0.5, 128), 1, 'place');
});

test('the page shows through a transparent figure by its alpha, which a PNG keeps', async (t) => {
  const source = `${ES3}//! background[transparent]\nvoid main() { color = vec4(1, 0, 0, gl_FragCoord.x < 32.0 ? 0.25 : 0.0); }`;
  const page = await rig.open(t, `<div style="background: #00f">${figureOf(source)}</div>`);
  const picture = await shown(page);
  assertColor(picture.at(9, 9), [64, 0, 191]);
  assertColor(picture.at(50, 9), [0, 0, 255]);
  assertColor((await exported(page, 64, 64)).data, [255, 0, 0, 64]);
});

test('a flat figure downloads no code for meshes, models or textures', async (t) => {
  const start = rig.server.requests.length;
  await rig.open(t, figureOf(`${ES3}void main() { color = vec4(1); }`));
  assert.deepEqual(
    rig.server.requests.slice(start).filter((path) => /shape|mesh|model|read|texture|built-in/.test(path)),
    [],
  );
});

test('a handle in a shader that reads v_uv0 is on its point', async (t) => {
  const source = `precision highp float;
varying vec2 v_uv0;
uniform vec2 at; //! slider[(0, 0), (0.25, 0.25), (1, 1)]
//! handle[at.x, at.y]
void main() { gl_FragColor = vec4(distance(v_uv0, at) < 0.1); }`;
  const page = await rig.open(t, figureOf(source, '', [256, 256]));
  const [handle, box] = await Promise.all(
    ['.handle', '[part~=picture]'].map((each) => page.locator(each).boundingBox()),
  );
  const [x, y] = [handle.x + handle.width / 2 - box.x, box.y + 256 - handle.y - handle.height / 2];
  assertColor((await exported(page, 256, 256)).at(x, y), [255, 255, 255]);
});

test('each example, and each listing of the guide, draws a picture with nothing to warn of', async (t) => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  const guide = read('docs/frames.md');
  const sources = [
    ...[...guide.matchAll(/```glsl\n([^`]*)```/g)].map(([, source]) => source.replace('"pot.obj"', 'torus')),
    ...[...guide.matchAll(/\(\.\.\/(\S+\.glsl)\)/g)].map(([, path]) => read(path)),
  ];
  assert.equal(sources.length, 11);
  const page = await rig.open(t, figureOf(sources[0], 'paused time="0.1"'));
  for (const source of sources) {
    await page.evaluate((source) => Object.assign(figure, { source }).settled(), source);
    assert.deepEqual(
      await page.evaluate(() => figure.diagnostics.filter(({ severity }) => severity !== 'note')),
      [],
    );
    assert.ok(new Set((await exported(page, 151, 101)).data).size > 20, source);
  }
});

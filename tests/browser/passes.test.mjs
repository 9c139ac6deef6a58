// Passes and simulations, against formulas.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COUNTER, countIn, ES3, figureOf } from './frames.mjs';
import { assertColor, exported, settleAll, shown, useBrowser } from './harness.mjs';

const rig = useBrowser();

const change = (page, act, argument) => page.evaluate(act, argument).then(() => settleAll(page));
const seek = (page, frame) => change(page, (time) => void Object.assign(figure, { time }), frame / 60);

/** Counts draw calls, and keeps every context. */
function spy() {
  Object.assign(window, { draws: 0, contexts: new Set() });
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    window.draws++;
    window.contexts.add(this);
    drawArrays.apply(this, args);
  };
}

const BLUR = `${ES3}//! pass[dot]
//! pass[across]
//! pass[down]
uniform float peak; //! slider[0, 4, 8]
uniform float gain; //! slider[0, 1, 2]
#ifdef PASS_ACROSS
uniform sampler2D source; //! buffer[dot]
const ivec2 STEP = ivec2(1, 0);
#else
uniform sampler2D source; //! buffer[across]
const ivec2 STEP = ivec2(0, 1);
#endif
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
#ifdef PASS_DOT
  color = vec4(at == ivec2(20, 30) ? peak : 0.0);
#else
  float weights[] = float[](1., 4., 6., 4., 1.);
  color = vec4(0);
  for (int i = 0; i < 5; i++) color += texelFetch(source, at + (i - 2) * STEP, 0) * weights[i] / 16.0;
#endif
#ifdef PASS_DOWN
  color *= gain;
#endif
}`;

test('a blur in two passes is the product of its kernels, and a slider redraws only the passes that it reaches', async (t) => {
  const page = await rig.open(t, figureOf(BLUR), { init: spy });
  const weight = (offset) => [6, 4, 1, 0][Math.abs(offset)] / 16;
  for (const picture of [await shown(page), await exported(page, 64, 64)]) {
    for (let x = -3; x <= 3; x++)
      for (let y = -3; y <= 3; y++)
        assertColor(picture.at(20 + x, 30 + y), [255 * 4 * weight(x) * weight(y)], 1);
  }
  const drawsFor = async (name) => {
    await change(page, (name) => Object.assign(window, { draws: 0 }).figure.set(name, 0.5), name);
    return page.evaluate(() => draws);
  };
  assert.deepEqual([await drawsFor('gain'), await drawsFor('peak')], [1, 3]);

  await page.locator('select.passes').selectOption('dot');
  await settleAll(page);
  assertColor((await shown(page)).at(20, 30), [127.5], 1);
});

test('a pass has a size, several outputs and mipmaps, and a menu can choose what a sampler reads', async (t) => {
  const source = `#version 300 es
precision highp float;
//! pass[both] size=0.25
//! pass[other] width=2 height=1 format=rgba8
//! pass[show]
//! combobox[0, both, other] name=which
uniform sampler2D first; //! buffer[which] nearest
uniform sampler2D second; //! buffer[both] output=1 filter=mipmap
uniform vec2 resolution;
layout(location = 0) out vec4 color;
#ifdef PASS_BOTH
layout(location = 1) out vec4 more;
#endif
void main() {
  color = vec4(resolution.x / 255.0);
#ifdef PASS_BOTH
  more = vec4(gl_FragCoord.x < 4.0);
#endif
#ifdef PASS_SHOW
  color = vec4(texture(first, vec2(0.5)).r, textureLod(second, vec2(0.5), 9.0).r, color.r, 1);
#endif
}`;
  const page = await rig.open(t, figureOf(source));
  assertColor((await shown(page)).at(9, 9), [16, 255 / 4, 64], 1);
  await change(page, () => figure.set('which', 'other'));
  assertColor((await exported(page, 128, 128)).at(9, 9), [2, 255 / 8, 128], 1);
});

const LIFE = `//! pass[cells] width=16 height=16 format=rgba8
//! pass[show]
uniform sampler2D cells; //! buffer[cells] nearest
float cell(vec2 at) { return texture(cells, at / 16.0).r; }
void mainImage(out vec4 color, in vec2 at) {
#ifdef PASS_CELLS
  float around = -cell(at);
  for (int i = 0; i < 9; i++) around += cell(at + vec2(i % 3 - 1, i / 3 - 1));
  ivec2 p = ivec2(at);
  bool seed = p.y == 2 && p.x < 3 || p == ivec2(2, 1) || p == ivec2(1, 0);
  color = vec4(iFrame == 0 ? seed : around == 3.0 || around + cell(at) == 3.0);
#else
  color = vec4(cell(at / 4.0));
#endif
}`;

test('a glider moves one cell along the diagonal in four generations, forwards or replayed', async (t) => {
  const page = await rig.open(t, figureOf(LIFE, 'paused'));
  const glider = [
    [1, 0],
    [2, 1],
    [0, 2],
    [1, 2],
    [2, 2],
  ];
  for (const frame of [0, 4, 40, 8]) {
    await seek(page, frame);
    const picture = await shown(page);
    const alive = Array.from({ length: 256 }, (_, i) => [i % 16, i >> 4]).filter(
      ([x, y]) => picture.at(4 * x + 2, 4 * y + 2)[0],
    );
    assert.deepEqual(
      alive,
      glider.map((cell) => cell.map((each) => each + frame / 4)),
    );
  }
});

test('the state survives sliders, probes and exports, and is replayed after a lost context', async (t) => {
  const page = await rig.open(t, figureOf(COUNTER, 'paused time="0.5"', [320, 64]), { init: spy });
  assert.equal(countIn(await shown(page)), 31);
  await change(page, () => figure.set('rate', 2));
  await seek(page, 40);
  await change(page, () => figure.set('blue', 1));
  assert.equal(countIn(await exported(page, 100, 20)), 51);
  const { color } = await page.evaluate(() => figure.probe(0.5, 0.5));
  assertColor(
    color.map((each) => 255 * each),
    [51, 0, 255],
    0.01,
  );
  await page.evaluate(() => figure.toBlob({ type: 'image/gif', width: 20, duration: 0.2 }));
  await page.getByRole('button', { name: 'One frame' }).click();
  await settleAll(page);
  assert.equal(countIn(await shown(page)), 53);

  await change(page, () => [...contexts].map((gl) => gl.getExtension('WEBGL_lose_context').loseContext()));
  assert.equal(countIn(await shown(page)), 2 * 42);
  await page.getByRole('button', { name: 'Restart' }).click();
  await settleAll(page);
  assert.equal(countIn(await shown(page)), 2);
});

test('a slider starts a simulation again only while that is at its first frame', async (t) => {
  const page = await rig.open(t, figureOf(COUNTER, 'paused', [320, 64]));
  await change(page, () => figure.set('rate', 2));
  assert.equal(countIn(await shown(page)), 2);
  await seek(page, 1);
  await change(page, () => figure.set('rate', 1));
  assert.equal(countIn(await shown(page)), 4);
});

test('a running simulation skips no frame, and a long replay lets the page run', async (t) => {
  const page = await rig.open(t, figureOf(COUNTER));
  await page.waitForFunction(() => figure.time > 0.3);
  await change(page, () => void Object.assign(figure, { paused: true }));
  assert.equal(
    countIn(await shown(page)),
    1 + Math.floor(60 * (await page.evaluate(() => figure.time)) + 1e-6),
  );
  const turns = await page.evaluate(async () => {
    let count = 0;
    const timer = setInterval(() => count++);
    figure.time = 50;
    await figure.settled();
    clearInterval(timer);
    return count;
  });
  assert.equal(countIn(await shown(page)), 3001);
  assert.ok(turns > 4);
});

test('twenty simulations on a page each keep a state of their own', async (t) => {
  const page = await rig.open(
    t,
    `<div style="display: flex; flex-wrap: wrap">${figureOf(COUNTER, 'paused controls="none"').repeat(20)}</div>`,
  );
  // No replay could give this state: each had another rate for its first frames.
  for (const [frame, rated] of [
    [3, true],
    [10, false],
  ]) {
    await change(
      page,
      ([frame, rated]) => {
        for (const [i, each] of document.querySelectorAll('fogbow-figure').entries()) {
          each.set('rate', rated ? i % 10 : 1);
          each.time = frame / 60;
        }
      },
      [frame, rated],
    );
  }
  for (let i = 0; i < 20; i++)
    assert.equal(
      countIn(await exported(page, 8, 8, `fogbow-figure:nth-child(${i + 1})`)),
      1 + 3 * (i % 10) + 7,
    );
  assert.equal(countIn(await shown(page, 17)), 1 + 3 * 7 + 7);
});

test('a picture that reads itself runs `repeat` times a frame, and an export shows it scaled', async (t) => {
  const source = `${ES3}//! pass[trail] repeat=3
uniform sampler2D before; //! buffer[trail] nearest
uniform vec2 resolution;
void main() { color = texture(before, gl_FragCoord.xy / resolution) + vec4(1, resolution.x / 64.0, 0, 0) / 256.0; }`;
  const page = await rig.open(t, figureOf(source, 'paused time="0.15"'));
  assertColor((await shown(page)).at(5, 5), [30, 30, 0], 0.5);
  assertColor((await exported(page, 256, 256)).at(200, 200), [30, 30, 0], 0.5);
});

test('a device without a float format uses the next best and says so; too much memory is an error', async (t) => {
  const without = (names) => `{
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return ${names}.test(name) ? null : getExtension.call(this, name);
    };
  }`;
  const source = COUNTER.replace(' nearest', '')
    .replace('+ rate', '+ rate / 255.0')
    .replace('vec2(0.5)).r', 'vec2(0.5)).r * 255.0');
  for (const [names, notice] of [
    [/color_buffer/, /less precise/],
    [/color_buffer_float/, /less precise/],
    [/float_linear/, /nearest/],
  ]) {
    const page = await rig.open(t, figureOf(source, 'paused time="0.15"'), { init: without(names) });
    assert.equal(countIn(await shown(page)), 10);
    await page.waitForFunction(
      (notice) => new RegExp(notice).test(JSON.stringify(figure.diagnostics)),
      notice.source,
    );
  }
  const passes = Array.from(
    { length: 6 },
    (_, i) => `//! pass[p${i}] width=4096 height=4096 format=rgba32f\n`,
  );
  const page = await rig.open(t, figureOf(`${ES3}${passes.join('')}void main() { color = vec4(1); }`));
  await page.waitForFunction(() => /1 GB/.test(JSON.stringify(figure.diagnostics)));
  await assert.rejects(exported(page, 8, 8), /1 GB/);
});

test('what the reader paints stays through scrolling away and resizing, and iMouse.w marks one frame', async (t) => {
  const source = `//! pass[ink] format=rgba32f
//! pass[show]
uniform sampler2D ink; //! buffer[ink] nearest
void mainImage(out vec4 color, in vec2 pixel) {
  color = texelFetch(ink, ivec2(pixel), 0);
#ifdef PASS_INK
  if (iMouse.w > 0.0 && distance(pixel, iMouse.zw) < 8.0) color.r += 0.25;
#endif
}`;
  const page = await rig.open(t, `${figureOf(source)}<div style="height: 5000px"></div>`);
  const box = await page.locator('[part~=picture]').boundingBox();
  await page.mouse.move(box.x + 16, box.y + 16);
  await page.mouse.down();
  await page.waitForFunction((start) => figure.time > start + 0.1, await page.evaluate(() => figure.time));
  await page.mouse.up();
  await change(page, () => scrollTo(0, 4000));
  await change(page, () => Object.assign(figure, { paused: true }).style.setProperty('width', '128px'));
  const picture = await shown(page);
  assertColor(picture.at(32, 96), [64, 0, 0], 1);
  assertColor(picture.at(96, 32), [0, 0, 0], 0);
});

test("the menu shows a pass's depth as distance, which is half at the camera's target", async (t) => {
  const source = `${ES3}//! camera[0, 0, 1]\n//! pass[first]\n//! pass[second]\n//! scene[plane]\nvoid main() { color = vec4(1); }`;
  const page = await rig.open(t, figureOf(source));
  await page.locator('select.passes').selectOption('first · depth');
  await settleAll(page);
  assertColor((await shown(page)).at(32, 32), [127.5, 127.5, 127.5], 6);
  // It stays through a slip and its undoing.
  await change(page, () => Object.assign(figure, { source: `${figure.source} slip` }) && 0);
  await change(page, () => Object.assign(figure, { source: '' }) && 0);
  assertColor((await shown(page)).at(32, 32), [127.5, 127.5, 127.5], 6);
});

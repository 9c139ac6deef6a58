// A slow machine draws a moving picture with fewer pixels, and the picture is otherwise the same.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { settleAll, useBrowser } from './harness.mjs';

const rig = useBrowser();

/** Makes the GPU take 300 ms for a canvas 400 pixels wide, and notes each draw's viewport and the canvas's last row. */
function slowMachine() {
  const { prototype } = WebGL2RenderingContext;
  const { fenceSync, getSyncParameter, drawArrays } = prototype;
  window.offScreenDraws = 0;
  prototype.fenceSync = function (...args) {
    const due = performance.now() + 300 * (this.canvas.width / 400) ** 2;
    return Object.assign(fenceSync.apply(this, args), { due });
  };
  prototype.getSyncParameter = function (fence, name) {
    return performance.now() < fence.due ? this.UNSIGNALED : getSyncParameter.call(this, fence, name);
  };
  prototype.drawArrays = function (...args) {
    drawArrays.apply(this, args);
    if (this.getParameter(this.FRAMEBUFFER_BINDING)) return void window.offScreenDraws++;
    const row = new Uint8Array(4 * this.canvas.width);
    this.readPixels(0, 0, this.canvas.width, 1, this.RGBA, this.UNSIGNED_BYTE, row);
    window.row = [...row];
  };
}

async function open(t, source, init = slowMachine) {
  const body = `<fogbow-figure style="width: 400px"><script type="x-shader/x-fragment">${source}</script></fogbow-figure>`;
  const page = await rig.open(t, body, { init });
  assert.deepEqual(
    await page.evaluate(() => figure.diagnostics.filter(({ severity }) => severity !== 'note')),
    [],
  );
  return page;
}

/** Moves a slider until the canvas shrinks, or for some frames. Gives the canvas's width and its last row. */
const slide = (page, name, ms = 10_000) =>
  page.evaluate(
    async ([name, ms]) => {
      const width = () => figure.shadowRoot.querySelector('canvas').width;
      for (const start = performance.now(); width() === 400 && performance.now() - start < ms;) {
        figure.set(name, Math.random());
        await new Promise(requestAnimationFrame);
      }
      return { width: width(), row: window.row };
    },
    [name, ms],
  );

const widthOf = (page) => page.locator('canvas').evaluate(({ width }) => width);

test('a shader that counts pixels computes the same in a coarse picture, which sharpens at rest', async (t) => {
  const page = await open(
    t,
    `#version 300 es
    precision highp float;
    uniform vec2 resolution;
    uniform float opacity; //! slider[0, 1, 1]
    out vec4 color;
    void main() { color = vec4(gl_FragCoord.x / 510.0, resolution.x / 510.0, 0.8 * fract(gl_FragCoord.x), opacity); }`,
  );
  const { width, row } = await slide(page, 'opacity');
  assert.ok(width < 200, `${width} pixels wide`);
  for (let x = 0; x < width; x++) {
    const expected = [(200 * (x + 0.5)) / width, 200, 102];
    assert.ok(
      expected.every((channel, i) => Math.abs(row[4 * x + i] - channel) <= 1),
      `pixel ${x}: ${row.slice(4 * x, 4 * x + 3)}`,
    );
  }
  await page.waitForFunction(() => figure.shadowRoot.querySelector('canvas').width === 400);
});

const twoPasses = (lesson) => `#version 300 es
  precision highp float;
  //! lesson ${lesson} en=Two
  //! pass[first]
  //! pass[last]
  out vec4 color;
  #ifdef PASS_FIRST
  uniform vec2 resolution;
  uniform float early; //! slider[0, 1, 1]
  void main() { color = vec4(gl_FragCoord.x / resolution.x, resolution.x / 510.0, early, 1.0); }
  #else
  uniform sampler2D first; //! buffer[first]
  uniform float late; //! slider[0, 1, 1]
  void main() { color = vec4(texelFetch(first, ivec2(gl_FragCoord.xy), 0).rg, late, 1.0); }
  #endif`;

test('earlier passes shrink only in an adaptive lesson, and only if they have to be drawn again', async (t) => {
  for (const lesson of ['', 'adaptive']) {
    const page = await open(t, twoPasses(lesson));
    for (const slider of ['late', 'early']) {
      const before = await page.evaluate(() => offScreenDraws);
      const { width, row } = await slide(page, slider);
      const shrinks = lesson && slider === 'early';
      assert.ok(width < 200 && row.at(-4) > 250, `${lesson} ${slider}`);
      assert.ok(Math.abs(row[1] - (shrinks ? width : 400) / 2) <= 1, `${lesson} ${slider}`);
      await settleAll(page);
      assert.equal(await widthOf(page), 400);
      if (slider === 'late') assert.equal(await page.evaluate(() => offScreenDraws), before);
    }
  }
});

test('a picture keeps its resolution if fewer pixels would change its colours', async (t) => {
  const cases = {
    points: ['//! scene[cube]\n//! primitive[points]', '1.0'],
    derivatives: ['#define EDGE fwidth', 'EDGE(floor(gl_FragCoord.x / 9.0))'],
    mipmaps: ['uniform sampler2D card; //! texture[card]', 'texture2D(card, gl_FragCoord.xy / 50.0).g'],
    'a grid': ['//! pass[grid] width=40 height=20', 'gl_FragCoord.x / 40.0'],
  };
  for (const [name, [declarations, green]] of Object.entries(cases)) {
    const page = await open(
      t,
      `${declarations}
      uniform float red; //! slider[0, 1, 1]
      void main() { gl_FragColor = vec4(red, ${green}, 1.0, 1.0); }`,
    );
    assert.equal((await slide(page, 'red', 1500)).width, 400, name);
  }
});

const PLAYING = 'uniform float time; void main() { gl_FragColor = vec4(fract(time)); }';

test('an animation is coarse until it is paused', async (t) => {
  const page = await open(t, PLAYING);
  await page.waitForFunction(() => figure.shadowRoot.querySelector('canvas').width < 400);
  await page.evaluate(() => figure.toggleAttribute('paused'));
  await page.waitForFunction(() => figure.shadowRoot.querySelector('canvas').width === 400);
});

/** Shows every other frame, while the GPU is done at once. */
function slowScreen() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(() => request(callback));
  WebGL2RenderingContext.prototype.getSyncParameter = function () {
    return this.SIGNALED;
  };
}

test('a fast machine with a screen of 30 Hz stays sharp', async (t) => {
  const page = await open(t, PLAYING, slowScreen);
  for (let frame = 0; frame < 30; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal(await widthOf(page), 400);
  }
});

// Many figures on few contexts: sharing them, losing them, and asking nothing of them when nothing changes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, decodePng, differing, settleAll, shown, useBrowser } from './harness.mjs';
import { spy } from './spies.mjs';

const rig = useBrowser();

const tag = (attributes, inside = '') =>
  `<fogbow-figure style="width: 160px" ${attributes}>${inside}</fogbow-figure>`;
const shader = (color, declarations = '') => `#version 300 es
  precision highp float;
  ${declarations}
  out vec4 fragColor;
  void main() { fragColor = vec4(${color}, 1.0); }`;
const own = (source, attributes = '') =>
  tag(attributes, `<script type="x-shader/x-fragment">${source}</script>`);
const PULSE = shader('0.0, 0.0, 0.5 + 0.4 * sin(time)', 'uniform float time;');
const SPACER = '<div style="height: 4000px"></div>';

const open = (t, body, options) => rig.open(t, body, { init: spy, ...options });
const activity = (page) => page.evaluate(() => spy.activity());
const middle = async (page, index) => (await shown(page, index)).at(80, 45);

/** For what happens in the browser's own time, with no call of `settled` to hurry it. */
async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 40) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

test('40 figures each show their own picture, down and back, on at most 4 contexts', async (t) => {
  const source = shader(
    'red, 0.0, 0.5 + 0.4 * sin(time)',
    'uniform float time;\nuniform float red; //! slider[0, 0, 1]',
  );
  const figures = Array.from({ length: 40 }, (_, i) =>
    own(source, `values="red=${(i + 1) / 40}" controls="none" ${i % 2 ? 'paused' : ''}`),
  );
  const grid = `<div style="display: grid; grid-template-columns: repeat(4, 160px); grid-auto-rows: 200px">${figures.join('')}</div>`;
  const page = await open(t, grid, { settle: false, viewport: { width: 656, height: 400 } });
  for (const screen of [0, 1, 2, 3, 4, 2, 0]) {
    await page.evaluate((top) => scrollTo(0, top), 400 * screen);
    await eventually(async () => {
      const image = decodePng(await page.screenshot());
      for (let i = 0; i < 8; i++) {
        const [red] = image.at(88 + 160 * (i % 4), 350 - 200 * Math.floor(i / 4));
        assertColor([red], [(255 * (8 * screen + i + 1)) / 40], 1, `figure ${8 * screen + i}`);
      }
    });
  }
  assert.ok(await page.evaluate(() => spy.contexts.length <= 4));
  assert.deepEqual(page.errors, []);
});

test('more figures move at once than there are contexts', async (t) => {
  const page = await open(t, `<div style="display: flex; flex-wrap: wrap">${own(PULSE).repeat(7)}</div>`);
  const before = await page.evaluate(() =>
    [...document.querySelectorAll('fogbow-figure')].map(({ time }) => time),
  );
  await page.waitForFunction(
    (before) =>
      [...document.querySelectorAll('fogbow-figure')].every(({ time }, i) => time > before[i] + 0.3),
    before,
  );
  await page.evaluate(() => {
    for (const [i, each] of document.querySelectorAll('fogbow-figure').entries())
      Object.assign(each, { paused: true, time: i });
  });
  await settleAll(page);
  for (let i = 0; i < 7; i++) assertColor(await middle(page, i), [0, 0, 255 * (0.5 + 0.4 * Math.sin(i))]);
  assert.equal(await page.evaluate(() => spy.contexts.length), 4);
});

test('nothing runs while nothing moves, or while what moves is paused, off screen or in a hidden tab', async (t) => {
  const page = await open(
    t,
    tag('lesson="rainbow" step="smooth"') + own(PULSE, 'id="moving" paused') + SPACER,
  );
  const time = () => page.evaluate(() => moving.time);
  assert.equal(await activity(page), 0);
  assert.equal(await time(), 0);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForFunction(() => moving.time > 0.05);

  const hide = (hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  };
  for (const stop of [
    hide,
    (away) => scrollTo(0, away ? 3000 : 0),
    (paused) => moving.toggleAttribute('paused', paused),
    (hidden) => moving.toggleAttribute('hidden', hidden),
  ]) {
    await page.evaluate(stop, true);
    assert.equal(await activity(page), 0, String(stop));
    const stopped = await time();
    await page.evaluate(() => {
      // The next frame comes ten seconds late.
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => request((now) => callback(now + 10_000));
      window.resumed = performance.now();
    });
    await page.evaluate(stop, false);
    await page.waitForFunction((stopped) => moving.time > stopped, stopped);
    assert.ok(
      await page.evaluate(
        (stopped) => moving.time - stopped <= (performance.now() - resumed) / 1000 + 0.05,
        stopped,
      ),
    );
  }
});

test('with reduced motion an animation starts paused, and can be played', async (t) => {
  const page = await open(t, own(PULSE), { reducedMotion: 'reduce' });
  assert.equal(await activity(page), 0);
  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForFunction(() => figure.time > 0);
});

test('after a lost context the same pictures return, with values and edits', async (t) => {
  const page = await open(
    t,
    tag('lesson="fog" step="exp" controls="none" paused') + own(shader('1, 0, 0'), 'id="edited"'),
  );
  await page.evaluate((source) => {
    figure.set('density', 0.01);
    edited.source = source;
  }, shader('0, 1, 0'));
  await settleAll(page);
  const before = await shown(page);
  for (const restored of [true, false, true]) {
    await page.evaluate(async (restored) => {
      const lost = spy.live();
      for (const gl of lost) gl.loser.loseContext();
      await spy.sleep(50);
      if (restored) for (const gl of lost) gl.loser.restoreContext();
    }, restored);
    await eventually(async () => {
      assert.equal(differing(before, await shown(page)), 0);
      assertColor(await middle(page, 1), [0, 255, 0]);
    });
    assert.ok(await page.evaluate(() => spy.live().length <= 4));
  }
  assert.deepEqual(await page.evaluate(() => [figure.diagnostics, edited.diagnostics]), [[], []]);
  assert.deepEqual(page.errors, []);
});

const POSTER = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="16" height="9"><path d="M0 0h16v9H0" fill="#f0f"/></svg>')}`;
const withPoster = `<fogbow-figure lesson="rainbow" step="fill" poster="${POSTER}" alt="Green"></fogbow-figure>`;

async function assertPoster(page, words) {
  assert.match(await page.locator('[part~=message]').textContent(), words);
  assertColor((await shown(page)).at(320, 300), [255, 0, 255]);
}

test('with no context to be had, the poster and a plain message stand in until one returns', async (t) => {
  const page = await open(t, withPoster);
  assertColor((await shown(page)).at(320, 300), [0, 255, 0]);
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (type, options) {
      return type === 'webgl2' ? null : getContext.call(this, type, options);
    };
    for (const gl of spy.live()) gl.loser.loseContext();
  });
  await eventually(() => assertPoster(page, /WebGL2/));
  assert.equal(await activity(page), 0);
  await page.evaluate(() => spy.contexts[0].loser.restoreContext());
  await eventually(async () => assertColor((await shown(page)).at(320, 20), [0, 255, 0]));
});

test('without WebGL2 or WebAssembly there is the poster and a plain message', async (t) => {
  const noContext = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  await assertPoster(await rig.open(t, withPoster, { init: noContext }), /needs WebGL2/);
  await assertPoster(await rig.open(t, withPoster, { init: () => delete window.WebAssembly }), /WebAssembly/);
});

test('an edit that takes the GPU down leaves its figure paused on the last good source, and the others running', async (t) => {
  const page = await open(t, own(PULSE) + own(PULSE, 'id="other"'));
  const fatal = shader(
    '1.0, 0.0, sin(time) * fatal',
    'uniform float time;\nuniform float fatal; //! slider[0, 0, 1]',
  );
  await page.evaluate(async (source) => {
    // As a driver's watchdog does.
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      const program = this.getParameter(this.CURRENT_PROGRAM);
      if (program && this.getUniformLocation(program, 'fatal'))
        for (const gl of spy.live()) gl.loser.loseContext();
      drawArrays.apply(this, args);
    };
    figure.source = source;
    await figure.settled();
  }, fatal);
  await eventually(async () =>
    assert.match(await page.locator('[part~=message]').first().textContent(), /stopped the GPU/),
  );
  assert.deepEqual(await page.evaluate(() => [figure.paused, figure.source, other.paused]), [
    true,
    fatal,
    false,
  ]);
  await page.getByRole('button', { name: 'Run' }).waitFor();
  const time = await page.evaluate(() => other.time);
  await page.waitForFunction((time) => other.time > time + 0.1, time);
  await eventually(async () => {
    const [red, , blue] = await page
      .locator('[part~=picture] canvas')
      .first()
      .evaluate(async () => {
        const image = await createImageBitmap(await figure.toBlob({ width: 1, height: 1 }));
        const context = new OffscreenCanvas(1, 1).getContext('2d');
        context.drawImage(image, 0, 0);
        return [...context.getImageData(0, 0, 1, 1).data];
      });
    assert.ok(red === 0 && blue > 20);
  });
});

test('a figure that is moved or re-attached keeps its state, and its neighbour is untouched', async (t) => {
  const page = await open(
    t,
    `${tag('lesson="rainbow" step="disc" id="moved"')}${tag('lesson="triangles" controls="none"')}<div id="box"></div>`,
  );
  await page.evaluate(() => moved.set('radius', 0.2));
  await settleAll(page);
  const before = [await shown(page, 0), await shown(page, 1)];
  for (const pause of [false, true]) {
    await page.evaluate(async (pause) => {
      const { moved } = window;
      moved.remove();
      if (pause) await spy.sleep(100);
      box.append(moved);
    }, pause);
    await eventually(async () => {
      assert.equal(differing(before[0], await shown(page, 1)), 0);
      assert.equal(differing(before[1], await shown(page, 0)), 0);
    });
  }
});

test('200 figures come and go by innerHTML, and leave nothing behind', async (t) => {
  const page = await open(t, `${tag('lesson="rainbow" step="fill"')}<div id="box"></div>`);
  const session = await page.context().newCDPSession(page);
  const churn = async (rounds) => {
    await page.evaluate(
      async ([rounds, html]) => {
        for (let round = 0; round < rounds; round++) {
          box.innerHTML = html;
          // Some go before they have loaded.
          if (round % 4) await Promise.all([...box.children].map((each) => each.settled()));
        }
        box.innerHTML = '';
        await spy.activity();
      },
      [rounds, tag('lesson="triangles" controls="x0"') + own(PULSE)],
    );
    for (let pass = 0; pass < 3; pass++) {
      await session.send('HeapProfiler.collectGarbage');
      await page.evaluate(() => spy.sleep(30));
    }
    const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
    const [objects, contexts, bytes] = await page.evaluate(() => [
      spy.objects,
      spy.contexts.length,
      spy.memory.buffer.byteLength,
    ]);
    return { nodes, jsEventListeners, objects, contexts, bytes };
  };
  const before = await churn(8);
  const after = await churn(100);
  assert.ok(
    after.nodes <= before.nodes + 200 && after.jsEventListeners <= before.jsEventListeners + 50,
    JSON.stringify([before, after]),
  );
  assert.ok(after.objects <= 30 * after.contexts && after.contexts <= 4, JSON.stringify(after));
  assert.equal(after.bytes, before.bytes);
  assertColor(await middle(page, 0), [0, 255, 0]);
  assert.deepEqual(page.errors, []);
});

test('a value that takes the GPU down is dropped, and the figure comes back paused', async (t) => {
  const page = await open(t, own(shader('load, 1.0, 0.0', 'uniform float load; //! slider[0, 0, 1]')));
  await page.evaluate(() => {
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (...args) {
      const program = this.getParameter(this.CURRENT_PROGRAM);
      if (program && this.getUniform(program, this.getUniformLocation(program, 'load')) === 1)
        this.loser.loseContext();
      drawArrays.apply(this, args);
    };
    figure.set('load', 1);
  });
  await page.getByText('stopped the GPU').waitFor();
  await eventually(async () => assertColor((await shown(page)).at(80, 87), [0, 255, 0]));
  assert.ok(await page.evaluate(() => figure.paused && spy.contexts.length <= 3));
});

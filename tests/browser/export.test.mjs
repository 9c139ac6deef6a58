// Exported files, decoded by libraries other than those that made them.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import axe from 'axe-core';
import omggif from 'omggif';
import { assertColor, decodePng, exported, STRICT_CSP, startServer, useBrowser } from './harness.mjs';

const rig = useBrowser();

const shader = (declarations, color, attributes = '') =>
  `<fogbow-figure paused ${attributes}><script type="x-shader/x-fragment">#version 300 es
    precision highp float;
    uniform vec2 resolution;
    out vec4 fragColor;
    ${declarations}
    void main() { vec2 uv = gl_FragCoord.xy / resolution; fragColor = vec4(${color}, 1.0); }
  </script></fogbow-figure>`;

const CLOCK = shader('//! lesson period=2\nuniform float time;', 'time / 4.0, step(0.5, uv.y), 0.0');
const SLIDERS = shader(
  'uniform float level; //! slider[0, 0.3, 1]\nuniform float size; //! slider[1, 5, 100] log',
  'uv.x < 0.5 ? vec3(level, log(size) / log(100.0), 0.0) : vec3(0.2)',
);
const NOISE = shader(
  'uniform float time;',
  'fract(sin(dot(uv + time, vec2(12.9, 78.2)) + vec3(0.0, 1.0, 2.0)) * 43758.5)',
);

/** Each frame as a viewer shows it, over those before it. */
function decodeGif(bytes) {
  const reader = new omggif.GifReader(bytes);
  const { width, height } = reader;
  const screen = new Uint8Array(4 * width * height);
  const frames = Array.from({ length: reader.numFrames() }, (_, i) => {
    reader.decodeAndBlitFrameRGBA(i, screen);
    const data = screen.slice();
    const at = (x, y) => [...data.subarray(4 * ((height - 1 - y) * width + x)).subarray(0, 3)];
    return { at, delayMs: 10 * reader.frameInfo(i).delay };
  });
  return { width, height, frames, loops: reader.loopCount(), bytes };
}

async function gif(page, options) {
  const url = await page.evaluate(async (options) => {
    const reader = new FileReader();
    reader.readAsDataURL(await figure.toBlob({ type: 'image/gif', ...options }));
    await new Promise((resolve) => reader.addEventListener('load', resolve));
    return reader.result;
  }, options);
  assert.match(url, /^data:image\/gif;/);
  return decodeGif(Buffer.from(url.split(',')[1], 'base64'));
}

test('a PNG has the size asked for, whatever the screen', async (t) => {
  const page = await rig.open(t, shader('', 'uv, 0.0', 'aspect="2"'), { deviceScaleFactor: 2 });
  const png = await exported(page, 1500, 1000);
  assert.deepEqual([png.width, png.height], [1500, 1000]);
  for (let y = 0; y < 1000; y++)
    assertColor(png.at(375, y), [255 * 0.25, (255 * y) / 1000, 0], 1, `row ${y}`);
  assert.equal((await exported(page, 300)).height, 150);
  assert.equal((await exported(page, undefined, 300)).width, 600);
});

test('a large PNG is whole, with its plot across the bands that it is drawn in, with or without a worker', async (t) => {
  const body = shader('float ramp(float x) { return x; }\n//! plot[ramp, 0, 1] min=0 max=1', 'uv, 0.0');
  for (const headers of [{}, { 'Content-Security-Policy': `${STRICT_CSP}; worker-src 'none'` }]) {
    const page = await rig.open(t, body, { headers });
    const { at, height } = await exported(page, 2800, 1300, 'fogbow-figure', { aids: true });
    assert.equal(height, 1300);
    // The strip is 160 high for each 560 of the width, and its axes are 492 by 96, from (48, 36).
    for (let y = 0; y < 500; y++) assertColor(at(700, 800 + y), [255 * 0.25, (255 * (y + 0.5)) / 500, 0], 1);
    for (let y = 1; y < 480; y++)
      assertColor(at(240 + (y * 492) / 96, 180 + y), [0x3e, 0x7b, 0xfa], 2, `row ${y}`);
  }
});

test("an animation is one period long, drawn at exact times from the figure's own, and loops", async (t) => {
  const page = await rig.open(t, CLOCK, { headers: { 'Content-Security-Policy': STRICT_CSP } });
  await page.evaluate(() => Object.assign(figure, { time: 1 }).settled());
  const { frames, loops, width, height } = await gif(page, { width: 32 });
  assert.deepEqual([width, height, loops, frames.length], [32, 18, 0, 40]);
  frames.forEach(({ at, delayMs }, i) => {
    assert.equal(delayMs, 50);
    assertColor(at(5, 17), [(255 * (1 + i / 20)) / 4, 255, 0], 2, `top of frame ${i}`);
    assertColor(at(5, 0), [(255 * (1 + i / 20)) / 4, 0, 0], 2, `bottom of frame ${i}`);
  });
  assert.deepEqual(page.errors, []);
});

test("a sweep goes there and back on the slider's own scale, and leaves the figure as it was", async (t) => {
  const page = await rig.open(t, SLIDERS);
  const state = () => page.evaluate(() => [figure.params, figure.time, figure.link, window.changes]);
  await page.evaluate(() =>
    addEventListener('fogbow-change', () => Object.assign(window, { changes: true })),
  );
  const before = await state();
  const pendulum = (i) => (1 - Math.cos((2 * Math.PI * i) / 12)) / 2;

  const linear = await gif(page, { sweep: 'level', from: 0.8, to: 0.2, frames: 12, width: 32 });
  const logarithmic = await gif(page, { sweep: 'size', frames: 12, width: 32 });
  assert.deepEqual([linear.frames.length, logarithmic.frames.length], [12, 12]);
  for (let i = 0; i < 12; i++) {
    assertColor(linear.frames[i].at(3, 3), [255 * (0.8 - 0.6 * pendulum(i)), (255 * Math.log10(5)) / 2, 0]);
    assertColor(logarithmic.frames[i].at(3, 3), [255 * 0.3, 255 * pendulum(i), 0]);
    assertColor(linear.frames[i].at(30, 3), [51, 51, 51], 0, 'the part that stands still');
  }
  assert.deepEqual(await state(), before);
});

test('a gradient with far more than 256 colours keeps its local means', async (t) => {
  const page = await rig.open(t, shader('', '0.2 + 0.5 * uv.x, 0.3 + 0.5 * uv.y, 0.8 - 0.3 * uv.x * uv.y'));
  const { frames } = await gif(page, { width: 256, height: 256 });
  assert.equal(frames.length, 1, 'a still figure is one frame');
  const png = await exported(page, 256, 256);
  let squares = 0;
  for (let block = 0; block < 64 * 64; block++) {
    const sums = [0, 0, 0];
    for (let i = 0; i < 16; i++) {
      const [x, y] = [4 * (block % 64) + (i % 4), 4 * (block >> 6) + (i >> 2)];
      for (const c of [0, 1, 2]) sums[c] += frames[0].at(x, y)[c] - png.at(x, y)[c];
    }
    squares += sums.reduce((total, sum) => total + (sum / 16) ** 2, 0);
  }
  // 255 colours cut this 128 × 128 range into cells 8 wide, which undithered is 8 / √12 = 2.3 in red and green.
  assert.ok(Math.sqrt(squares / (64 * 64 * 3)) < 1, `rms ${Math.sqrt(squares / (64 * 64 * 3))}`);
});

test('with no size given, even noise stays under 5 MB, and progress never goes back', async (t) => {
  const page = await rig.open(t, NOISE);
  const { size, progress } = await page.evaluate(async () => {
    const progress = [];
    const { size } = await figure.toBlob({
      type: 'image/gif',
      frames: 20,
      onProgress: (f) => progress.push(f),
    });
    return { size, progress };
  });
  assert.ok(size <= 5e6 && size > 2e6, `${size} bytes`);
  assert.ok(progress.length > 20, 'it had to start again');
  assert.deepEqual([progress, progress.at(-1)], [progress.toSorted((a, b) => a - b), 1]);
});

test('the file is the same from another origin, under a policy that forbids workers, and standalone', async (t) => {
  const cdn = await startServer({ cors: true });
  t.after(cdn.close);
  const head = `<script type="module" src="${cdn.origin}/dist/fogbow.js"></script>`;
  const policy = `default-src 'self' ${cdn.origin}; script-src ${cdn.origin} 'wasm-unsafe-eval'`;
  const files = [];
  for (const [options, workers] of [
    [{ head }, 1],
    [{ head, headers: { 'Content-Security-Policy': policy } }, 0],
    [{ head: '<script src="/dist/fogbow.standalone.js"></script>' }, 1],
  ]) {
    const page = await rig.open(t, SLIDERS, options);
    const started = [];
    page.on('worker', (worker) => started.push(worker));
    files.push(await gif(page, { sweep: 'level', from: 1, to: 0, frames: 6, width: 200 }));
    assert.equal(started.length, workers);
  }
  assertColor(files[0].frames[0].at(3, 3), [255, (255 * Math.log10(5)) / 2, 0]);
  for (const { bytes } of files) assert.deepEqual(bytes, files[0].bytes);
});

test('bad options are refused by name', async (t) => {
  const page = await rig.open(t, SLIDERS);
  const type = 'image/gif';
  for (const [options, expected] of [
    [{ width: 4097 }, /width .* 4096/],
    [{ height: 0 }, /height/],
    [{ height: 4000 }, /height.*2304/],
    [{ width: 10.5 }, /whole/],
    [{ type: 'image/bmp' }, /type/],
    [{ type, frames: 301 }, /frames .* 300/],
    [{ type, seconds: Number.NaN }, /seconds/],
    [{ type, sweep: 'levle' }, /levle.*level, size/],
    [{ type, sweep: 'size', from: 0 }, /from .* 1 to 100/],
  ]) {
    const refusal = await page.evaluate((options) => figure.toBlob(options).catch(String), options);
    assert.match(refusal, /^RangeError/);
    assert.match(refusal, expected);
  }
});

test('progress is reported, and an abort stops the work', async (t) => {
  const page = await rig.open(t, CLOCK);
  const { name, before, after } = await page.evaluate(async () => {
    const controller = new AbortController();
    const seen = { before: [], after: [] };
    const options = { type: 'image/gif', width: 32, frames: 4 };
    const onProgress = (fraction) => seen.before.push(fraction) === 2 && controller.abort();
    const { name } = await figure
      .toBlob({ ...options, signal: controller.signal, onProgress })
      .catch((e) => e);
    await figure.toBlob({ ...options, onProgress: (fraction) => seen.after.push(fraction) });
    return { name, ...seen };
  });
  assert.deepEqual([name, before, after], ['AbortError', [0.25, 0.5], [0.25, 0.5, 0.75, 1]]);
  assert.deepEqual(page.errors, []);
});

test('the panel saves both kinds of file, and can be cancelled', async (t) => {
  const page = await rig.open(t, SLIDERS);
  const save = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save').click()]);
    return readFile(await download.path());
  };
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByLabel('Width').fill('64');
  assert.equal(decodePng(await save()).width, 64);

  await page.locator('.export select').selectOption({ label: 'GIF that sweeps: size' });
  await page.getByLabel('Seconds').fill('0.5');
  assert.equal(decodeGif(await save()).frames.length, 10);
  await page.evaluate(axe.source);
  assert.deepEqual(
    await page.evaluate(async () => (await axe.run(figure)).violations.map(({ id }) => id)),
    [],
  );

  await page.getByLabel('Width').fill('1000');
  await page.getByLabel('Seconds').fill('15');
  await page.getByText('Save').click();
  await page.getByText('Cancel').click();
  await page.getByText('Save').waitFor();
  assert.equal(await page.locator('.export [role=status]').textContent(), '');
  assert.deepEqual(page.errors, []);
});

test('with aids a file has the labels, the plots and the swept value', async (t) => {
  const page = await rig.open(
    t,
    `<fogbow-figure aspect="2"><pre>uniform float level; //! slider[0, 0.5, 1]
    float flatLine(float x) { return level; }
    //! plot[flatLine, 0, 1] min=0 max=1
    vec3 middle() { return vec3(0.5, 0.5, level); }
    //! label[middle] en="MMMM {}"
    void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0); }</pre></fogbow-figure>`,
  );
  const save = async (options) =>
    Buffer.from(
      await page.evaluate(
        async (each) => [...new Uint8Array(await (await figure.toBlob(each)).arrayBuffer())],
        options,
      ),
    );
  const curveRow = async (level) => {
    await page.evaluate((level) => figure.set('level', level), level);
    const { at, width, height } = decodePng(await save({ width: 560, aids: true }));
    assert.deepEqual([width, height], [560, 280 + 160]);
    assert.ok(
      Array.from({ length: 80 }, (_, x) => at(240 + x, 300)[0]).some((red) => red > 200),
      'the label',
    );
    return Array.from({ length: 160 }, (_, y) => at(301, y)).findIndex(([red, , blue]) => blue - red > 100);
  };
  const [low, middle, high] = [await curveRow(0.25), await curveRow(0.5), await curveRow(0.75)];
  assert.ok(high - low > 30 && Math.abs(low + high - 2 * middle) <= 2, `rows ${[low, middle, high]}`);
  assert.ok(decodePng(await save({ width: 560 })).data.every((byte, i) => i % 4 === 3 || byte === 0));

  const gif = new omggif.GifReader(
    await save({ type: 'image/gif', sweep: 'level', frames: 2, width: 560, height: 400, aids: true }),
  );
  assert.deepEqual([gif.width, gif.height], [560, 400]);
  const rgba = new Uint8Array(4 * 560 * 400);
  const [empty, full] = [0, 1].map((frame) => {
    gif.decodeAndBlitFrameRGBA(frame, rgba);
    return rgba[4 * (560 * (240 - 17) + 40)];
  });
  assert.ok(empty < 128 && full > 200, `the slider's track is ${empty}, then ${full}`);
});

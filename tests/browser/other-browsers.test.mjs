// Firefox and WebKit draw what Chromium draws, whose pictures the other tests check against formulas.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { launchChromium } from '../../scripts/tools/chromium.ts';
import { assertColor, decodePng, differing, pageHtml, STRICT_CSP, startServer } from './harness.mjs';
import { OTHER_BROWSERS } from './other-browsers.mjs';

const LESSONS = readdirSync(new URL('../../shaders/lessons/', import.meta.url)).map((file) =>
  file.replace('.glsl', ''),
);
const [WIDTH, HEIGHT] = [320, 180];

// Drivers may place samples and filter textures as they like, which moves the pixels along edges.
const [LEVELS, SHARE] = [16, 0.03];

/** Keeps every GL error, also those that Fogbow itself asks for, and the name of the driver. */
function watchGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  const { getError } = WebGL2RenderingContext.prototype;
  const [contexts, errors] = [new Set(), []];
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    const context = getContext.call(this, type, options);
    if (type === 'webgl2' && context) contexts.add(context);
    return context;
  };
  WebGL2RenderingContext.prototype.getError = function () {
    const error = getError.call(this);
    if (error) errors.push(error);
    return error;
  };
  window.glErrors = () => {
    for (const gl of contexts) gl.getError();
    return errors;
  };
  window.isLive = (canvas) => [...contexts].some((gl) => gl.canvas === canvas);
}

const GREY = `uniform float level; //! slider[0, 0.1, 1]
void main() { gl_FragColor = vec4(vec3(level), 1.0); }`;

let server;
/** By lesson: Chromium's picture of each step. */
const references = new Map();

async function open(browser, figure) {
  const head =
    '<link rel="stylesheet" href="/page.css"><script src="/gl.js"></script><script type="module" src="/dist/fogbow.js"></script>';
  server.files.set('/page.html', {
    body: pageHtml(figure, { head }),
    type: 'text/html',
    headers: { 'Content-Security-Policy': STRICT_CSP, 'Cache-Control': 'no-store' },
  });
  await browser.goto(`${server.origin}/page.html`);
  return settle(browser);
}

/** Goes to `step`, if one is given, and returns the names of all. */
async function settle(browser, step = '') {
  const { steps, errors, live } = await browser.evaluate(async (step) => {
    await customElements.whenDefined('fogbow-figure');
    const figure = document.querySelector('fogbow-figure');
    if (step) figure.step = step;
    await figure.settled();
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return {
      steps: figure.steps.map(({ name }) => name),
      errors: [...figure.diagnostics.filter(({ severity }) => severity !== 'note'), ...glErrors()],
      // Stills and exports take another path.
      live: isLive(figure.shadowRoot.querySelector('[part~=canvas] canvas')),
    };
  }, step);
  assert.deepEqual(errors, []);
  assert.ok(live, `${step} is not on the live canvas`);
  return steps;
}

/** What the screen shows of the picture, which is in the page's top left corner. */
async function onScreen(browser) {
  const screen = decodePng(await browser.screenshot());
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    screen.data.subarray(4 * y * screen.width, 4 * (y * screen.width + WIDTH)),
  );
  return { width: WIDTH, height: HEIGHT, data: Buffer.concat(rows) };
}

async function everyStep(browser, lesson) {
  const pictures = new Map();
  for (const step of await open(browser, `<fogbow-figure lesson="${lesson}" paused></fogbow-figure>`)) {
    await settle(browser, step);
    pictures.set(step, await onScreen(browser));
  }
  return pictures;
}

before(async () => {
  server = await startServer();
  // The overlay holds text, which every browser sets in its own way.
  const body = `body { margin: 0; width: ${WIDTH}px; --fogbow-radius: 0 } ::part(overlay) { display: none }`;
  server.files.set('/gl.js', { body: `(${watchGl})()`, type: 'text/javascript' });
  server.files.set('/page.css', { body, type: 'text/css' });
  if (OTHER_BROWSERS.every(({ missing }) => missing)) return;
  const chromium = await launchChromium();
  try {
    const page = await chromium.newPage({ viewport: { width: 700, height: HEIGHT } });
    for (const lesson of LESSONS) references.set(lesson, await everyStep(page, lesson));
  } finally {
    await chromium.close();
  }
});
after(() => server.close());

for (const { name, missing, launch } of OTHER_BROWSERS) {
  // A browser that is not installed is a failure in CI, and elsewhere a skip. Both say what to install.
  const check = (title, body) =>
    test(
      `${name} ${title}`,
      { skip: !process.env.CI && missing },
      missing ? () => assert.fail(missing) : body,
    );
  describe(name, () => {
    let browser;
    before(async () => {
      if (!missing) browser = await launch();
    });
    after(() => browser?.close());

    for (const lesson of LESSONS) {
      check(`draws the steps of ${lesson}`, async () => {
        const pictures = await everyStep(browser, lesson);
        assert.ok(pictures.size > 0);
        for (const [step, expected] of references.get(lesson)) {
          const share = differing(pictures.get(step), expected, LEVELS);
          assert.ok(share < SHARE, `${step}: ${(100 * share).toFixed(1)}% of the pixels are not Chromium's`);
        }
      });
    }

    check('moves a slider with the mouse, and the picture follows', async () => {
      await open(browser, `<fogbow-figure><pre><code>${GREY}</code></pre></fogbow-figure>`);
      assertColor((await onScreen(browser)).data, [25.5, 25.5, 25.5]);
      const [from, to] = await browser.evaluate(() => {
        const slider = document.querySelector('fogbow-figure').shadowRoot.querySelector('[name=level]');
        const { left, top, width, height } = slider.getBoundingClientRect();
        return [0.12, 0.75].map((along) => [left + along * width, top + height / 2].map(Math.round));
      });
      await browser.drag(from, to);
      await settle(browser);
      const level = await browser.evaluate(() => document.querySelector('fogbow-figure').get('level'));
      assert.ok(Math.abs(level - 0.75) < 0.05, `level is ${level}`);
      assertColor((await onScreen(browser)).data, Array(3).fill(255 * level));
    });

    check('opens the editor, probes a pixel and makes a GIF', async () => {
      await open(browser, `<fogbow-figure editable><pre><code>${GREY}</code></pre></fogbow-figure>`);
      const { code, color, gif } = await browser.evaluate(async () => {
        const figure = document.querySelector('fogbow-figure');
        const blob = await figure.toBlob({ type: 'image/gif', width: 16, sweep: 'level', frames: 4 });
        return {
          code: figure.shadowRoot.querySelector('[contenteditable]').textContent,
          color: (await figure.probe(0.5, 0.5)).color,
          gif: await blob.slice(0, 6).text(),
        };
      });
      assert.match(code, /gl_FragColor/);
      assertColor(color, [0.1, 0.1, 0.1, 1], 1e-6);
      assert.equal(gif, 'GIF89a');
      await settle(browser);
    });
  });
}

// What the browser benchmarks share: a server that compresses, Chromium, and a stopwatch inside the page.
import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { launchChromium } from '../../scripts/tools/chromium.ts';
import { DIST, pageHtml, startServer } from '../browser/harness.mjs';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const longest = (ms) => (ms ? Math.round(ms) : 'under 50');

export const SLOW_NETWORK = { latency: 150, downloadThroughput: 1.6e6 / 8 };

/** Holds one figure of 800 × 450 with its panel. Software has to composite every pixel of the window. */
export const SMALL_WINDOW = { viewport: { width: 816, height: 700 } };

/** The contenders take turns, so that a busy moment falls on all alike. Gives the medians of each one's numbers. */
export async function interleaved(names, measure, rounds = Number(process.env.ROUNDS ?? 7)) {
  const samples = names.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, name] of names.entries()) samples[i].push(await measure(name, round));
  }
  const medians = (lists) => lists[0].map((_, column) => median(lists.map((each) => each[column])));
  return Object.fromEntries(names.map((name, i) => [name, medians(samples[i])]));
}

const TYPES = { '.js': 'text/javascript', '.wasm': 'application/wasm', '.html': 'text/html' };

// An isolated page's clock ticks in 5 µs, not 100.
const HEADERS = {
  'Content-Encoding': 'gzip',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Runs before the page's scripts. Times are in milliseconds. */
function stopwatch() {
  const watch = { firstDrawAt: 0, draws: 0, pictures: 0, scriptMs: new Map(), longestTask: 0 };
  window.watch = watch;
  const drawing = new Set();
  const { prototype } = WebGL2RenderingContext;
  const after = (name, note) => {
    const call = prototype[name];
    prototype[name] = function (...args) {
      call.apply(this, args);
      note(this, ...args);
    };
  };
  after('bindFramebuffer', (gl, target, framebuffer) => {
    if (target !== gl.READ_FRAMEBUFFER) gl.offScreen = Boolean(framebuffer);
  });
  // A picture is all that one task draws on a canvas.
  const countPicture = (gl) => {
    if (gl.offScreen || gl.counted) return;
    gl.counted = true;
    queueMicrotask(() => Reflect.set(gl, 'counted', false));
    watch.pictures++;
    watch.canvas = gl.canvas;
  };
  after('blitFramebuffer', countPicture);
  for (const name of ['drawArrays', 'drawElements']) {
    after(name, (gl) => {
      watch.firstDrawAt ||= performance.now();
      watch.draws++;
      drawing.add(gl);
      countPicture(gl);
    });
  }
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      watch.scriptMs.set(now, (watch.scriptMs.get(now) ?? 0) + performance.now() - start);
    });
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) watch.longestTask = Math.max(watch.longestTask, duration);
  }).observe({ type: 'longtask' });

  watch.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  watch.until = async (holds) => {
    for (const start = performance.now(); !holds(); await watch.sleep(2)) {
      if (performance.now() - start > 20_000) throw new Error(`Waited too long for ${holds}`);
    }
  };
  watch.frame = () => new Promise(request);
  /** Resolves when the GPU has finished every draw so far. */
  watch.drawn = async () => {
    for (const gl of drawing) {
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await watch.sleep(0);
      gl.deleteSync(fence);
      drawing.delete(gl);
    }
  };
  /** Calls `move` for each frame of the screen. Gives the pictures finished a second, and the last one's width. */
  watch.rate = async (ms, move = () => {}) => {
    const [start, before] = [performance.now(), watch.pictures];
    while (performance.now() - start < ms) {
      move();
      await watch.frame();
    }
    const [pictures, width] = [watch.pictures - before, watch.canvas?.width];
    await watch.drawn();
    return [(1000 * pictures) / (performance.now() - start), width];
  };
}

export async function startRig() {
  const server = await startServer();
  const browser = await launchChromium();
  const serve = (path, body) =>
    server.files.set(path, { body: gzipSync(body), type: TYPES[extname(path)], headers: HEADERS });
  async function serveFolder(path, folder, recursive = false) {
    for (const entry of await readdir(folder, { recursive, withFileTypes: true })) {
      const file = join(entry.parentPath, entry.name);
      if (entry.isFile()) serve(path + relative(folder, file), await readFile(file));
    }
  }
  await serveFolder('/dist/', DIST);

  /** Serves a site under `path` as `fogbow build` leaves it. `files` maps names to their contents. */
  async function serveBuilt(path, files) {
    const folder = await mkdtemp(join(tmpdir(), 'fogbow-bench-'));
    try {
      for (const [name, body] of Object.entries(files)) await writeFile(join(folder, name), body);
      execFileSync(process.execPath, [`${DIST}command/fogbow.js`, 'build', folder, '--no-posters']);
      await serveFolder(path, folder, true);
    } finally {
      await rm(folder, { recursive: true });
    }
  }

  /** Serves peers/NAME.mjs as /NAME.js, tree-shaken and minified. */
  async function servePeer(name) {
    const input = fileURLToPath(new URL(`peers/${name}.mjs`, import.meta.url));
    const { output } = await build({ input, write: false, output: { minify: true, comments: false } });
    serve(`/${name}.js`, output[0].code);
  }

  /**
   * Hands `use` a page with an empty cache, and the gzipped bytes that the page has asked for. With a `path`, it is the
   * page that is served there, and not one that holds `body`.
   */
  async function withPage(body, { head, network, path = '/page.html', ...options }, use) {
    const context = await browser.newContext({ viewport: { width: 1640, height: 1300 }, ...options });
    try {
      const page = await context.newPage();
      page.on('pageerror', console.error);
      page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
      await page.addInitScript(stopwatch);
      const session = await context.newCDPSession(page);
      if (network) {
        await session.send('Network.enable');
        await session.send('Network.emulateNetworkConditions', {
          offline: false,
          uploadThroughput: -1,
          ...network,
        });
      }
      serve('/page.html', pageHtml(body, { head }));
      const start = server.requests.length;
      await page.goto(server.origin + path, { waitUntil: network ? 'domcontentloaded' : 'load' });
      const bytes = () =>
        server.requests
          .slice(start + 1)
          .reduce((sum, each) => sum + (server.files.get(each)?.body?.length ?? 0), 0);
      return await use(page, { bytes, session });
    } finally {
      await context.close();
    }
  }
  const close = () => browser.close().finally(server.close);
  return { serve, serveFolder, serveBuilt, servePeer, withPage, close, version: browser.version() };
}

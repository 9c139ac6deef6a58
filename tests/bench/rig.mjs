// What the browser benchmarks share: a server that compresses, Chromium, and a stopwatch inside the page.
import { readdir, readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launchChromium } from '../../scripts/tools/chromium.ts';
import { DIST, pageHtml, startServer } from '../browser/harness.mjs';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const longest = (ms) => (ms ? Math.round(ms) : 'under 50');

const TYPES = { '.js': 'text/javascript', '.wasm': 'application/wasm', '.html': 'text/html' };

// An isolated page's clock ticks in 5 µs, not 100.
const HEADERS = {
  'Content-Encoding': 'gzip',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Runs before the page's scripts. Times are in milliseconds. */
function stopwatch() {
  const watch = { firstDrawAt: 0, draws: 0, scriptMs: new Map(), longestTask: 0 };
  window.watch = watch;
  const drawing = new Set();
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements']) {
    const draw = prototype[name];
    prototype[name] = function (...args) {
      draw.apply(this, args);
      watch.firstDrawAt ||= performance.now();
      watch.draws++;
      drawing.add(this);
    };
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
}

export async function startRig() {
  const server = await startServer();
  const browser = await launchChromium();
  const serve = (path, body) =>
    server.files.set(path, { body: gzipSync(body), type: TYPES[extname(path)], headers: HEADERS });
  for (const file of await readdir(DIST))
    if (extname(file) in TYPES) serve(`/dist/${file}`, await readFile(DIST + file));

  /** Hands `use` a page with an empty cache, and the gzipped bytes that the page has asked for. */
  async function withPage(body, { head, network, ...options }, use) {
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
      await page.goto(`${server.origin}/page.html`);
      const bytes = () =>
        server.requests
          .slice(start + 1)
          .reduce((sum, path) => sum + (server.files.get(path)?.body?.length ?? 0), 0);
      return await use(page, { bytes, session });
    } finally {
      await context.close();
    }
  }
  const close = () => browser.close().finally(server.close);
  return { serve, withPage, close, version: browser.version() };
}

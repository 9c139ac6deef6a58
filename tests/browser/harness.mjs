// What browser tests share: a server for dist/ and made-up files, Chromium, and ways to look at pictures.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { launchChromium } from '../../scripts/tools/chromium.ts';

export const DIST = fileURLToPath(new URL('../../dist/', import.meta.url));
export const STRICT_CSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/**
 * Serves dist/ under /dist/ as a bare static host does: with no charset, and no CORS header unless `cors`. `files` maps
 * other paths to {body, type, headers, status, delay}, where `delay` is a promise and status 0 hangs up.
 */
export async function startServer({ cors = false } = {}) {
  const files = new Map([['/favicon.ico', { status: 204 }]]);
  const requests = [];
  const dist = sirv(DIST, {
    dev: true,
    setHeaders: (response, path) =>
      /\.(js|css|html)$/.test(path) &&
      response.setHeader(
        'Content-Type',
        `text/${path.endsWith('.js') ? 'javascript' : path.split('.').pop()}`,
      ),
  });
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push(pathname);
    if (cors) response.setHeader('Access-Control-Allow-Origin', '*');
    const file = files.get(pathname);
    await file?.delay;
    if (file?.status === 0) request.socket.destroy();
    else if (file && (file.body !== undefined || file.status)) {
      response.writeHead(file.status ?? 200, { 'Content-Type': file.type ?? 'text/plain', ...file.headers });
      response.end(file.body);
    } else if (pathname.startsWith('/dist/')) {
      request.url = request.url.slice('/dist'.length);
      dist(request, response);
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, files, requests, close };
}

export function pageHtml(
  body,
  { lang = 'en', head = '<script type="module" src="/dist/fogbow.js"></script>' } = {},
) {
  return `<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><title>Test</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">${head}</head><body>${body}</body></html>`;
}

/**
 * Call once in a test file. `await rig.open(t, body, options)` gives a page that holds `body` and closes when test `t`
 * ends. In it, `figure` is the first figure. `page.errors` lists console errors and uncaught exceptions. A GL error fails the test.
 * Options: lang, head, headers, init (runs before the page's scripts), settle (default true), and Playwright's own.
 */
export function useBrowser() {
  const rig = {};
  let pages = 0;
  before(async () => {
    rig.server = await startServer();
    // The software compositor is much faster than SwiftShader at everything but WebGL.
    rig.browser = await launchChromium(['--disable-gpu-compositing']);
  });
  after(async () => {
    await rig.browser?.close();
    rig.server?.close();
  });
  rig.visit = async (t, url, { init, settle = true, ...options } = {}) => {
    const context = await rig.browser.newContext({ viewport: { width: 656, height: 800 }, ...options });
    const glErrors = [];
    t.after(async () => {
      await context.close();
      assert.deepEqual(glErrors, []);
    });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.errors = [];
    page.on('pageerror', (error) => page.errors.push(String(error)));
    page.on('console', (message) => {
      if (message.type() === 'error') page.errors.push(message.text());
      if (/INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER)|GL ERROR/.test(message.text()))
        glErrors.push(message.text());
    });
    await page.addInitScript(() => {
      Object.defineProperty(window, 'figure', { get: () => document.querySelector('fogbow-figure') });
    });
    if (init) await page.addInitScript(init);
    await page.goto(url);
    if (settle) await settleAll(page);
    return page;
  };
  rig.open = (t, body, { lang, head, headers, ...options } = {}) => {
    const path = `/page-${pages++}.html`;
    rig.server.files.set(path, { body: pageHtml(body, { lang, head }), type: 'text/html', headers });
    return rig.visit(t, rig.server.origin + path, options);
  };
  return rig;
}

export function settleAll(page) {
  return page.evaluate(async () => {
    await customElements.whenDefined('fogbow-figure');
    await Promise.all([...document.querySelectorAll('fogbow-figure')].map((each) => each.settled()));
  });
}

/** `at(x, y)` counts pixels from the bottom left, as shaders do, and gives [r, g, b] from 0 to 255. */
export function decodePng(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  const at = (x, y) => {
    const start = 4 * ((height - 1 - Math.floor(y)) * width + Math.floor(x));
    return [...data.subarray(start, start + 3)];
  };
  return { width, height, data, at };
}

/** The figure's picture, through toBlob. */
export async function exported(page, width, height, selector = 'fogbow-figure', options = {}) {
  const url = await page.evaluate(
    async ([selector, options]) => {
      const blob = await document.querySelector(selector).toBlob(options);
      const reader = new FileReader();
      reader.readAsDataURL(blob);
      await new Promise((resolve) => reader.addEventListener('load', resolve));
      return reader.result;
    },
    [selector, { ...options, width, height }],
  );
  return decodePng(Buffer.from(url.split(',')[1], 'base64'));
}

/** What the screen shows of the figure's picture. */
export async function shown(page, index = 0) {
  return decodePng(await page.locator('fogbow-figure').nth(index).locator('[part~=picture]').screenshot());
}

/** The share of pixels in which some channel differs by more than `tolerance`. */
export function differing(a, b, tolerance = 2) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > tolerance)) count++;
  }
  return count / (a.width * a.height);
}

export function assertColor(actual, expected, tolerance = 2, what = 'colour') {
  const close = expected.every((channel, i) => Math.abs(actual[i] - channel) <= tolerance);
  assert.ok(close, `${what}: got ${actual}, expected ${expected.map(Math.round)}`);
}

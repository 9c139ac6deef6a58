// Starts Firefox or WebKit, and gives both the same few commands: goto, evaluate, screenshot, drag and close.
// Neither has WebGL2 when headless, so each gets an X display of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';

const [WIDTH, HEIGHT] = [900, 1000];

const which = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** `stop` ends the program and whatever it started. */
function start(program, args, options) {
  const child = spawn(program, args, { stdio: 'ignore', detached: true, ...options });
  const stop = () => {
    process.off('exit', stop);
    if (child.exitCode === null) process.kill(-child.pid);
  };
  process.on('exit', stop);
  return { child, stop };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function firefox(executablePath, env) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    env,
    headless: false,
    // Its rules are those of Android, and of ANGLE on Windows. Desktop GL forgives much.
    extraPrefsFirefox: {
      'gfx.egl.prefer-gles.enabled': true,
      'gfx.x11-egl.force-enabled': true,
      'webgl.force-enabled': true,
    },
    defaultViewport: { width: WIDTH, height: HEIGHT },
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    screenshot: () => page.screenshot(),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

async function webkit(driverPath, env) {
  const port = await freePort();
  const driver = start(driverPath, [`--port=${port}`], { env });
  let root = `http://127.0.0.1:${port}`;
  const send = async (method, path, body) => {
    const response = await fetch(root + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  while (driver.child.exitCode === null && !(await send('GET', '/status').catch(() => false)))
    await sleep(50);
  try {
    const alwaysMatch = { timeouts: { script: 120_000 } };
    root += `/session/${(await send('POST', '/session', { capabilities: { alwaysMatch } })).sessionId}`;
    await send('POST', '/window/rect', { width: WIDTH, height: HEIGHT });
  } catch (error) {
    driver.stop();
    throw error;
  }
  const moveTo = ([x, y], duration) => ({ type: 'pointerMove', x, y, duration });
  return {
    goto: (url) => send('POST', '/url', { url }),
    evaluate: (script, ...args) =>
      send('POST', '/execute/sync', { script: `return (${script})(...arguments)`, args }),
    screenshot: async () => Buffer.from(await send('GET', '/screenshot'), 'base64'),
    drag(from, to) {
      const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const actions = [moveTo(from, 0), down, moveTo(to, 50), up];
      return send('POST', '/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
    close: () => send('DELETE', '').finally(driver.stop),
  };
}

function describe(name, path, packages, launch) {
  const advice = `${name} needs Linux and, by Debian's names: apt-get install ${packages} xvfb libgl1-mesa-dri`;
  const missing = path && which('Xvfb') ? undefined : advice;
  return {
    name,
    missing,
    async launch() {
      const screen = ['-screen', '0', `${WIDTH + 100}x${HEIGHT + 200}x24`, '-nolisten', 'tcp'];
      const xvfb = start('Xvfb', ['-displayfd', '1', ...screen], { stdio: ['ignore', 'pipe', 'ignore'] });
      try {
        const [number] = await once(xvfb.child.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
        const env = { ...process.env, DISPLAY: `:${Number(number)}`, GDK_BACKEND: 'x11' };
        const browser = await launch(path, env);
        return { ...browser, close: () => browser.close().finally(xvfb.stop) };
      } catch (error) {
        xvfb.stop();
        throw error;
      }
    },
  };
}

/** `missing` says what to install, if that browser cannot start here. */
export const OTHER_BROWSERS = [
  describe('Firefox', which('firefox-esr') ?? which('firefox'), 'firefox-esr libegl1 libgles2', firefox),
  describe('WebKit', which('WebKitWebDriver'), 'webkit2gtk-driver', webkit),
];

// Links and snippets are stored data: each reproduces the figure that it was taken from, and old ones still open.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { PNG } from 'pngjs';
import { COUNTER } from './frames.mjs';
import {
  assertColor,
  decodePng,
  differing,
  exported,
  pageHtml,
  STRICT_CSP,
  settleAll,
  startServer,
  useBrowser,
} from './harness.mjs';

const rig = useBrowser();
/** Where a snippet is pasted. */
let otherSite;
/** Lets other sites read its files. */
let openSite;
before(async () => {
  otherSite = await startServer();
  openSite = await startServer({ cors: true });
});
after(() => {
  otherSite.close();
  openSite.close();
});

const HOSTILE = `</code></pre></script>"'><img src=x onerror=hacked=1> &amp; {{ 1 }} %41 #+ 雾`;
const SHADER = `
uniform float gain; //! slider[0, 1, 2] en="<b>Gain</b>"
uniform vec3 tint; //! color[1, 1, 1]
uniform bool invert; //! checkbox[false]
uniform int channel; //! combobox[0, "all", "a&b=c"]
uniform sampler2D map; //! texture["dot.png"]
uniform float time;

void main() {
  vec3 color = gain*tint*texture2D(map, vec2(0.5)).rgb;

  if (invert) color = 1.0 - color;
  if (channel == 1) color.b = 0.1 * time;
  gl_FragColor = vec4(color, 1.0);
}
`;
const DOT = [200, 100, 50];

function serveShader(server) {
  const dot = new PNG({ width: 1, height: 1 });
  dot.data.set([...DOT, 255]);
  server.files.set('/post/dot.png', { body: PNG.sync.write(dot), type: 'image/png' });
  server.files.set('/post/own.glsl', { body: SHADER });
}

const inline = (source, attributes = '') =>
  `<fogbow-figure ${attributes}><script type="x-shader/x-fragment">${source}</script></fogbow-figure>`;

function stateOf(frame) {
  return frame.evaluate(() => {
    const { step, params, paused, time, source, diagnostics, shadowRoot } = figure;
    const all = (selector, read) => [...shadowRoot.querySelectorAll(selector)].map(read);
    return {
      ...{ step, params, paused, time, source, diagnostics },
      controls: all('[part~=controls] [name]', ({ name }) => name),
      offered: all('[part~=steps] button', ({ value }) => value),
      alt: shadowRoot.querySelector('[role=img]').ariaLabel,
      injected: 'hacked' in window || document.images.length + all('img', String).length > 0,
    };
  });
}

async function runIfAsked(frame) {
  await settleAll(frame);
  const run = frame.getByRole('button', { name: /^(Run|运行)$/ });
  const asked = (await run.count()) > 0;
  if (asked) await run.click();
  await settleAll(frame);
  return asked;
}

/** Opens a link, or a snippet as Markdown on another site. `frame` is the document that holds the figure. */
async function openCopy(t, kind, text) {
  let url = text;
  if (kind !== 'link') {
    const body = pageHtml(new MarkdownIt({ html: true }).render(`Before\n\n${text}\n\nAfter`), { head: '' });
    otherSite.files.set('/pasted.html', { body, type: 'text/html' });
    url = `${otherSite.origin}/pasted.html`;
  }
  const page = await rig.visit(t, url, { settle: false });
  const frame = kind === 'iframe' ? await (await page.$('iframe')).contentFrame() : page;
  await frame.waitForSelector('fogbow-figure');
  return { page, frame, asked: await runIfAsked(frame) };
}

/** What the Share panel's buttons put on the clipboard. */
async function copies(page) {
  await page.context().grantPermissions(['clipboard-read']);
  await page.getByRole('button', { name: /^(Share|分享)$/ }).click();
  const texts = {};
  for (const [i, kind] of ['link', 'element', 'iframe'].entries()) {
    await page.locator('[part~=share] button').nth(i).click();
    texts[kind] = await page.evaluate(() => navigator.clipboard.readText());
  }
  return texts;
}

async function assertReproduced(t, page, { waits }) {
  await settleAll(page);
  const state = await stateOf(page);
  assert.equal(state.injected, false);
  const picture = await exported(page, 96, 54);
  const texts = await copies(page);
  assert.equal(texts.link, await page.evaluate(() => figure.link));
  for (const [kind, text] of Object.entries(texts)) {
    const copy = await openCopy(t, kind, text);
    assert.equal(copy.asked, waits && kind !== 'element', `whether the ${kind} waits`);
    assert.deepEqual(await stateOf(copy.frame), state, kind);
    assert.equal(differing(await exported(copy.frame, 96, 54), picture), 0, kind);
    assert.deepEqual(copy.page.errors, []);
    if (kind === 'iframe') {
      // The figure's own height, were its picture not shrunk to fit.
      const spare = await copy.frame.evaluate(() => {
        figure.className = '';
        return innerHeight - figure.getBoundingClientRect().height;
      });
      assert.ok(Math.abs(spare) < 2, `the iframe is ${spare} px taller than its figure`);
    }
    await copy.page.close();
  }
  assert.deepEqual(page.errors, []);
  return picture;
}

test('copies of a lesson keep its step, values, controls, language and paused time', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="fog" values="start=30" controls="color perVertex" aspect="2" paused></fogbow-figure>',
    { lang: 'zh-CN', headers: { 'Content-Security-Policy': STRICT_CSP } },
  );
  await page.evaluate(async (alt) => {
    figure.setAttribute('alt', alt);
    figure.set('density', 0.0123456);
    figure.step = 'vertex';
    await figure.settled();
    figure.set('color', '#ff8040');
    figure.set('perVertex', !figure.get('perVertex'));
    figure.set('end', 321.0625);
    figure.time = 1.75;
  }, `${HOSTILE}\n\nend`);
  await assertReproduced(t, page, { waits: false });
});

test('copies of an edited lesson carry the edit, and hostile text stays text', async (t) => {
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow" step="ring"></fogbow-figure>');
  await page.evaluate((hostile) => {
    figure.set('radius', 0.25);
    figure.source = `${figure.source}\n// ${hostile}\r\n`;
  }, HOSTILE);
  await assertReproduced(t, page, { waits: true });
});

for (const [way, markup, waits] of [
  ['in the page', () => inline(SHADER, 'base="/post/" paused'), true],
  ['at src', () => '<fogbow-figure src="/post/own.glsl" paused></fogbow-figure>', false],
  [
    'on a third site',
    () => `<fogbow-figure src="${openSite.origin}/post/own.glsl" paused></fogbow-figure>`,
    true,
  ],
]) {
  test(`copies of a shader ${way} find its texture, and keep every kind of value`, async (t) => {
    serveShader(rig.server);
    serveShader(openSite);
    const page = await rig.open(t, markup());
    await page.evaluate(() => {
      const values = { gain: 0.5, tint: '#ff00ff', invert: true, channel: 'a&b=c' };
      for (const [name, value] of Object.entries(values)) figure.set(name, value);
      figure.time = 4;
    });
    const picture = await assertReproduced(t, page, { waits });
    assertColor(picture.at(40, 20), [255 - 0.5 * DOT[0], 255, 0.4 * 255]);
  });
}

test("the page's URL is neither changed, nor read, nor given away", async (t) => {
  serveShader(rig.server);
  rig.server.files.set('/post/', { body: pageHtml(inline(SHADER)), type: 'text/html' });
  const url = `${rig.server.origin}/post/?values=gain%3D0&token=private#private`;
  const page = await rig.visit(t, url, {
    init: () => {
      window.moves = 0;
      navigation.addEventListener('navigate', () => moves++);
    },
  });
  assert.equal(await page.evaluate(() => figure.get('gain')), 1);
  await page.locator('[name=gain]').fill('1.5');
  for (const text of Object.values(await copies(page))) assert.doesNotMatch(text, /private/);
  assert.deepEqual(await page.evaluate(() => [location.href, moves]), [url, 0]);
});

test('a linked shader is not compiled, and nothing is fetched from elsewhere, before the click', async (t) => {
  serveShader(openSite);
  const post = `${openSite.origin}/post/`;
  for (const rest of [
    `#${new URLSearchParams({ source: SHADER, base: post })}`,
    `&${new URLSearchParams({ source: SHADER, base: post, lesson: 'fog' })}`,
    `&${new URLSearchParams({ src: `${post}own.glsl` })}`,
  ]) {
    openSite.requests.length = 0;
    const page = await rig.visit(
      t,
      `${rig.server.origin}/dist/embed.html?values=gain%3D0.5&onclick=x&poster=${post}dot.png${rest}`,
      {
        init: () => {
          const { shaderSource } = WebGL2RenderingContext.prototype;
          window.compiled = '';
          WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
            window.compiled += text;
            shaderSource.call(this, shader, text);
          };
        },
      },
    );
    const touched = async () => [
      await page.evaluate(() => compiled.includes('invert')),
      openSite.requests.length > 0,
    ];
    assert.deepEqual(await touched(), [false, false]);
    assert.equal(await page.evaluate(() => figure.hasAttribute('onclick')), false);
    assert.match(await page.evaluate(() => figure.link), /values=gain%3D0.5/);
    assert.ok(await runIfAsked(page));
    assert.deepEqual(await touched(), [true, true]);
    assertColor((await exported(page, 4, 4)).at(1, 1), [100, 50, 25]);
  }
});

test('a link of a later version says so, and runs nothing', async (t) => {
  const page = await rig.visit(t, `${rig.server.origin}/dist/embed.html?v=2&lesson=fog`, { settle: false });
  assert.match(await page.locator('main').innerText(), /newer Fogbow/);
  assert.equal(await page.locator('fogbow-figure').count(), 0);
});

test('a page can name its embed.html, and Share says when that is missing', async (t) => {
  const page = await rig.open(
    t,
    '<link rel="fogbow-embed" href="/gone/embed.html"><fogbow-figure lesson="rainbow"></fogbow-figure>',
  );
  const { link, element } = await copies(page);
  assert.ok(link.startsWith(`${rig.server.origin}/gone/embed.html?`), link);
  assert.ok(element.includes(`${rig.server.origin}/gone/fogbow.standalone.js`), element);
  await page.getByText('has not published').waitFor();
});

test('a snippet from the standalone script names it as a classic one', async (t) => {
  const script = `<script src="${rig.server.origin}/dist/fogbow.standalone.js"></script>`;
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow"></fogbow-figure>', { head: script });
  const { element, link } = await copies(page);
  assert.ok(element.startsWith(script.replace('><', ' defer><')), element);
  const copy = await openCopy(t, 'element', element);
  assert.equal(await copy.page.evaluate(() => figure.link), link);
  assert.equal(await page.getByText('has not published').isVisible(), false);
});

test('a snippet from a site that sends CORS headers names the module', async (t) => {
  const page = await rig.visit(t, `${openSite.origin}/dist/embed.html?lesson=rainbow&step=fill`);
  await page.getByRole('button', { name: 'Share' }).click();
  const field = await page.getByRole('textbox', { name: 'Element' }).elementHandle();
  await page.waitForFunction(({ value }) => value.startsWith('<script type="module"'), field);
  const copy = await openCopy(t, 'element', await field.inputValue());
  assertColor((await exported(copy.page, 4, 4)).at(1, 1), [0, 255, 0]);
  assert.deepEqual(copy.page.errors, []);
});

test('a link opens on the pass that the sender was looking at, and a mistyped one is named', async (t) => {
  const passes = `//! pass[first]\n//! pass[last]\nuniform sampler2D before; //! buffer[first]\nvoid main() {
    #ifdef PASS_FIRST\n gl_FragColor = vec4(1, 0, 0, 1);\n#else\n gl_FragColor = texture2D(before, vec2(0.5)).gbra;\n#endif\n}`;
  const page = await rig.open(t, inline(passes));
  assertColor((await exported(page, 4, 4)).at(1, 1), [0, 0, 255]);
  await page.locator('[part~=bar] select').selectOption('first');
  const copy = await openCopy(t, 'link', await page.evaluate(() => figure.link));
  assertColor((await exported(copy.page, 4, 4)).at(1, 1), [255, 0, 0]);
  await page.evaluate(() => figure.setAttribute('pass', 'frist'));
  await page.getByText(/“frist”.*first, last/).waitFor();
});

test('Share says that a copy of a simulation starts again', async (t) => {
  const page = await rig.open(t, inline(COUNTER, 'paused'));
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByText(/from its first frame.*What you drew/).waitFor();
});

test('embed.html fits its controls in a short or narrow window, and fills the screen when asked', async (t) => {
  const page = await rig.visit(t, `${rig.server.origin}/dist/embed.html?lesson=rainbow&step=ring&aspect=2`);
  const picture = page.locator('[part~=picture]');
  for (const [width, height] of [
    [640, 420],
    [343, 600],
    [1000, 600],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction(() => document.documentElement.scrollHeight === innerHeight);
    const box = await picture.boundingBox();
    assert.ok(Math.abs(box.width - 2 * box.height) < 1, `the picture is ${box.width} × ${box.height}`);
  }
  await page.getByRole('button', { name: 'Full screen' }).click();
  await page.waitForFunction(
    (box) => document.fullscreenElement && box.offsetWidth === innerWidth,
    await picture.elementHandle(),
  );
  assert.deepEqual(page.errors, []);
});

const frozen = JSON.parse(readFileSync(new URL('../data/links/version-1.json', import.meta.url)));
for (const { name, kind, text, color, ...expected } of frozen.copies) {
  test(`version 1 still opens: ${name}`, async (t) => {
    // Their elements name the module, which has always needed CORS.
    serveShader(openSite);
    const { page, frame, asked } = await openCopy(
      t,
      kind,
      text.replaceAll('blog.example', new URL(openSite.origin).host),
    );
    const state = await stateOf(frame);
    const found = {
      ...state,
      waits: asked,
      values: await frame.evaluate(
        (names) => Object.fromEntries(names.map((name) => [name, figure.get(name)])),
        Object.keys(expected.values),
      ),
      language: await frame.locator('[lang]').last().getAttribute('lang'),
    };
    for (const [key, value] of Object.entries(expected)) assert.deepEqual(found[key], value, key);
    assert.deepEqual(
      state.diagnostics.filter(({ severity }) => severity !== 'note'),
      [],
    );
    if (color) assertColor(decodePng(await frame.locator('[part~=picture]').screenshot()).at(40, 40), color);
    assert.deepEqual(page.errors, []);
  });
}

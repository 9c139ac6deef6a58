// Pages and devices that are less kind: slides, print, phones, keyboards, older browsers and long-lived apps.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  assertColor,
  DIST,
  differing,
  exported,
  pageHtml,
  settleAll,
  shown,
  useBrowser,
} from './harness.mjs';
import { assertShows, solid, tag } from './shaders.mjs';

const rig = useBrowser();

const DISC = tag('lesson="rainbow" step="disc" controls="radius"');
const SPACER = '<div style="height: 3000px"></div>';
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const MOUSE =
  'void mainImage(out vec4 color, vec2 pixel) { color = vec4(iMouse.xy / iResolution.xy, iMouse.z > 0.0, 1); }';

async function touch(page, points) {
  const session = await page.context().newCDPSession(page);
  for (const [i, [x, y]] of points.entries())
    await session.send('Input.dispatchTouchEvent', {
      type: i ? 'touchMove' : 'touchStart',
      touchPoints: [{ x, y }],
    });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}
const swipeUp = (page, x, y) =>
  touch(
    page,
    [0, 4, 10, 30, 60, 90].map((up) => [x, y - up]),
  );

test('a figure is sharp under a transform or zoom, and keeps its shape in vertical text', async (t) => {
  const within = (style) => `<div style="${style}">${DISC}</div>`;
  const page = await rig.open(
    t,
    within('width: 160px; transform: scale(2)') +
      within('width: 160px; zoom: 2') +
      within('writing-mode: vertical-rl; height: 500px'),
    { viewport: { width: 1000, height: 1400 } },
  );
  const sizes = await page
    .locator('[part~=canvas] canvas')
    .evaluateAll((all) => all.map((each) => [each.width, each.height]));
  assert.deepEqual(sizes, [
    [320, 180],
    [320, 180],
    [640, 360],
  ]);
});

test('a figure that would print its poster fetches it beforehand, and no other does', async (t) => {
  const figures = [
    tag('lesson="triangles" step="flat" poster="/unused.png"'),
    tag('lesson="fog" poster="/fog.png"'),
  ];
  const page = await rig.open(t, DISC + figures.map((each) => SPACER.repeat(5) + each).join(''), {
    settle: false,
  });
  await page.waitForResponse(/fog\.png/);
  assert.ok(!rig.server.requests.includes('/unused.png'));
});

test('a page that was never scrolled prints its pictures', async (t) => {
  rig.server.files.set('/print.glsl', { body: solid('1.0') });
  const figures = [tag('lesson="triangles" step="flat"'), tag('', solid()), tag('src="/print.glsl"')];
  const page = await rig.open(t, DISC + figures.map((each) => SPACER + each).join(''), { settle: false });
  await page.waitForResponse(/print\.glsl/);
  await page.waitForTimeout(1500);
  await page.evaluate(() =>
    addEventListener('afterprint', () => {
      window.printed = [...document.querySelectorAll('fogbow-figure')].slice(1).map(({ shadowRoot }) => {
        const canvas = shadowRoot.querySelector('canvas');
        return (
          canvas && [
            ...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height * 0.4, 1, 1).data,
          ]
        );
      });
    }),
  );
  await page.pdf();
  assert.deepEqual(await page.evaluate(() => printed), [
    [0, 255, 0, 255],
    [255, 0, 0, 255],
    [255, 255, 0, 255],
  ]);
});

test('a scroll that starts on a slider or on the picture only scrolls, and a slide or a tap moves the slider', async (t) => {
  const page = await rig.open(t, `<p style="height: 200px"></p>${tag('', MOUSE)}${DISC}${SPACER}`, PHONE);
  const slider = page.locator('[name=radius]');
  const radius = () => page.evaluate(() => document.querySelectorAll('fogbow-figure')[1].get('radius'));
  const before = await exported(page, 8, 8);
  await swipeUp(page, 300, 350);
  await page.waitForFunction(() => scrollY > 40);
  assert.equal(differing(await exported(page, 8, 8), before), 0);

  const rested = async () => {
    await page.waitForTimeout(700);
    await slider.evaluate((input) => input.scrollIntoView({ block: 'end' }));
    const { x, y, width } = await slider.boundingBox();
    return (share) => [x + 8 + share * (width - 16), y + 12];
  };
  await swipeUp(page, ...(await rested())(0.9));
  const along = await rested();
  assert.deepEqual([await radius(), await slider.inputValue()], [0.5, '0.5']);
  await touch(page, [0.5, 0.45, 0.3, 0.2].map(along));
  assert.ok(Math.abs((await radius()) - 0.2) < 0.02);
  await page.touchscreen.tap(...along(0.8));
  assert.ok(Math.abs((await radius()) - 0.8) < 0.02);
});

test('a link shows what the sender dragged with iMouse', async (t) => {
  const page = await rig.open(t, tag('', MOUSE));
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(8 + 480, 8 + 180);
  await page.mouse.up();
  const copy = await rig.visit(t, await page.evaluate(() => figure.link));
  await copy.getByRole('button', { name: 'Run' }).click();
  assertColor((await exported(copy, 640, 360)).at(4, 4), [0.75 * 255, 0.5 * 255, 0]);
});

test('on a phone a tall picture leaves room for its controls, and the focus never hides under it', async (t) => {
  const page = await rig.open(t, tag('lesson="rainbow" aspect="9/16"') + SPACER, PHONE);
  const picture = page.locator('[part~=picture]');
  const { width, height } = await picture.boundingBox();
  assert.ok(Math.abs(width / height - 9 / 16) < 0.01 && height < 0.6 * 664);
  await page.getByRole('button', { name: 'Share' }).focus();
  for (let i = 0; i < 22; i++) {
    await page.keyboard.press('Shift+Tab');
    await page.waitForFunction(() => {
      const { activeElement } = figure.shadowRoot;
      const { x, y, width, height } = activeElement.getBoundingClientRect();
      return activeElement.contains(figure.shadowRoot.elementFromPoint(x + width / 2, y + height / 2));
    });
  }
});

test('Tab and Shift+Tab reach the controls of figures that had not loaded', async (t) => {
  const page = await rig.open(t, `<a href="#">a</a>${SPACER}${DISC}${SPACER}<a href="#">b</a>`, {
    settle: false,
  });
  for (const [from, key, reached] of [
    ['a', 'Tab', 'Radius'],
    ['b', 'Shift+Tab', 'Full screen'],
  ]) {
    await page.goto(page.url());
    await page.getByRole('link', { name: from }).focus();
    await page.keyboard.press(key);
    await page.waitForFunction((name) => figure.shadowRoot.activeElement?.ariaLabel === name, reached);
  }
});

test('a panel comes into view when it opens, and a double click saves one file', async (t) => {
  const page = await rig.open(
    t,
    `<p style="height: 300px"></p>${tag('lesson="rainbow" step="disc" lang="zh"')}${SPACER}`,
  );
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await page.getByRole('button', { name: '导出图片' }).click();
  await page.waitForFunction(() => {
    const { bottom, height } = figure.shadowRoot.querySelector('[part~=export]').getBoundingClientRect();
    return height > 40 && bottom <= innerHeight + 1;
  });
  await page.getByRole('button', { name: '保存' }).dblclick({ delay: 30 });
  await page.getByRole('link', { name: 'rainbow-disc.png' }).waitFor();
  await page.getByLabel('高度').fill('3000');
  await page.getByRole('button', { name: '保存' }).click();
  await page.getByText('高度必须是 1 到 2304 之间的整数').waitFor();
  assert.equal(downloads.length, 1);
});

test('Share gives a copy that works or the reason why not: from a disk, with an error, and after an edit', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'fogbow-'));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(DIST, 'fogbow.standalone.js'), join(folder, 'fogbow.standalone.js'));
  const head = '<script src="fogbow.standalone.js"></script>';
  writeFileSync(
    join(folder, 'a.html'),
    pageHtml(tag('lesson="rainbow" step="disc" controls="radius" values="radius=0.3"'), { head }),
  );
  const page = await rig.visit(t, pathToFileURL(join(folder, 'a.html')).href);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByText('a link cannot reach it').waitFor();
  await page.evaluate(() => Reflect.set(figure, 'source', 'void main() { oops'));
  await page.getByText('a copy will show that error').waitFor();
  await page.evaluate((text) => Reflect.set(figure, 'source', text), solid('1.0'));
  await page.getByText('a copy will show that error').waitFor({ state: 'detached' });
  await page.waitForTimeout(300);
  const [link, element, iframe] = await page
    .locator('[part~=share] textarea')
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual([link, iframe, element.includes(folder)], ['', '', false]);
  writeFileSync(join(folder, 'b.html'), pageHtml(element, { head: '' }));
  const copy = await rig.visit(t, pathToFileURL(join(folder, 'b.html')).href);
  await assertShows(copy, [255, 255, 0]);
  assert.equal(await copy.locator('[part~=message]').isVisible(), false);
});

test('a theme that states its language only for link previews gets that language', async (t) => {
  const head =
    '<meta property="og:locale" content="zh_CN"><script type="module" src="/dist/fogbow.js"></script>';
  const page = await rig.open(t, DISC, { lang: '', head });
  assert.ok(await page.getByRole('slider', { name: '半径' }).isVisible());
});

test('it works without what browsers have gained since its targets', async (t) => {
  const init = () => {
    for (const [owner, names] of [
      [ShadowRoot.prototype, ['adoptedStyleSheets']],
      [CSSStyleSheet.prototype, ['replaceSync']],
      [URL, ['canParse', 'parse']],
      [Array.prototype, ['at', 'findLast', 'toSorted']],
      [AbortSignal.prototype, ['throwIfAborted', 'reason']],
      [Element.prototype, ['role', 'ariaLabel', 'ariaExpanded', 'ariaCurrent']],
      [window, ['structuredClone']],
    ])
      for (const name of names) delete owner[name];
    // And a parser that knows no color-mix.
    const { set } = Object.getOwnPropertyDescriptor(Node.prototype, 'textContent');
    Object.defineProperty(HTMLStyleElement.prototype, 'textContent', {
      set(css) {
        this.css = css;
        set.call(this, css.replaceAll('color-mix', 'color-mox'));
      },
      get() {
        return this.css;
      },
    });
  };
  rig.server.files.set('/plotted.glsl', {
    body: `${solid()}float f(float x) { return x; } //! plot[f, 0, 1]`,
  });
  const page = await rig.visit(t, `${rig.server.origin}/dist/embed.html?src=/plotted.glsl&editable`, {
    init,
  });
  assertColor((await shown(page)).at(9, 9), [255, 0, 0]);
  const style = (selector, name) =>
    page.locator(selector).evaluate((each, name) => getComputedStyle(each)[name], name);
  assert.match(await style('.aid path', 'stroke'), /^rgb/);
  assert.match(await style('[name=red]', 'backgroundImage'), /gradient/);
  assert.ok(await page.getByRole('button', { name: 'Code', expanded: true }).isVisible());
  await assertShows(page, [255, 0, 0]);
  assert.deepEqual(page.errors, []);
});

test('a browser without WebAssembly shows the code', async (t) => {
  const page = await rig.open(t, tag('', solid()), { init: () => delete window.WebAssembly });
  assert.ok(await page.getByText('gl_FragColor').isVisible());
});

test('figures with their editors open are collected once they have left the page', async (t) => {
  const page = await rig.open(t, '');
  await page.evaluate(
    async (html) => {
      window.gone = [];
      for (let i = 0; i < 10; i++) {
        document.body.innerHTML = html.repeat(3);
        for (const each of document.querySelectorAll('fogbow-figure')) {
          await each.settled();
          gone.push(new WeakRef(each));
        }
      }
      document.body.innerHTML = '';
    },
    tag('editable style="width: 99px"', solid()),
  );
  let left;
  for (let tries = 0; tries < 8 && left !== ''; tries++) {
    await page.waitForTimeout(500);
    await page.requestGC();
    left = await page.evaluate(() => gone.flatMap((each, i) => (each.deref() ? i : [])).join());
  }
  assert.equal(left, '');
});

test('an export in a hidden tab waits on no timer', async (t) => {
  const page = await rig.open(t, tag('', solid()));
  await page.evaluate(() => figure.toBlob({ type: 'image/gif', width: 8, sweep: 'red', frames: 2 }));
  const type = await page.evaluate(async () => {
    Object.defineProperty(document, 'hidden', { value: true });
    window.setTimeout = () => 0;
    return (await figure.toBlob({ type: 'image/gif', width: 64, sweep: 'red', frames: 8 })).type;
  });
  assert.equal(type, 'image/gif');
  await settleAll(page);
});

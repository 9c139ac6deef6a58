// The built tutorial, crawled as a reader would meet it: under a sub-path and a strict security policy.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import { unzipSync } from 'fflate';
import { lessonReference } from '../../scripts/tools/reference.ts';
import { DIST, STRICT_CSP, useBrowser } from './harness.mjs';

const rig = useBrowser();
const ROOT = '/dist/site/';
const PAGES = readdirSync(`${DIST}site`).filter((name) => name.endsWith('.html'));
const MANUAL = readdirSync(`${DIST}site/manual`).map((name) => `manual/${name}`);
const BOTH = [...PAGES, ...MANUAL].flatMap((name) => [name, `zh/${name}`]);
const PHONE = { width: 375, height: 667 };
const LAPTOP = { width: 1366, height: 650 };

const html = (path) => readFileSync(`${DIST}site/${path}`, 'utf8');

function visit(t, path, options) {
  for (const name of BOTH) {
    const headers = { 'Content-Security-Policy': STRICT_CSP };
    rig.server.files.set(ROOT + name, { body: html(name), type: 'text/html', headers });
  }
  const defaults = { viewport: PHONE, reducedMotion: 'reduce', settle: false };
  return rig.visit(t, rig.server.origin + ROOT + path, { ...defaults, ...options });
}

test('every page can be reached, and every link is relative and leads somewhere', () => {
  const reached = new Set(['index.html']);
  for (const path of reached) {
    for (const [tag, link] of html(path).matchAll(/<[^<>]*? (?:href|src|poster|data-example)="([^"]*)"/g)) {
      // The manual cites its sources.
      if (tag.startsWith('<a ') && path.includes('manual/') && link.startsWith('https://')) continue;
      const { origin, pathname, hash } = new URL(link, `https://site.test/sub/${path}`);
      assert.ok(origin === 'https://site.test' && pathname.startsWith('/sub/'), `${path} leaves by ${link}`);
      const target = pathname.slice('/sub/'.length);
      assert.ok(existsSync(`${DIST}site/${target}`), `${path} links to ${link}`);
      if (hash) assert.ok(html(target).includes(` id="${hash.slice(1)}"`), `${path} links to ${link}`);
      if (target.endsWith('.html')) reached.add(target);
    }
  }
  assert.deepEqual([...reached].sort(), BOTH.toSorted());
});

test('both languages have the same sections, figures, links to values, formulas and listings', () => {
  const parts =
    /<h2 id="[^"]*"|<(?:p|ol|table|blockquote)>|<fogbow-figure [^>]*>|<fogbow-set [^>]*>|<div class="formula".*?<\/div>|<pre.*?<\/pre>/gs;
  const skeleton = (path) =>
    html(path)
      .match(parts)
      .map((part) => part.replace(/ alt="[^"]+"/, ' alt').replaceAll('../', ''));
  for (const name of PAGES) assert.deepEqual(skeleton(`zh/${name}`), skeleton(name), name);
});

// The figures are the same in both languages, so each is run once: English in the light, Chinese in the dark.
for (const [folder, colorScheme] of [
  ['', 'light'],
  ['zh/', 'dark'],
]) {
  // The manual's shaders have all been drawn once, for their posters.
  for (const name of [...PAGES, 'manual/embedding.html']) {
    test(`${folder}${name} is sound on a phone`, async (t) => {
      rig.server.requests.length = 0;
      const page = await visit(t, folder + name, { colorScheme });
      const faults = await page.evaluate(async (thorough) => {
        await customElements.whenDefined('fogbow-figure');
        const faults = [];
        const figures = [...document.querySelectorAll('fogbow-figure')];
        for (const each of thorough ? figures : [figures[0], figures.at(-1)]) {
          await each.settled();
          faults.push(...each.diagnostics.filter(({ severity }) => severity !== 'note'));
          const inOrder = [...document.querySelectorAll('fogbow-figure, fogbow-set')];
          for (const words of inOrder.slice(inOrder.indexOf(each) + 1)) {
            if (words.localName !== 'fogbow-set') break;
            for (const [name, text] of new URLSearchParams(words.getAttribute('values'))) {
              const { min, max } = each.params.find((param) => param.name === name) ?? { min: Infinity };
              const shown = each.shadowRoot.querySelector(`[part~=controls] [name="${name}"]`);
              if (!shown || Number(text) < min || Number(text) > max) faults.push(words.outerHTML);
            }
          }
        }
        if (document.documentElement.scrollWidth > innerWidth) faults.push('scrolls sideways');
        return faults;
      }, folder === '');
      assert.deepEqual(faults, []);
      // The policy makes an error of any request to a third party.
      assert.deepEqual(page.errors, []);
      const outside = rig.server.requests.filter((path) => !path.startsWith(ROOT));
      assert.deepEqual(outside, []);

      await page.evaluate(axe.source);
      const violations = await page.evaluate(async () =>
        (await axe.run({ preload: false, resultTypes: ['violations'] })).violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join('; ')}`),
      );
      assert.deepEqual(violations, []);
    });
  }
}

test("the front page's sliders are in the first screen", async (t) => {
  for (const path of ['index.html', 'zh/index.html']) {
    const page = await visit(t, path);
    for (const viewport of [PHONE, LAPTOP]) {
      await page.setViewportSize(viewport);
      for (const name of ['radius', 'density']) {
        const { y, height } = await page.locator(`#figure-1 input[name=${name}]`).boundingBox();
        assert.ok(
          y + height <= viewport.height,
          `${path}: ${name} ends at ${y + height} of ${viewport.height}`,
        );
      }
    }
    await page.close();
  }
});

test('the site hands out the files that it runs on, and its manual has live examples in both languages', () => {
  const [zip] = readdirSync(`${DIST}site/download`).filter((name) => name.endsWith('.zip'));
  const files = unzipSync(readFileSync(`${DIST}site/download/${zip}`));
  const served = readdirSync(`${DIST}site/fogbow`).filter((name) => name.includes('.'));
  assert.deepEqual(Object.keys(files).sort(), served.map((name) => `fogbow/${name}`).sort());
  assert.ok(readFileSync(`${DIST}engine.wasm`).equals(files['fogbow/engine.wasm']));
  for (const path of ['manual/authoring.html', 'zh/manual/authoring.html'])
    assert.ok(html(path).match(/<fogbow-figure compiled=/g).length >= 4, path);
});

test('without JavaScript every figure shows its poster', async (t) => {
  const page = await visit(t, 'zh/fog.html', { javaScriptEnabled: false });
  const posters = await page.locator('fogbow-figure > img').all();
  assert.equal(posters.length, await page.locator('fogbow-figure').count());
  for (const poster of posters) {
    assert.ok(await poster.isVisible());
    assert.ok(await poster.evaluate((image) => image.alt.length > 0 && image.naturalWidth > 0));
  }
});

test('a link in the text sets its figure, and the language switch keeps the place', async (t) => {
  const page = await visit(t, 'rainbow.html#smooth', { reducedMotion: 'no-preference' });
  const smooth = await page.locator('#smooth ~ fogbow-figure').first().elementHandle();
  await page.getByText('Use that as the softness').click();
  await page.waitForFunction((smooth) => smooth.get('pixelEdge') === true, smooth);
  await page.getByText('far too much').click();
  await page.waitForFunction((smooth) => smooth.get('softness') === 0.04 && !smooth.get('pixelEdge'), smooth);

  await page.evaluate(() => document.querySelector('#smooth').scrollIntoView());
  await page.getByRole('link', { name: '中文' }).click();
  await page.waitForURL(/zh\/rainbow\.html#smooth$/);
  const { y } = await page.locator('#smooth').boundingBox();
  assert.ok(y > 0 && y < 150, `the heading is at ${y}`);
});

test('the language switch keeps any paragraph in view', async (t) => {
  const page = await visit(t, 'drop.html', { viewport: LAPTOP });
  const count = await page.locator('main > p').count();
  for (const index of [0.2, 0.5, 0.8].map((share) => Math.floor(share * count))) {
    const paragraph = page.locator('main > p').nth(index);
    await paragraph.evaluate((each) => scrollBy(0, each.getBoundingClientRect().top - innerHeight / 3));
    await Promise.all([page.waitForNavigation(), page.locator('a.language').click()]);
    const { y } = await paragraph.boundingBox();
    assert.ok(y > 50 && y < 0.7 * LAPTOP.height, `${page.url()}: paragraph ${index} is at ${y}`);
  }
});

test('a link in the text stays on the screen, and so does the header at 320 px', async (t) => {
  const page = await visit(t, 'fog.html', { viewport: LAPTOP });
  const link = page.getByText('Go back to the original numbers');
  await link.evaluate((each) => each.scrollIntoView());
  await link.click();
  const { y, height } = await link.boundingBox();
  assert.ok(y > LAPTOP.height / 2 && y + height < LAPTOP.height, `the link is at ${y}`);

  await page.setViewportSize({ width: 320, height: 568 });
  const { x, width } = await page.locator('a.language').boundingBox();
  assert.ok(x + width <= 320 - 16, `the header ends at ${x + width}`);
});

test('docs/lessons.md is what the lesson files say', async () => {
  const written = readFileSync(new URL('../../docs/lessons.md', import.meta.url), 'utf8');
  assert.equal(written, await lessonReference(), 'out of date: run `scripts/generate lessons`');
});

// The playground as a place to keep work, and the editor's place on the site's pages.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertPicture,
  choose,
  drafts,
  drop,
  files,
  idle,
  LAPTOP,
  newTab,
  png,
  press,
  reload,
  slide,
  solid,
  source,
  textured,
  typeAtEnd,
  useSite,
} from './desk.mjs';
import { DIST, decodePng } from './harness.mjs';

const { rig, open } = useSite();

const reddish = (start) => `uniform float red; //! slider[0, ${start}, 1]\n${solid('red, 0.0, 1.0')}`;
const boxOf = (page, part) => page.locator(`[part~=${part}]`).boundingBox();
const wouldAsk = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('a draft outlives its tab with its name, files and last keystroke, in either language', async (t) => {
  const first = await open(t);
  await drop(first, { 'wall.frag': textured('art/Wall.png'), 'wall.png': png(200, 100, 50) });
  await first.locator('#name').fill('<b>My wall</b>');
  await first.keyboard.press('Enter');
  await idle(first);
  await typeAtEnd(first, ' // mine');
  assert.equal(await wouldAsk(first), false);
  await first.goto(first.url().replace('playground', 'zh/playground'));
  const page = await newTab(first);
  await first.close();
  assert.match(await source(page), / \/\/ mine$/);
  assert.deepEqual([await drafts(page), await files(page)], [['<b>My wall</b>'], ['wall.png']]);
  await assertPicture(page, [200, 100, 50]);
  assert.deepEqual(first.errors, []);

  await press(page, '分享');
  assert.match(await page.locator('#share-iframe').inputValue(), / title="&lt;b&gt;My wall&lt;\/b&gt;"/);
});

test('an example or a file opens beside the work, and a deleted draft can be brought back', async (t) => {
  const page = await open(t);
  await typeAtEnd(page, '// mine');
  await choose(page, 'new', 'Ripples');
  assert.doesNotMatch(await source(page), /mine/);
  assert.deepEqual(await drafts(page), ['Ripples 2', 'Ripples']);
  await drop(page, { 'wall.frag': textured('wall.png'), 'wall.png': png(0, 99, 0) });
  // The example was only looked at.
  assert.deepEqual(await drafts(page), ['wall', 'Ripples']);
  await typeAtEnd(page, '// last words');
  await choose(page, 'drafts', 'Delete wall');
  assert.match(await source(page), /\/\/ mine$/);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /last words/);
  await choose(page, 'drafts', 'Delete Ripples');
  assert.deepEqual(await drafts(page), ['Untitled']);
  await page.locator('#drafts li', { hasText: 'wall' }).getByText('Undo').click();
  await idle(page);
  await reload(page);
  assert.deepEqual(await drafts(page), ['wall']);
  assert.match(await source(page), /last words$/);
  await assertPicture(page, [0, 99, 0]);
  assert.deepEqual(page.errors, []);
});

test('Reset keeps the code; a new file and an edited default show their own values', async (t) => {
  const page = await open(t);
  await drop(page, { 'a.glsl': reddish(0.2) });
  await typeAtEnd(page, '// mine');
  await slide(page, 1);
  await press(page, 'Reset');
  await assertPicture(page, [51, 0, 255]);
  assert.match(await source(page), /mine/);
  await slide(page, 1);
  await drop(page, { 'a.glsl': reddish(0.4) });
  await assertPicture(page, [102, 0, 255]);
  await choose(page, 'drafts', /^a (?!2)/);
  await assertPicture(page, [255, 0, 255]);
  await page.locator('.cm-content').fill(reddish(0.6));
  await assertPicture(page, [153, 0, 255]);
});

test('a reload in mid-typing, with an error, keeps the text, the picture, the values and the step', async (t) => {
  const page = await open(t);
  await drop(page, { 'a.glsl': `//! step[one] en="One"\n//! step[two] showpiece en="Two"\n${reddish(0.2)}` });
  await press(page, 'One');
  await page.locator('.cm-content').fill((await source(page)).replace('0.0, 1.0', '1.0, 0.0'));
  await idle(page);
  await slide(page, 0.8);
  await typeAtEnd(page, '\nfloat unfinished(');
  await reload(page);
  assert.match(await source(page), /unfinished\($/);
  assert.equal(await page.evaluate(() => figure.step), 'one');
  await assertPicture(page, [204, 255, 0]);
});

test('nothing hides while a step is typed, and lines that span hidden ones are cut and pasted whole', async (t) => {
  const page = await open(t);
  const body = `#ifdef STEP_TWO\n${solid('vec3(1.0)')}\n#else\n${solid('vec3(0.0)')}\n#endif\n`;
  await drop(page, { 'a.glsl': `//! step[one]\n${body}` });
  await typeAtEnd(page, '//! step[two]');
  await idle(page);
  await page.keyboard.type(' en="Two"');
  const typed = `//! step[one]\n${body}//! step[two] en="Two"`;
  assert.equal(await source(page), typed);
  assert.match(await page.locator('.cm-content').innerText(), /step\[two\] en="Two"/);

  await reload(page);
  await page.locator('.seam').first().waitFor();
  await page.locator('.cm-content').focus();
  for (const key of ['a', 'x', 'v']) await page.keyboard.press(`Control+${key}`);
  assert.equal(await source(page), typed);
});

test('two tabs on one draft share its files, keep both texts, and survive its deletion', async (t) => {
  const one = await open(t);
  await drop(one, { 'wall.frag': textured('wall.png') });
  const two = await newTab(one);
  await drop(one, { 'wall.png': png(5, 5, 200) });
  await two.locator('#files b').waitFor();
  await assertPicture(two, [5, 5, 200]);
  await typeAtEnd(one, '// one');
  await idle(one);
  await typeAtEnd(two, '// two');
  await idle(two);
  await reload(one);
  const texts = [await source(one)];
  await press(one, 'Restore');
  texts.push(await source(one));
  assert.deepEqual(texts.map((text) => text.slice(-3)).sort(), ['one', 'two']);

  await choose(one, 'drafts', 'Delete wall');
  await two.getByText('“wall” was deleted in another tab.').waitFor();
  await press(two, 'Undo');
  assert.match(await source(two), /\/\/ two$/);
  await assertPicture(two, [5, 5, 200]);
});

test('with storage switched off, drafts last as long as the page, which says so and asks before it closes', async (t) => {
  const init = () => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    }
  };
  const page = await open(t, 'playground.html', { init });
  assert.equal(await wouldAsk(page), false);
  await typeAtEnd(page, '// mine');
  assert.equal(await wouldAsk(page), true);
  await drop(page, { 'wall.frag': textured('wall.png'), 'wall.png': png(7, 70, 7) });
  assert.match(await page.locator('#warning').innerText(), /switched off.*wall, Ripples/);
  await choose(page, 'drafts', /^Ripples/);
  assert.match(await source(page), /\/\/ mine$/);
  await choose(page, 'drafts', /^wall/);
  await assertPicture(page, [7, 70, 7]);
  assert.deepEqual(page.errors, []);
});

test('when storage is full the reader is told, and the work is kept where there is room', async (t) => {
  // Chromium remembers the quota once a page has used any of it.
  const page = await open(t, 'index.html');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: rig.server.origin, quotaSize: 2 ** 20 });
  await page.goto(page.url().replace('index', 'playground'));
  await idle(page);
  const noise = randomBytes(4 * 2 ** 20);
  await drop(page, { 'wall.frag': textured('wall.png'), 'wall.png': Buffer.concat([png(9, 9, 99), noise]) });
  await assertPicture(page, [9, 9, 99]);
  assert.match(await page.locator('#warning').innerText(), /full.*“wall”/);
  assert.equal(await wouldAsk(page), true);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: rig.server.origin });
  await drop(page, { 'wall.png': png(9, 99, 9) });
  assert.equal(await wouldAsk(page), false);

  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage[`filler ${size}`] = 'x'.repeat(size);
      } catch {}
    }
  });
  await typeAtEnd(page, '// mine');
  await page.getByText('Your edit could not be saved').waitFor();
  assert.equal(await wouldAsk(page), true);
  await choose(page, 'new', 'Blank');
  await reload(page);
  await choose(page, 'drafts', /^wall/);
  assert.match(await source(page), /\/\/ mine$/);
  await assertPicture(page, [9, 99, 9]);
});

test('the texts that the first playground left in a tab become drafts, once', async (t) => {
  const page = await open(t);
  const texts = [solid('vec3(0.2)'), solid('vec3(0.4)')];
  await page.evaluate((texts) => sessionStorage.setItem('fogbow-playground', JSON.stringify(texts)), texts);
  await reload(page);
  await reload(page);
  assert.deepEqual(await drafts(page), ['Recovered 2', 'Recovered']);
  assert.equal(await source(page), texts[1]);
  await choose(page, 'drafts', /^Recovered (?!2)/);
  assert.equal(await source(page), texts[0]);
});

test('every example is offered in both languages, and opens without a complaint', async (t) => {
  const [en, zh] = ['en', 'zh'].map((language) =>
    JSON.parse(readFileSync(new URL(`../../web/site/${language}/playground.json`, import.meta.url))),
  );
  const shaders = readdirSync(`${DIST}site/examples`).filter((name) => name.endsWith('.glsl'));
  assert.deepEqual(
    Object.keys(en.examples)
      .map((name) => `${name}.glsl`)
      .sort(),
    shaders.sort(),
  );
  for (const part of ['examples', 'words']) assert.deepEqual(Object.keys(zh[part]), Object.keys(en[part]));
  const page = await open(t, 'zh/playground.html', { viewport: { width: 375, height: 667 } });
  for (const [name, title] of Object.entries(zh.examples)) {
    await choose(page, 'new', new RegExp(`^${title}$`));
    assert.equal(await source(page), readFileSync(`${DIST}site/examples/${name}.glsl`, 'utf8'));
    assert.deepEqual(
      await page.evaluate(() => figure.diagnostics.filter(({ severity }) => severity !== 'note')),
      [],
    );
  }
  assert.equal((await drafts(page)).length, 1);
  assert.deepEqual(page.errors, []);
});

test('on a laptop the editor stands beside its picture, and the inspector hides neither', async (t) => {
  const page = await open(t);
  const isBeside = async (part) => {
    const [picture, tool] = [await boxOf(page, 'picture'), await boxOf(page, part)];
    return tool.x === picture.x + picture.width && (await page.locator(`[part~=${part}]`).isVisible());
  };
  assert.ok(await isBeside('editor'));
  await press(page, 'Code');
  assert.equal((await boxOf(page, 'picture')).width, (await page.locator('#figure-1').boundingBox()).width);
  await press(page, 'Inspect a pixel');
  assert.ok(await isBeside('inspector'));
  await press(page, /^Code$/);
  assert.ok(await isBeside('editor'));
  const [inspector, editor] = [await boxOf(page, 'inspector'), await boxOf(page, 'editor')];
  assert.ok(inspector.x + inspector.width <= editor.x && inspector.height > 100);
});

test("a chapter's exercise is readable in full screen, in the light theme", async (t) => {
  const page = await open(t, 'triangles.html', { colorScheme: 'light' });
  const exercise = page.locator('fogbow-figure[editable]');
  await exercise.evaluate((each) => each.settled());
  await exercise.getByRole('button', { name: 'Full screen' }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  const clip = await exercise.locator('.cm-scroller').boundingBox();
  const { data } = decodePng(await page.screenshot({ clip }));
  const greens = data.filter((_, i) => i % 4 === 1).sort();
  const [ground, ink] = [greens[greens.length >> 1], greens.at(-200)];
  assert.ok(ground < 50 && ink > 170, `${ink} on ${ground}`);
});

test('Share and Export open in view on the front page', async (t) => {
  const page = await open(t, 'index.html');
  for (const [name, part] of [
    ['Share', 'share'],
    ['Export', 'export'],
  ]) {
    await page.evaluate(() => scrollTo(0, 0));
    await press(page, name);
    await page.waitForFunction(
      ([part, height]) => {
        const { top, bottom } = figure.shadowRoot.querySelector(`[part~=${part}]`).getBoundingClientRect();
        return top > 0 && bottom > top + 50 && bottom <= height;
      },
      [part, LAPTOP.height],
    );
    await press(page, name);
  }
});

// A reader's work is kept, comes back to its own figure, and to no other.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageHtml, settleAll, useBrowser } from './harness.mjs';
import { assertShows, solid, sourceOf, tag, typeAfter } from './shaders.mjs';

const rig = useBrowser();

const OWN = tag('editable', solid());
const FILL = tag('editable lesson="rainbow" step="fill"');
const SCRIPT = '<script type="module" src="/dist/fogbow.js"></script>';

function serve(path, body, options) {
  rig.server.files.set(path, { body: pageHtml(body, options), type: 'text/html' });
  return rig.server.origin + path;
}

const restore = (page) => page.getByRole('button', { name: /^(Restore|恢复)$/ });

async function edited(t, url, options) {
  const page = await rig.visit(t, url, options);
  await typeAfter(page, 'gl_FragColor', ' gl_FragColor.b = 1.0;');
  return page;
}

async function go(page, url) {
  await (url ? page.goto(url) : page.reload());
  await settleAll(page);
}

test('a reload with an error in the text brings back the text, the last good picture, the values and the step', async (t) => {
  const steps = `//! step[one]\n//! step[two]\n${solid()}`;
  const page = await edited(t, serve('/error.html', tag('editable', steps)));
  await page.getByRole('button', { name: 'two' }).click();
  await page.locator('[name=red]').fill('0.4');
  await typeAfter(page, 'void main', ' oops');
  await go(page);
  assert.match(await sourceOf(page), /oops/);
  assert.deepEqual(await page.evaluate(() => [figure.step, figure.diagnostics[0].severity]), [
    'two',
    'error',
  ]);
  await assertShows(page, [102, 0, 255]);
});

test('values alone start afresh at a reload; they and an edit follow to a translation', async (t) => {
  const head = (other) => `<link rel="alternate" hreflang="x" href="${other}">${SCRIPT}`;
  const chinese = serve('/zh/post.html', OWN, { lang: 'zh', head: head('../post.html') });
  const english = serve('/post.html', OWN, { head: head('zh/post.html') });
  const page = await rig.visit(t, english);
  await page.locator('[name=red]').fill('0.2');
  await go(page);
  await assertShows(page, [255, 0, 0]);
  await go(page, chinese);
  await assertShows(page, [255, 0, 0]);
  await page.locator('[name=red]').fill('0.4');
  await go(page, english);
  await assertShows(page, [102, 0, 0]);
  await typeAfter(page, 'gl_FragColor', ' gl_FragColor.b = 1.0;');
  await go(page, chinese);
  await assertShows(page, [102, 0, 255]);
});

for (const [i, [what, change]] of Object.entries({
  'the page strips its query': (page) =>
    page.evaluate(() => history.replaceState(null, '', location.pathname)),
  'the author changes a character': (_, path) => serve(path, tag('editable', solid('0.00'))),
  'a twin is inserted above': (_, path) => serve(path, OWN + OWN),
  'the page sets source itself': (_, path) =>
    serve(
      path,
      `${OWN}<script type="module">document.querySelector('fogbow-figure').source = ${JSON.stringify(solid('0.5'))}</script>`,
    ),
}).entries()) {
  test(`an edit is offered back after ${what}`, async (t) => {
    const path = `/changing-${i}.html`;
    const page = await edited(t, `${serve(path, OWN)}?utm_source=feed`);
    await change(page, path);
    await go(page);
    assert.doesNotMatch(await sourceOf(page), /\.b = 1/);
    await restore(page).first().click();
    await assertShows(page, [255, 0, 255]);
  });
}

test('an edit stays with its figure when another is inserted above', async (t) => {
  const page = await edited(t, serve('/above.html', OWN));
  serve('/above.html', tag('', solid('1.0')) + OWN);
  await go(page);
  assert.deepEqual([await sourceOf(page, 0), /\.b = 1/.test(await sourceOf(page, 1))], [solid('1.0'), true]);
  assert.equal(await restore(page).count(), 0);
});

test('another tab is offered an edit, a draft opens with it, and two tabs on one draft keep both', async (t) => {
  const first = await edited(t, serve('/tabs.html', OWN));
  const context = first.context();
  const openTab = async (url) => {
    const tab = await context.newPage();
    await go(tab, url);
    return tab;
  };
  await first.close({ runBeforeUnload: true });
  const second = await openTab(`${rig.server.origin}/tabs.html`);
  assert.equal(await sourceOf(second), solid());
  await restore(second).click();
  await assertShows(second, [255, 0, 255]);

  const url = serve('/draft.html', tag('editable draft="mine"', solid()));
  await go(second, url);
  await typeAfter(second, 'gl_FragColor', ' // both');
  await settleAll(second);
  const third = await openTab(url);
  for (const [tab, text] of [
    [second, ' second'],
    [third, ' third'],
  ]) {
    await typeAfter(tab, 'both', text);
    await tab.goto('about:blank');
  }
  const last = await openTab(url);
  assert.match(await sourceOf(last), /both third/);
  await restore(last).click();
  await settleAll(last);
  assert.match(await sourceOf(last), /both second/);
});

test('when storage is full the reader is told, and an older edit does not pass for the latest', async (t) => {
  const page = await edited(t, serve('/full.html', OWN));
  await settleAll(page);
  await page.waitForTimeout(300);
  await page.evaluate(() => {
    for (let size = 2 ** 22, i = 0; size >= 1;) {
      try {
        localStorage.setItem(`f${i++}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await typeAfter(page, 'void main', ` // ${'long '.repeat(40)}`);
  await page.getByRole('alert').getByText('could not be saved').waitFor();
  await go(page);
  assert.equal(await sourceOf(page), solid());
  assert.equal(await restore(page).count(), 1);
});

test('a slow new file replaces what was being typed or set, which stays with the old one', async (t) => {
  rig.server.files.set('/old.glsl', { body: solid() });
  const page = await edited(t, serve('/slow.html', tag('editable src="/old.glsl"')));
  for (const [src, scripted] of [
    ['/slow-1.glsl', false],
    ['/slow-2.glsl', true],
  ]) {
    let arrive;
    const delay = new Promise((resolve) => {
      arrive = resolve;
    });
    rig.server.files.set(src, { body: solid('1.0'), delay });
    await page.evaluate(
      ([src, text]) => {
        if (text) figure.source = text;
        figure.setAttribute('src', src);
      },
      [src, scripted && solid('0.5')],
    );
    await page.keyboard.type('late');
    arrive();
    await assertShows(page, [255, 255, 0]);
    assert.equal(await sourceOf(page), solid('1.0'));
  }
  await page.evaluate(() => figure.setAttribute('src', '/old.glsl'));
  await assertShows(page, [255, 0, 255]);
});

test('an edit does not appear on another route, or in the next row of a list', async (t) => {
  const page = await rig.visit(t, `${serve('/routes.html', FILL)}#/one`);
  const show = async (route) => {
    await page.evaluate(
      ([route, html]) => {
        location.hash = route;
        document.body.innerHTML = html;
      },
      [route, FILL],
    );
    await settleAll(page);
    return [/mine/.test(await sourceOf(page)), await restore(page).count()];
  };
  await typeAfter(page, 'fragColor = ', ' // mine');
  assert.deepEqual(await show('/two'), [false, 0]);
  await go(page);
  assert.doesNotMatch(await sourceOf(page), /mine/);
  assert.deepEqual(await show('/one'), [true, 0]);
  assert.deepEqual(await show('/one'), [false, 1]);
});

test('Reset leaves the code alone, and editing a default shows it', async (t) => {
  const page = await edited(t, serve('/reset.html', OWN));
  await page.locator('[name=red]').fill('0.2');
  await page.getByRole('button', { name: 'Reset' }).click();
  await assertShows(page, [255, 0, 255]);
  await page.getByRole('button', { name: 'Undo reset' }).click();
  await assertShows(page, [51, 0, 255]);
  await page.evaluate(() => Reflect.set(figure, 'source', figure.source.replace('0, 1, 1', '0, 0.6, 1')));
  await assertShows(page, [153, 0, 255]);
  await page.evaluate(() => figure.reset());
  await assertShows(page, [255, 0, 0]);
});

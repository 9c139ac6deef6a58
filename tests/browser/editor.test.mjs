// The editor, as a reader uses it.
import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { DIST, pageHtml, STRICT_CSP, settleAll, useBrowser } from './harness.mjs';
import { assertShows, lineWith, sourceOf, typeAfter } from './shaders.mjs';

const rig = useBrowser();

const OWN = `<fogbow-figure editable><pre>uniform float red; //! slider[0, 1, 1]
void main() {
  gl_FragColor = vec4(red, 0.0, 0.0, 1.0);
}</pre></fogbow-figure>`;
const FILL = '<fogbow-figure editable lesson="rainbow" step="fill"></fogbow-figure>';

test('typing recompiles, keeps values, and grows a slider, under a strict policy', async (t) => {
  const page = await rig.open(t, OWN, { headers: { 'Content-Security-Policy': STRICT_CSP } });
  await page.evaluate(() => figure.set('red', 0.4));
  await typeAfter(page, 'uniform float red', '\nuniform float blue; //! slider[0, 0.2, 1]');
  await typeAfter(page, 'gl_FragColor', ' gl_FragColor.b = blue;');
  await assertShows(page, [102, 0, 51]);
  assert.equal(await page.locator('input[type=range][name=blue]').count(), 1);
  const colors = await page
    .locator('.glsl-keyword, .glsl-type')
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).color));
  assert.equal(new Set(colors).size, 2);
  assert.match(await page.locator('.notes').innerText(), /Line 4\s+GLSL ES 3.00 has no gl_FragColor/);

  await typeAfter(page, 'void main', ' oops;');
  await assertShows(page, [102, 0, 51]);
  assert.match(await page.locator('.cm-line.error').innerText(), /void main/);
  assert.match(await page.locator('.cm-line.error').getAttribute('data-remarks'), /oops/);
  await page.keyboard.press('ControlOrMeta+z');
  await settleAll(page);
  assert.equal(await page.locator('[data-remarks]').count(), 0);

  await page.keyboard.press('Tab');
  assert.equal(await page.locator('.cm-content:focus').count(), 0);
  assert.deepEqual(page.errors, []);
});

test('the standalone script edits and probes from a file, with nothing else to fetch', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'fogbow-'));
  t.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(DIST, 'fogbow.standalone.js'), join(folder, 'fogbow.js'));
  writeFileSync(join(folder, 'page.html'), pageHtml(OWN, { head: '<script src="fogbow.js"></script>' }));
  const page = await rig.visit(t, pathToFileURL(join(folder, 'page.html')).href);
  await typeAfter(page, 'gl_FragColor', ' gl_FragColor.g = 0.5;');
  assert.deepEqual((await page.evaluate(() => figure.probe(0.5, 0.5))).color, [1, 0.5, 0, 1]);
  assert.deepEqual(page.errors, []);
});

test('the editor and the inspector have no serious fault of accessibility, in light or dark', async (t) => {
  const page = await rig.open(t, OWN);
  await typeAfter(page, 'void main', ' float edge = smoothstep(1.0, 0.0, gl_FragCoord.x); // a remark');
  await page.getByRole('button', { name: 'Inspect a pixel' }).click();
  await page.locator('.listing button[title="float edge"]').press('Enter');
  await page.locator('.strip svg').waitFor();
  await page.evaluate(axe.source);
  for (const colors of ['color: #222; background: #fff', 'color: #ddd; background: #16181d']) {
    const faults = await page.evaluate(async (colors) => {
      document.body.style.cssText = colors;
      const { violations } = await axe.run(figure);
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        );
    }, colors);
    assert.deepEqual(faults, []);
  }
});

test('the editor is fetched only when it is opened', async (t) => {
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow"></fogbow-figure>');
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('editor')));
  assert.equal(await fetched(), false);
  await page.getByRole('button', { name: 'Code' }).click();
  await page.locator('.cm-content').waitFor();
  assert.equal(await fetched(), true);
});

test("a lesson opens on its step's code, and what is folded away opens when it is selected or edited", async (t) => {
  const page = await rig.open(t, FILL);
  const original = await sourceOf(page);
  const visible = () => page.locator('.cm-content').innerText();
  assert.doesNotMatch(await visible(), /#if|#endif|caption|distance/);

  // What is cut is what is seen to be selected, and pasting puts it all back.
  await page.context().grantPermissions(['clipboard-read']);
  await lineWith(page, 'vec3 color').click();
  for (const key of ['Home', 'Shift+ArrowDown', 'Shift+End']) await page.keyboard.press(key);
  assert.match(await visible(), /#e/);
  await page.keyboard.press('ControlOrMeta+x');
  const cut = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(await sourceOf(page), original.replace(cut, ''));
  await page.keyboard.press('ControlOrMeta+v');
  assert.equal(await sourceOf(page), original);

  // A line moves past one hidden line, and not past the fold.
  await lineWith(page, 'void main').click();
  await page.keyboard.press('Alt+ArrowUp');
  const lines = original.split('\n');
  const at = lines.findIndex((line) => line.startsWith('void main'));
  lines.splice(at - 1, 2, lines[at], lines[at - 1]);
  assert.equal(await sourceOf(page), lines.join('\n'));
  await page.keyboard.press('Alt+ArrowDown');
  await assertShows(page, [0, 255, 0]);

  await page.getByLabel('Show all steps').check();
  await page.locator('.cm-scroller').evaluate((scroller) => scroller.scrollTo(0, 0));
  await lineWith(page, 'step[fill]').waitFor();
});

test('both stages of a built-in step can be edited', async (t) => {
  const page = await rig.open(t, '<fogbow-figure editable lesson="triangles" step="flat"></fogbow-figure>');
  await assertShows(page, [0, 255, 0]);
  const original = await sourceOf(page);
  await typeAfter(page, 'fragColor =', '\nfragColor.r = 1.0;');
  await assertShows(page, [255, 255, 0]);
  await typeAfter(page, 'gl_Position =', '\ngl_Position.x += 5.0; // ');
  // An input method writes into the page's text, which the editor then reads back, hidden lines and all.
  // @codemirror/view 6.44.0 to 6.44.5 lose line breaks in doing so.
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.imeSetComposition', { text: 'wu', selectionStart: 2, selectionEnd: 2 });
  await keyboard.send('Input.insertText', { text: '雾' });
  await assertShows(page, [0, 0, 0]);
  const typed = /\nfragColor.r = 1.0;|\ngl_Position.x \+= 5.0; \/\/ 雾/g;
  assert.equal((await sourceOf(page)).replace(typed, ''), original);
});

test('no edit is lost', async (t) => {
  const init = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.contexts = [];
    HTMLCanvasElement.prototype.getContext = function (...parameters) {
      const context = getContext.apply(this, parameters);
      if (parameters[0] === 'webgl2') contexts.push(context);
      return context;
    };
  };
  const page = await rig.open(t, '<fogbow-figure editable lesson="rainbow"></fogbow-figure>', { init });
  page.setDefaultTimeout(15_000);
  const mishaps = {
    'a reload': () => page.reload(),
    'another step': () => page.getByRole('button', { name: 'Fill' }).click(),
    'a lost context': () =>
      page.evaluate(() => {
        for (const gl of contexts) gl.getExtension('WEBGL_lose_context')?.loseContext();
      }),
    're-attachment': () =>
      page.evaluate(async () => {
        const moved = figure;
        moved.remove();
        await new Promise((resolve) => setTimeout(resolve, 30));
        document.body.append(moved);
      }),
    'closing the editor': async () => {
      for (const expanded of [true, false])
        await page.getByRole('button', { name: 'Code', expanded }).click();
    },
    'Reset, which is for values': async () => {
      await page.evaluate(() => figure.setAttribute('step', 'disc'));
      await page.locator('input[name=radius]').press('End');
      await page.getByRole('button', { name: 'Reset' }).click();
      await page.evaluate(() => figure.setAttribute('step', 'fill'));
    },
    'Revert, undone by Restore': async () => {
      await page.getByRole('button', { name: 'Revert' }).click();
      await page.getByRole('button', { name: 'Restore' }).click();
    },
    'Revert, undone in the editor': async () => {
      await page.getByRole('button', { name: 'Revert' }).click();
      await assertShows(page, [0, 255, 0]);
      await page.locator('.cm-content').press('ControlOrMeta+z');
    },
  };
  let blue = 0;
  for (const [name, happen] of Object.entries(mishaps)) {
    await t.test(name, async () => {
      blue += 25;
      await typeAfter(page, 'fragColor = ', `\nfragColor = vec4(0, 0, ${blue}.0 / 255.0, 1);`);
      // At once, before the pause after which typing is compiled.
      await happen();
      await assertShows(page, [0, 0, blue]);
      await lineWith(page, `, ${blue}.0 / 255.0`).waitFor();
      assert.equal(await lineWith(page, `, ${blue}.0 / 255.0`).count(), 1);
    });
  }
});

test('a link carries the edit, which can be read but waits for a click to run', async (t) => {
  const page = await rig.open(t, OWN);
  await typeAfter(page, 'gl_FragColor', ' gl_FragColor.g = 1.0; // <b>雾</b>');
  await settleAll(page);
  const linked = await rig.visit(t, await page.evaluate(() => figure.link));
  await linked.getByRole('button', { name: 'Code' }).click();
  await lineWith(linked, '<b>雾</b>').waitFor();
  await settleAll(linked);
  assert.equal(await linked.locator('.canvas canvas').count(), 0);
  await assert.rejects(linked.evaluate(() => figure.probe(0.5, 0.5)));
  await linked.getByRole('button', { name: 'Run' }).click();
  await assertShows(linked, [255, 255, 0]);
});

test('a linked shader that was typed in still waits for its click after a reload', async (t) => {
  const page = await rig.open(t, OWN.replace('editable', 'editable confirm'));
  await typeAfter(page, 'gl_FragColor', ' // mine');
  await page.reload();
  await settleAll(page);
  assert.match(await sourceOf(page), /mine/);
  assert.equal(await page.locator('.canvas canvas').count(), 0);
});

test('an edit that was reverted stays on offer, and Restore exchanges it for the present one', async (t) => {
  const page = await rig.open(t, OWN);
  await typeAfter(page, 'gl_FragColor', ' // first');
  await page.getByRole('button', { name: 'Revert' }).click();
  await typeAfter(page, 'gl_FragColor', ' // second');
  for (const expected of [/1.0\); \/\/ first\n/, /1.0\); \/\/ second\n/]) {
    await page.getByRole('button', { name: 'Restore' }).click();
    await settleAll(page);
    assert.match(await sourceOf(page), expected);
  }
  await page.getByRole('button', { name: 'Discard' }).click();
  await page.reload();
  await settleAll(page);
  assert.match(await sourceOf(page), /second/);
  assert.equal(await page.getByRole('button', { name: 'Restore' }).count(), 0);
});

test('figures in different shadow roots keep their own edits', async (t) => {
  const host = `<div><template shadowrootmode="open">${FILL}</template></div>`;
  const page = await rig.open(t, host + host, { settle: false });
  const sources = () =>
    page
      .locator('fogbow-figure')
      .evaluateAll((all) => Promise.all(all.map((each) => each.settled().then(() => each.source))));
  await typeAfter(page, 'fragColor = ', ' // mine');
  const before = await sources();
  await page.reload();
  assert.deepEqual(await sources(), before);
  assert.equal(before.filter((text) => text.includes('// mine')).length, 1);
});

test('nothing hides or moves while a second step is typed', async (t) => {
  const page = await rig.open(t, OWN.replace('uniform', '//! step[one]\nuniform'));
  await typeAfter(page, 'step[one]', '\n//! step[two]');
  await page.getByRole('button', { name: 'two' }).waitFor();
  await settleAll(page);
  await page.keyboard.insertText(' en="Second"');
  assert.match(await sourceOf(page), /^\/\/! step\[one]\n\/\/! step\[two] en="Second"\nuniform/);
  assert.equal(await lineWith(page, 'Second').count(), 1);
});

test('an error far down a paste is one click away, and the text can be searched', async (t) => {
  const text = `${'// filler\n'.repeat(149)}void main() {\n  gl_FragColor = oops;\n}${'\n// more'.repeat(99)}`;
  const page = await rig.open(t, `<fogbow-figure><pre>// needle\n${text.slice(10)}</pre></fogbow-figure>`);
  await page.locator('[part~=message]').getByRole('button', { name: 'Line 151' }).first().click();
  await lineWith(page, 'oops').waitFor();
  await settleAll(page);
  await page.keyboard.insertText(' // here');
  assert.match(await sourceOf(page), /oops; \/\/ here/);

  await page.getByRole('button', { name: 'Find' }).click();
  await page.keyboard.type('needle');
  await page.keyboard.press('Enter');
  await page.locator('.cm-searchMatch-selected').waitFor();
  assert.equal(await page.locator('.cm-searchMatch-selected').innerText(), 'needle');
});

test('a warning is for the editor, diagnostics and the console, and not for the picture', async (t) => {
  const shader = 'void main() {\n  gl_FragColor = vec4(smoothstep(1.0, 0.0, gl_FragCoord.x));\n}';
  const init = () => {
    window.warned = [];
    console.warn = (text) => warned.push(text);
  };
  const page = await rig.open(t, `<fogbow-figure editable><pre>${shader}</pre></fogbow-figure>`, { init });
  assert.equal(await page.locator('[part~=message]').isVisible(), false);
  assert.match(await page.locator('.cm-line.warning').getAttribute('data-remarks'), /smoothstep/);
  const [warned, warnings] = await page.evaluate(() => [
    warned,
    figure.diagnostics.filter(({ severity }) => severity === 'warning'),
  ]);
  assert.deepEqual(warned, [`Fogbow, line 2: ${warnings[0].message}`]);
});

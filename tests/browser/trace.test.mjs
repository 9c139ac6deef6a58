// trace and traceVertex, in Chromium, Firefox and WebKit.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { pageHtml, useBrowser } from './harness.mjs';
import { OTHER_BROWSERS } from './other-browsers.mjs';
import { CASES } from './traced.mjs';

const rig = useBrowser();

const FIGURE = '<fogbow-figure id="figure" paused src="/traced.frag" style="width: 320px"></fogbow-figure>';

/** `visit` opens a URL, and gives something that can `evaluate`. */
const opener = (visit) => async (source) => {
  const headers = { 'Cache-Control': 'no-store' };
  rig.server.files.set('/traced.frag', { body: source, headers });
  rig.server.files.set('/traced.html', { body: pageHtml(FIGURE), type: 'text/html', headers });
  const page = await visit(`${rig.server.origin}/traced.html`);
  const errors = await page.evaluate(async () => {
    await customElements.whenDefined('fogbow-figure');
    await figure.settled();
    return figure.diagnostics.filter(({ severity }) => severity === 'error');
  });
  assert.deepEqual(errors, []);
  return page;
};

for (const [title, run] of Object.entries(CASES)) test(title, (t) => run(opener((url) => rig.visit(t, url))));

for (const { name, missing, launch } of OTHER_BROWSERS) {
  // A browser that is not installed is a failure in CI, and elsewhere a skip.
  describe(name, { skip: !process.env.CI && missing }, () => {
    let browser;
    before(async () => {
      assert.equal(missing, undefined);
      browser = await launch();
    });
    after(() => browser?.close());
    for (const [title, run] of Object.entries(CASES))
      test(`${name}: ${title}`, () => run(opener((url) => browser.goto(url).then(() => browser))));
  });
}

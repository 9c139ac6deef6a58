// The README's picture of the product's range: passes, an author's model, and a pixel being stepped through.
import { launchChromium } from './chromium.ts';

const ORIGIN = 'http://localhost'; // answered from the site's examples, with no server

const BODY = `<body style="display: grid; grid: auto auto / 340px 640px; gap: 12px; width: 992px; margin: 0">
  <fogbow-figure lesson="shafts" step="morning" controls="density" aspect="10/9"></fogbow-figure>
  <fogbow-figure src="march.glsl" aspect="21/6" style="grid-row: span 2"></fogbow-figure>
  <fogbow-figure src="lighthouse.glsl" controls="mist" aspect="10/9"></fogbow-figure>
  <style>::part(caption), ::part(aids) { display: none }</style>`;

const browser = await launchChromium();
for (const lang of ['en', 'zh']) {
  const page = await browser.newPage({ viewport: { width: 992, height: 900 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(50_000);
  await page.route(`${ORIGIN}/*.*`, (route) =>
    route.fulfill({ path: route.request().url().replace(ORIGIN, 'web/site/examples') }),
  );
  await page.route(`${ORIGIN}/`, (route) =>
    route.fulfill({ contentType: 'text/html', body: `<!doctype html><html lang="${lang}">${BODY}` }),
  );
  await page.goto(ORIGIN);
  await page.addScriptTag({ path: 'dist/fogbow.standalone.js' });
  const settled = () =>
    page.evaluate(() =>
      Promise.all([...document.querySelectorAll('fogbow-figure')].map((each) => each.settled())),
    );
  await settled();

  const marched = page.locator('[src="march.glsl"]');
  await marched.getByRole('button', { name: /Inspect|像素/ }).click();
  await marched.locator('[part~=picture]').click();
  const timeline = marched.getByRole('slider', { name: /Timeline|时间/ });
  await timeline.click();
  await settled();
  await page.locator('body').screenshot({ path: `docs/media/range.${lang}.png` });
  await page.close();
}
await browser.close();

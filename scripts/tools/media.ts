// Makes the README's pictures in docs/media/ with the product itself, for scripts/generate.
import { execFileSync } from 'node:child_process';
import { launchChromium } from './chromium.ts';

const SWEEP =
  'sky --sweep radius --from 400 --to 10 --seconds 3.2 --frames 32 --width 532 --height 228 --lang en';
execFileSync('dist/command/fogbow.js', `render ${SWEEP} -o docs/media/rainbow-to-fogbow.gif`.split(' '), {
  stdio: 'inherit',
});

// The whole element, with its controls, which no export has.
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 776, height: 900 }, deviceScaleFactor: 1.5 });
await page.addScriptTag({ path: 'dist/fogbow.standalone.js' });
for (const lang of ['en', 'zh']) {
  await page.evaluate((lang) => {
    document.body.innerHTML = `<fogbow-figure lesson="fog" aspect="21/9" paused lang="${lang}"></fogbow-figure>`;
    return document.querySelector('fogbow-figure')?.settled();
  }, lang);
  await page.locator('fogbow-figure').screenshot({ path: `docs/media/figure.${lang}.png` });
}
await browser.close();

await import('./gallery.ts');

// Makes the README's pictures in docs/media/ with the product itself, for scripts/generate.
import { mkdirSync, writeFileSync } from 'node:fs';
import { withStudio } from './studio.ts';

const PIXEL_RATIO = 1.5;

mkdirSync('docs/media', { recursive: true });
await withStudio(async ({ page, show, save }) => {
  await show({ lesson: 'sky' });
  const sweep = { sweep: 'radius', from: 400, to: 10, seconds: 3.2, frames: 32 };
  const gif = await save({ type: 'image/gif', width: 532, height: 228, ...sweep });
  writeFileSync('docs/media/rainbow-to-fogbow.gif', gif);

  await page.setViewportSize({ width: 776, height: 900 });
  for (const lang of ['en', 'zh']) {
    await show({ lesson: 'fog', aspect: '21/9', lang });
    await page.locator('fogbow-figure').screenshot({ path: `docs/media/figure.${lang}.png` });
  }
}, PIXEL_RATIO);

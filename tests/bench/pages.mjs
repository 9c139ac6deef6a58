// Pages of many figures, and the memory that they leave behind.
import { longest } from './rig.mjs';

const MIXED = [
  'lesson="rainbow"',
  'lesson="triangles"',
  'lesson="fog" step="exp" paused',
  'lesson="rainbow" step="smooth"',
];
const figures = (count) =>
  Array.from(
    { length: count },
    (_, i) => `<fogbow-figure ${MIXED[i % 4]} style="width: 400px"></fogbow-figure>`,
  ).join('');

async function memory(page, session) {
  for (let pass = 0; pass < 3; pass++) {
    await page.evaluate(() => watch.sleep(100));
    await session.send('HeapProfiler.collectGarbage');
  }
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return {
    'heap, MB': (usedSize + backingStorageSize) / 1e6,
    'DOM nodes': (await session.send('Memory.getDOMCounters')).nodes,
  };
}

export async function benchPages(rig) {
  const rows = [];
  for (const count of [1, 40, 400]) {
    await rig.withPage(
      figures(count),
      { viewport: { width: 800, height: 900 } },
      async (page, { session }) => {
        const [first, all, longestTask] = await page.evaluate(async () => {
          await watch.until(() => watch.firstDrawAt);
          const start = performance.now();
          for (const figure of document.querySelectorAll('fogbow-figure')) {
            figure.scrollIntoView();
            await watch.frame();
            await figure.settled();
          }
          return [watch.firstDrawAt, performance.now() - start, watch.longestTask];
        });
        const times = {
          'first draw, ms': first,
          'ms a figure': all / count,
          'longest task, ms': longest(longestTask),
        };
        rows.push({ '': `${count} on a page, scrolled through`, ...times, ...(await memory(page, session)) });
      },
    );
  }
  await rig.withPage('', {}, async (page, { session }) => {
    let gone = 0;
    for (const total of [100, 1000]) {
      const ms = await page.evaluate(
        async ([rounds, html]) => {
          const start = performance.now();
          for (let round = 0; round < rounds; round++) {
            document.body.innerHTML = html;
            await Promise.all([...document.body.children].map((figure) => figure.settled()));
          }
          document.body.innerHTML = '';
          return performance.now() - start;
        },
        [(total - gone) / 4, figures(4)],
      );
      rows.push({
        '': `${total} come and gone`,
        'ms a figure': ms / (total - gone),
        ...(await memory(page, session)),
      });
      gone = total;
    }
  });
  return rows;
}

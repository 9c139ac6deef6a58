// The sky's tables in a browser: how feeds share the worker, and where the work runs on each kind of page.
import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { loadOptics } from '../../dist/optics.js';
import { fogbowModules } from '../../scripts/tools/modules.ts';
import {
  DIST,
  differing,
  exported,
  pageHtml,
  STRICT_CSP,
  settleAll,
  startServer,
  useBrowser,
} from './harness.mjs';

const rig = useBrowser();
const BOW = '<fogbow-figure lesson="sky" step="bow" values="radius=8"></fogbow-figure>';

/** Counts what passes between the page and its workers, in `traffic`. */
function watchWorkers() {
  const traffic = { started: 0, ended: 0, sent: 0, received: 0 };
  window.traffic = traffic;
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      traffic.started++;
      this.addEventListener('message', () => traffic.received++);
    }
    postMessage(message) {
      traffic.sent++;
      super.postMessage(message);
    }
    terminate() {
      traffic.ended++;
      super.terminate();
    }
  };
}

/** A page without figures, where `openFeed()` gives a feed that records its `tables` and can be awaited. */
async function openFeeds(t) {
  const input = 'web/optics/tables.ts';
  const { output } = await build({
    input,
    plugins: [fogbowModules(new Map(), true)],
    write: false,
    output: { codeSplitting: false },
  });
  rig.server.files.set('/tables.js', { body: output[0].code, type: 'text/javascript' });
  const page = await rig.open(t, '', { head: '', settle: false, init: watchWorkers });
  await page.evaluate(async (url) => {
    const { createTableFeed } = await import(url);
    window.pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    window.openFeed = () => {
      const tables = [];
      let pending;
      const next = () => {
        pending = Promise.withResolvers();
        return pending.promise;
      };
      const deliver = (table) => {
        tables.push(table);
        pending?.resolve(table);
      };
      const final = async () => {
        while ((await next()).progress < 1);
        return tables.at(-1);
      };
      return { ...createTableFeed(deliver, (error) => pending.reject(error)), tables, next, final };
    };
  }, '/tables.js');
  return page;
}

test('a bow table is refined to the colours of bowColors, from 0° to 180°', async (t) => {
  const page = await openFeeds(t);
  const { progress, width, height, texels } = await page.evaluate(async () => {
    const feed = openFeed();
    feed.request('bow', [60, 0.05]);
    const table = await feed.final();
    return { ...table, texels: [...table.texels], progress: feed.tables.map((each) => each.progress) };
  });
  assert.deepEqual([width, height], [2048, 1]);
  assert.ok(
    progress[0] < 0.1 && progress.every((value, i) => i === 0 || value > progress[i - 1]),
    `${progress}`,
  );

  const angles = Array.from({ length: width }, (_, i) => (180 * i) / 2047);
  const colors = (await loadOptics()).bowColors({ radiusUm: 60, spread: 0.05 }, angles);
  for (const [i, angle] of angles.entries()) {
    const expected = colors.subarray(3 * i, 3 * i + 3);
    const error = Math.max(...expected.map((value, k) => Math.abs(texels[4 * i + k] - value)));
    assert.ok(error < 0.04 * Math.max(...expected) && texels[4 * i + 3] === 1, `at ${angle}°`);
  }
});

test('a drag gets coarse tables beside a chart, and only its last request ends', async (t) => {
  const page = await openFeeds(t);
  const { during, finals, same } = await page.evaluate(async () => {
    const [bow, chart, check] = [openFeed(), openFeed(), openFeed()];
    chart.request('chart', [0.1]);
    // Requests outrun the slices. If either feed starved, this would not end.
    for (let radius = 900; bow.tables.length < 10 || chart.tables.length < 4; radius -= 0.01) {
      bow.request('bow', [radius, 0.1]);
      await pause(0);
    }
    const during = bow.tables.map((table) => table.progress);
    chart.stop();
    bow.request('bow', [4, 0.1]);
    const last = await bow.final();
    check.request('bow', [4, 0.1]);
    const finals = bow.tables.filter((table) => table.progress === 1).length;
    return { during, finals, same: (await check.final()).texels === last.texels };
  });
  assert.ok(during.every((progress) => progress < 1));
  assert.deepEqual([finals, same], [1, true]);
});

test('a feed hears nothing after a stop, a cached table or a change of kind', async (t) => {
  const page = await openFeeds(t);
  const heard = await page.evaluate(async () => {
    const feed = openFeed();
    feed.request('bow', [3, 0]);
    await feed.final();
    const after = async (act) => {
      feed.request('bow', [500, 0.1]);
      await feed.next();
      for (const until = performance.now() + 150; performance.now() < until;); // lets reports queue up
      feed.tables.length = 0;
      act();
      await pause(300);
      feed.stop();
      return [...new Set(feed.tables.map(({ width, progress }) => `${width} ${progress === 1}`))];
    };
    return [
      await after(() => feed.stop()),
      await after(() => feed.request('bow', [3, 0])),
      (await after(() => feed.request('chart', [0]))).filter((table) => !table.startsWith('601')),
    ];
  });
  assert.deepEqual(heard, [[], ['2048 true'], []]);
});

test('bad arguments fail with a phrase, and the feed goes on', async (t) => {
  const page = await openFeeds(t);
  const outcomes = await page.evaluate(async () => {
    const feed = openFeed();
    const outcomes = [];
    for (const [kind, ...args] of [['bow', 5000, 0.1], ['chart', -1], ['halo'], ['bow', 3, 0]]) {
      feed.request(kind, args);
      outcomes.push(
        await feed.final().then(
          () => 'final',
          ({ phrase, args }) => `${phrase} ${args}`,
        ),
      );
    }
    return outcomes;
  });
  assert.deepEqual(outcomes, ['table-radius 5000', 'table-spread -1', 'table-kind halo', 'final']);
});

test('feeds share one worker, which falls silent when idle and is ended if it has grown', async (t) => {
  const page = await openFeeds(t);
  const [idle, later, grown, again] = await page.evaluate(async () => {
    const feeds = Array.from({ length: 12 }, openFeed);
    for (const [i, feed] of feeds.entries()) feed.request('bow', [3 + (i % 2), 0]);
    await Promise.all(feeds.map((feed) => feed.final()));
    await pause(200);
    const idle = { ...traffic };
    await pause(300);
    const later = { ...traffic };
    feeds[0].request('bow', [1000, 0.5]);
    await feeds[0].final();
    const grown = { ...traffic };
    feeds[0].request('bow', [5, 0]);
    await feeds[0].final();
    return [idle, later, grown, traffic];
  });
  assert.deepEqual(later, idle);
  assert.deepEqual(
    [idle, grown, again].map(({ started, ended }) => [started, ended]),
    [
      [1, 0],
      [1, 1],
      [2, 1],
    ],
  );
});

test('the chart is complete long before it is final, and each row is the bow of its radius', async (t) => {
  const page = await openFeeds(t);
  const { progress, row } = await page.evaluate(async () => {
    const feed = openFeed();
    feed.request('chart', [0.1]);
    let table = await feed.next();
    while (table.texels.some((value, i) => i % 4 === 3 && value !== 1) || table.progress < 0.1)
      table = await feed.next();
    feed.stop();
    return { progress: table.progress, row: [...table.texels.subarray(4 * 601 * 100, 4 * 601 * 101)] };
  });
  assert.ok(progress < 0.5);
  const columns = [300, 400, 415, 420, 470, 520];
  const drops = { radiusUm: 3 * (1000 / 3) ** (100 / 127), spread: 0.1 };
  const colors = (await loadOptics()).bowColors(
    drops,
    columns.map((column) => column / 10),
  );
  for (const [i, column] of columns.entries())
    assert.ok(Math.abs(row[4 * column + 1] / colors[3 * i + 1] - 1) < 0.1, `${column}`);
});

test('a new chart covers the old one row by row, and never blanks it', async (t) => {
  const page = await openFeeds(t);
  const [blanks, kept, replaced] = await page.evaluate(async () => {
    const feed = openFeed();
    const blanksIn = ({ texels }) => texels.filter((value, i) => i % 4 === 3 && value !== 1).length;
    feed.request('chart', [0.1]);
    while (blanksIn(await feed.next()));
    feed.stop();
    const old = feed.tables.at(-1);
    feed.request('chart', [0.3]);
    const fresh = await feed.next();
    feed.stop();
    return [blanksIn(fresh), fresh.texels.at(-2) === old.texels.at(-2), fresh.texels[1] !== old.texels[1]];
  });
  assert.deepEqual([blanks, kept, replaced], [0, true, true]);
});

test('the optics load with the first figure that needs them, which is never drawn without its bow', async (t) => {
  const start = rig.server.requests.length;
  const optics = () => rig.server.requests.slice(start).filter((path) => /optics|tables|runner/.test(path));
  const page = await rig.open(t, '<fogbow-figure lesson="drop" style="width:200px"></fogbow-figure>', {
    init: watchWorkers,
  });
  assert.deepEqual(optics(), []);
  const tablesAtEachDraw = await page.evaluate(async () => {
    const counts = [];
    const { prototype } = WebGL2RenderingContext;
    const { drawArrays } = prototype;
    prototype.drawArrays = function (...args) {
      counts.push(traffic.received);
      drawArrays.apply(this, args);
    };
    figure.outerHTML = '<fogbow-figure lesson="sky" step="bow" values="radius=4"></fogbow-figure>';
    await figure.settled();
    return counts;
  });
  assert.ok(tablesAtEachDraw[0] > 0, `${tablesAtEachDraw}`);
  assert.ok(optics().length > 0);
});

test('a chart shows its progress, and settles only when it is final', async (t) => {
  // The page's clock runs fast, so that the work is long on any machine.
  const init = () => {
    const now = performance.now.bind(performance);
    performance.now = () => 20 * now();
  };
  const chart = '<fogbow-figure lesson="sky" step="chart" values="spread=0.01" style="width:200px">';
  const page = await rig.open(t, chart, { init, settle: false });
  const bar = page.getByRole('progressbar', { name: 'Computing' });
  const progress = await bar.evaluate(({ value }) => value);
  assert.ok(progress > 0 && progress < 1, `${progress}`);
  await settleAll(page);
  assert.equal(await bar.count(), 0);
  const picture = await exported(page, 600, 128);
  const redPeak = (y) => {
    const reds = Array.from({ length: 150 }, (_, i) => picture.at(300 + i, y)[0]);
    return 30 + reds.indexOf(Math.max(...reds)) / 10;
  };
  // The fogbow of 10 µm drops is near 38°, and rain's red just inside Descartes' 42.1°.
  assert.ok(
    Math.abs(redPeak(26) - 38) < 1 && Math.abs(redPeak(127) - 41.9) < 0.4,
    `${[26, 127].map(redPeak)}`,
  );
});

test('only the drops make the sky compute', async (t) => {
  const page = await rig.open(
    t,
    '<fogbow-figure lesson="sky" values="radius=4" style="width:200px"></fogbow-figure>',
    { init: watchWorkers },
  );
  const computing = await page.evaluate(async () => {
    const computing = [];
    for (const { name, kind, value, min, max } of figure.params) {
      if (kind !== 'number') continue;
      const { sent } = traffic;
      figure.set(name, value + 0.001 * (value < max ? max - min : min - max));
      await figure.settled();
      if (traffic.sent > sent) computing.push(name);
    }
    return { computing, count: figure.params.length };
  });
  assert.deepEqual(computing.computing.sort(), ['radius', 'spread']);
  assert.ok(computing.count >= 6);
});

test('the bow is the same from any origin, under any policy, and from a file', async (t) => {
  const cdn = await startServer({ cors: true });
  const folder = await mkdtemp(join(tmpdir(), 'fogbow-'));
  t.after(() => Promise.all([cdn.close(), rm(folder, { recursive: true })]));
  const init = watchWorkers;
  const fromCdn = `<script type="module" src="${cdn.origin}/dist/fogbow.js"></script>`;
  const standalone = (base) => `<script src="${base}fogbow.standalone.js"></script>`;
  const policy = (csp) => ({ 'Content-Security-Policy': csp });
  const cdnCsp = STRICT_CSP.replaceAll("'self'", `'self' ${cdn.origin}`);
  const file = join(folder, 'page.html');
  await writeFile(file, pageHtml(BOW, { head: standalone(pathToFileURL(DIST)) }));

  const pages = [
    ['the strict policy', true, (t) => rig.open(t, BOW, { init, headers: policy(STRICT_CSP) })],
    ['another origin', true, (t) => rig.open(t, BOW, { init, head: fromCdn })],
    [
      'another origin, strict',
      false,
      (t) => rig.open(t, BOW, { init, head: fromCdn, headers: policy(cdnCsp) }),
    ],
    [
      'standalone, strict',
      false,
      (t) => rig.open(t, BOW, { init, head: standalone('/dist/'), headers: policy(STRICT_CSP) }),
    ],
    ['standalone, from a file', true, (t) => rig.visit(t, pathToFileURL(file).href, { init })],
  ];
  let first;
  for (const [name, inWorker, open] of pages) {
    await t.test(name, async (t) => {
      const page = await open(t);
      assert.deepEqual(await page.evaluate(() => [figure.diagnostics, traffic.received > 0]), [[], inWorker]);
      assert.deepEqual(
        page.errors.filter((error) => inWorker || !/worker.*blob:/is.test(error)),
        [],
      );
      const picture = await exported(page, 128, 128);
      assert.ok(Math.min(...picture.at(64 + 40, 64)) > 60, 'a fogbow at 38°');
      first ??= picture;
      assert.equal(differing(picture, first, 0), 0);
    });
  }
});

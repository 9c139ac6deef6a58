// What a reader waits for, through the element, and the longest task on the page's thread meanwhile.
import { median } from './rig.mjs';

const tag = (attributes, source = '') =>
  `<fogbow-figure style="width: 800px" ${attributes}>${source && `<script type="x-shader/x-fragment">${source}</script>`}</fogbow-figure>`;

/** A shader of about that many lines. Most are functions that nothing calls, so the driver has little to do. */
const shaderOf = (lines) =>
  [
    'uniform float gain; //! slider[0, 0.5, 1]',
    ...Array.from({ length: lines - 6 }, (_, i) =>
      i % 4 ? `// note ${i}` : `float f${i}(float x) { return x * ${i}.; }`,
    ),
    'void mainImage(out vec4 color, vec2 at) {',
    '  vec2 p = at / iResolution.xy;',
    '  color = vec4(p, gain * f0(p.x), 1.0);',
    '}',
  ].join('\n');

// Each action runs in the page, with the figure and the number of the round.
const slide = (figure, round) => {
  const input = figure.shadowRoot.querySelector('[type=range]');
  input.value = Number(input.min) + (input.max - input.min) * (0.1 + ((round * Math.SQRT1_2) % 0.8));
  input.dispatchEvent(new Event('input'));
};
const nextStep = (figure, round) => {
  figure.step = figure.steps[round % figure.steps.length].name;
};
const keystroke = async (figure, round) => {
  const { source } = figure;
  figure.shadowRoot.querySelector('.cm-content').focus();
  document.execCommand('insertText', false, `const float k${round} = 1.0;`);
  await watch.until(() => figure.source !== source);
};
const probe = (figure, round) => figure.probe(0.1 + ((round * Math.SQRT1_2) % 0.8), 0.4);
const tick = (figure, round) => {
  figure.time = round / 60;
};
const turn = (figure, round) => figure.set('exposure', figure.get('exposure') + (round % 2 ? -0.1 : 0.1));
const gif = (figure) =>
  figure.toBlob({ type: 'image/gif', sweep: figure.getAttribute('lesson') === 'fog' ? undefined : 'radius' });
const png = (figure) => figure.toBlob({ width: 4096, height: 2304 });

const lesson = (name, more = '') => tag(`lesson="${name}" paused ${more}`);

const CASES = [
  ...['triangles', 'fog', 'rainbow', 'drop', 'sky'].map((name) => [
    `slider to final picture, ${name}`,
    lesson(name),
    slide,
  ]),
  ...['fog', 'rainbow'].map((name) => [`step change, ${name}`, lesson(name), nextStep, { rounds: 6 }]),
  ...[20, 10_000].map((lines) => [
    `keystroke to picture, ${lines} lines`,
    tag('editable', shaderOf(lines)),
    keystroke,
    { rounds: 5 },
  ]),
  ...['rainbow', 'fog'].map((name) => [`probe, ${name}`, lesson(name), probe]),
  ['probe, 10000 lines', tag('', shaderOf(10_000)), probe, { rounds: 5 }],
  ...[1, 2].flatMap((deviceScaleFactor) => [
    [`a full frame of fog, pixel ratio ${deviceScaleFactor}`, lesson('fog'), tick, { deviceScaleFactor }],
    [`a full frame of sky, pixel ratio ${deviceScaleFactor}`, lesson('sky'), turn, { deviceScaleFactor }],
  ]),
  ['PNG of rainbow, 4096 × 2304', lesson('rainbow'), png, { rounds: 3 }],
  ...['rainbow', 'fog'].map((name) => [`GIF of ${name}, the defaults`, lesson(name), gif, { rounds: 1 }]),
];

const longest = (ms) => (ms ? Math.round(ms) : 'under 50');

function time(rig, [name, body, action, { rounds = 9, ...options } = {}]) {
  return rig.withPage(body, options, async (page) => {
    const figure = await page.locator('fogbow-figure').elementHandle();
    const act = await page.evaluateHandle(`(() => ${action})()`);
    const { times, longestTask } = await figure.evaluate(
      async (figure, { act, rounds }) => {
        await figure.settled();
        await watch.drawn();
        const times = [];
        for (let round = 0; round < rounds; round++) {
          await watch.sleep(300);
          if (!round) watch.longestTask = 0;
          const start = performance.now();
          await act(figure, round);
          await figure.settled();
          await watch.drawn();
          times.push(performance.now() - start);
        }
        await watch.sleep(50);
        if (figure.diagnostics.some(({ severity }) => severity === 'error'))
          throw new Error(figure.diagnostics[0].message);
        return { times, longestTask: watch.longestTask };
      },
      { act, rounds },
    );
    return {
      '': name,
      'first, ms': times[0],
      'median, ms': median(times),
      'longest task, ms': longest(longestTask),
    };
  });
}

export async function benchElement(rig, only = '') {
  const rows = [];
  for (const each of CASES) if (each[0].includes(only)) rows.push(await time(rig, each));
  return rows;
}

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

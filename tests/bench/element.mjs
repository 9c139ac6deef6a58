// What a reader waits for, through the element, and the longest task on the page's thread meanwhile.
import { longest, median } from './rig.mjs';

export const tag = (attributes, source = '') =>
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

export const lesson = (name, more = '') => tag(`lesson="${name}" paused ${more}`);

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

/** `before` is an action that is not timed, and comes ahead of each round. */
export function time(rig, [name, body, action, { rounds = 9, before = () => {}, ...options } = {}]) {
  return rig.withPage(body, options, async (page) => {
    const figure = await page.locator('fogbow-figure').first().elementHandle();
    const [act, prepare] = await Promise.all(
      [action, before].map((each) => page.evaluateHandle(`(() => ${each})()`)),
    );
    const { times, longestTask } = await figure.evaluate(
      async (figure, { act, prepare, rounds }) => {
        const times = [];
        for (let round = 0; round < rounds; round++) {
          await figure.settled();
          await prepare(figure, round);
          await figure.settled();
          await watch.drawn();
          await watch.sleep(300);
          if (!round) watch.longestTask = 0;
          const start = performance.now();
          await act(figure, round);
          await figure.settled();
          await watch.drawn();
          times.push(performance.now() - start);
        }
        await watch.sleep(50);
        const error = figure.diagnostics.find(({ severity }) => severity === 'error');
        if (error) throw new Error(error.message);
        return { times, longestTask: watch.longestTask };
      },
      { act, prepare, rounds },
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

/** The radius slider of `sky`, dragged from 1 mm to 10 µm in three seconds. */
export async function benchDrag(rig) {
  const rows = [];
  for (const deviceScaleFactor of [1, 2]) {
    const options = { deviceScaleFactor, viewport: { width: 816, height: 700 } };
    const perSecond = await rig.withPage(lesson('sky'), options, (page) =>
      page.locator('fogbow-figure').evaluate(async (figure) => {
        await figure.settled();
        const { prototype } = WebGL2RenderingContext;
        const { texImage2D } = prototype;
        let tables = 0;
        prototype.texImage2D = function (...args) {
          tables++;
          texImage2D.apply(this, args);
        };
        const input = figure.shadowRoot.querySelector('[name=radius]');
        for (let start = performance.now(), ms = 0; ms < 3000; ms = performance.now() - start) {
          input.value = 3 - ms / 1500;
          input.dispatchEvent(new Event('input'));
          await watch.sleep(16);
        }
        return tables / 3;
      }),
    );
    rows.push({ '': `sky, pixel ratio ${deviceScaleFactor}`, 'new bows drawn a second': perSecond });
  }
  return rows;
}

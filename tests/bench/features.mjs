// The inspector, prose, exports, large images, the playground and the command, each at a usual size and at ten times that.
import { PNG } from 'pngjs';
import { benchCommand } from './command.mjs';
import { lesson, tag, time } from './element.mjs';
import { longest } from './rig.mjs';

/** Each turn is five events. The pixels near one corner end in NaN. */
const marching = (events, aid = '') => `${aid}
uniform float radius; //! slider[0.5, 1, 2]
float sphere(vec3 p) { return length(p - vec3(0, 0, 3)) - radius; }
void mainImage(out vec4 color, vec2 at) {
  vec3 ray = normalize(vec3((at - 0.5 * iResolution.xy) / iResolution.y, 1));
  int turns = distance(at / iResolution.xy, vec2(0.5, 0.4)) < 0.03 ? ${events / 5} : 8;
  float t = 0.0;
  for (int i = 0; i < turns; i++) {
    float gap = sphere(t * ray);
    t += min(gap, 0.5);
  }
  color = vec4(vec3(sqrt(ray.x + ray.y + 0.8) / t), 1);
}`;

/** Every line runs. */
const straight = (lines) =>
  [
    'void mainImage(out vec4 color, vec2 at) {',
    '  float v0 = at.x / iResolution.x;',
    ...Array.from({ length: lines }, (_, i) => `  float v${i + 1} = fract(v${i} * 1.01 + ${i}.1);`),
    `  color = vec4(v${lines});`,
    '}',
  ].join('\n');

const own = (source) => tag('paused', source);

/** A Radiance file with no runs. */
const radiance = (width) =>
  Buffer.concat([
    Buffer.from(`#?RADIANCE\n\n-Y ${width / 2} +X ${width}\n`),
    Buffer.alloc(2 * width * width, Uint8Array.of(200, 90, 40, 129, 30, 140, 250, 127, 77, 77, 130, 131)),
  ]);

const panorama = (width) =>
  PNG.sync.write(
    {
      width,
      height: width / 2,
      data: Buffer.alloc(2 * width * width, Uint8Array.of(9, 80, 200, 255, 1, 2, 3, 255)),
    },
    { filterType: 0, deflateLevel: 1 },
  );

// Each action runs in the page, with the figure and the number of the round.
const trace = (figure, round) => figure.trace(0.5 + round / 500, 0.4);
const traceVertex = (figure, round) => figure.traceVertex(7 * round);
const point = (figure, round) => {
  const canvas = figure.shadowRoot.querySelector('[part~=canvas]');
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const at = { clientX: left + width / 2 + round, clientY: top + 0.6 * height, buttons: 1 };
  canvas.dispatchEvent(new PointerEvent('pointermove', at));
};
const toggle = (figure) => figure.shadowRoot.querySelector('[aria-label="Inspect a pixel"]').click();
const closed = `(figure, round) => round && (${toggle})(figure)`;
const opened = `async (figure, round) => {
  if (round) return;
  (${toggle})(figure);
  await figure.settled();
  (${point})(figure, -1);
}`;
const scrub = (figure, round) => {
  const input = figure.shadowRoot.querySelector('.timeline input');
  input.value = input.max * (0.1 + ((round * Math.SQRT1_2) % 0.8));
  input.dispatchEvent(new Event('input'));
  // Laying it out is part of the work.
  figure.getBoundingClientRect();
};
const ask = (nth) => `(figure) => figure.shadowRoot.querySelectorAll('.questions button')[${nth}].click()`;
const asking = (nth) => [
  ask(nth),
  { rounds: 3, before: `(f, round) => (round ? ${ask(nth)} : ${opened})(f, 0)` },
];
const widen = (figure, round) => figure.set('width', 0.02 * (round + 1));
const widenAll = `async (figure, round) => {
  (${widen})(figure, round);
  await Promise.all([...document.body.children].map((each) => each.settled()));
}`;
const save = (options) => `(figure) => figure.toBlob({ aids: true, ...${JSON.stringify(options)} })`;
const show = (name) => `(figure, round) => {
  figure.source = \`uniform samplerCube sky; //! cubemap["${name}?\${round}"]
    void mainImage(out vec4 color, vec2 at) { color = texture(sky, vec3(at / iResolution.xy - 0.5, -1)); }\`;
}`;

const FEW = { rounds: 3 };
const OPEN = { rounds: 5, before: opened };

/** A row may name a file to serve, and what makes it. */
const CASES = [
  ...[100, 10_000, 100_000].map((events) => [
    `trace, ${events} events`,
    own(marching(events)),
    trace,
    { rounds: 5 },
  ]),
  ...['fog', 'cloud'].map((name) => [`trace, ${name}`, lesson(name), trace, FEW]),
  ['traceVertex, fog', lesson('fog'), traceVertex, FEW],
  ...[100, 10_000].map((events) => [
    `watch follows the pointer, ${events} events`,
    own(marching(events, '//! watch[t]')),
    point,
    FEW,
  ]),
  ...[
    ['rainbow', lesson('rainbow')],
    ['cloud', lesson('cloud')],
    ['1000 lines', own(straight(1000))],
  ].map(([name, body]) => [`inspector opens, ${name}`, body, toggle, { ...FEW, before: closed }]),
  ...[
    ['10000 events', own(marching(10_000))],
    ['1000 lines', own(straight(1000))],
  ].flatMap(([name, body]) => [
    [`inspector, a click, ${name}`, body, point, OPEN],
    [`inspector, scrubbing, ${name}`, body, scrub, OPEN],
  ]),
  ['inspector, first NaN', own(marching(100)), ...asking(0)],
  ['inspector, cost map', own(marching(100)), ...asking(1)],
  ['inspector, cost map of shafts', lesson('shafts'), ...asking(1)],
  ['compare, a slider of rainbow', lesson('rainbow', 'compare="radius=0.3"'), widen, FEW],
  ...[4, 40].map((count) => [
    `sync, a slider of ${count} rainbows`,
    '<fogbow-figure lesson="rainbow" sync="all" style="width: 200px; float: left"></fogbow-figure>'.repeat(
      count,
    ),
    widenAll,
    { ...FEW, before: () => Promise.all([...document.body.children].map((each) => each.settled())) },
  ]),
  ...[1280, 4096].map((width) => [
    `PNG with aids, drop, ${width} wide`,
    lesson('drop'),
    save({ width }),
    { rounds: 1 },
  ]),
  [
    'GIF with aids, a sweep of rainbow',
    lesson('rainbow'),
    save({ type: 'image/gif', sweep: 'radius' }),
    { rounds: 1 },
  ],
  ...[1024, 4096].flatMap((width) =>
    [
      [`${width}.hdr`, radiance],
      [`${width}.png`, panorama],
    ].map(([name, make]) => [
      `a cubemap from ${name}`,
      own(straight(0)),
      show(name),
      { rounds: 1 },
      [`/${name}`, () => make(width)],
    ]),
  ),
];

async function benchFeatures(rig, only = '') {
  const rows = [];
  for (const each of CASES.filter(([name]) => name.includes(only))) {
    const [path, make] = each[4] ?? [];
    if (path) rig.serve(path, make());
    rows.push(await time(rig, each));
  }
  return rows;
}

/** Runs in the playground: drops a shader with an image of that size, saves the page, and drops that. */
async function roundTrip(megabytes) {
  const figure = document.querySelector('fogbow-figure');
  const idle = async () => {
    await watch.until(() => !document.querySelector('#desk[aria-busy]'));
    await figure.settled();
  };
  const drop = (...files) => {
    const dataTransfer = new DataTransfer();
    for (const file of files) dataTransfer.items.add(file);
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  };
  const rows = [];
  const timed = async (name, act) => {
    await watch.sleep(300);
    watch.longestTask = 0;
    const start = performance.now();
    act();
    await idle();
    const ms = performance.now() - start;
    await watch.sleep(50);
    rows.push([name, ms, watch.longestTask]);
  };

  // Noise, which does not compress.
  const side = Math.round(Math.sqrt((megabytes * 2 ** 20) / 4));
  const noise = new ImageData(side, side);
  for (let i = 0; i < noise.data.length; i += 2 ** 16)
    crypto.getRandomValues(noise.data.subarray(i, i + 2 ** 16));
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext('2d').putImageData(noise, 0, 0);
  const image = new File([await canvas.convertToBlob()], 'wall.png', { type: 'image/png' });
  const shader = `uniform sampler2D wall; //! texture["wall.png"]
    void main() { gl_FragColor = texture2D(wall, gl_FragCoord.xy / 512.0); }`;

  let saved;
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    saved = blob;
    return createObjectURL(new Blob());
  };
  await idle();
  await timed('open a shader and its image', () => drop(new File([shader], 'wall.frag'), image));
  await timed('save it as a page', () => document.getElementById('save-page').click());
  await timed('open that page', () => drop(new File([saved], 'wall.html')));
  if (figure.files['wall.png'].size !== image.size) throw new Error('The image did not come back.');
  return rows;
}

/** It needs the site. */
async function benchPlayground(rig) {
  const rows = [];
  for (const megabytes of [4, 40]) {
    const timings = await rig.withPage('', { reducedMotion: 'reduce' }, async (page) => {
      await page.goto(new URL('/dist/site/playground.html', page.url()).href);
      return page.evaluate(roundTrip, megabytes);
    });
    for (const [name, ms, task] of timings)
      rows.push({ '': `${name}, ${megabytes} MB`, ms, 'longest task, ms': longest(task) });
  }
  return rows;
}

export const FEATURES = { features: benchFeatures, playground: benchPlayground, command: benchCommand };

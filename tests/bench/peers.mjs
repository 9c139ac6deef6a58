// Fogbow, three.js, ogl and bare WebGL2, each drawing the same shader with one slider at 800 × 450.
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { median } from './rig.mjs';

const PEERS = { 'three.js': 'three', ogl: 'ogl', 'bare WebGL2': 'bare' };
const SLOW_NETWORK = { latency: 150, downloadThroughput: 1.6e6 / 8 };
const ROUNDS = Number(process.env.ROUNDS ?? 7);

// The `bands` step of the rainbow lesson, with its other parameters at their defaults.
const bands = (wobble) => `precision highp float;
uniform vec2 resolution;
uniform float radius; //! slider[0, 0.5, 1]
${wobble && 'uniform float time;'}
out vec4 fragColor;
void main() {
  float d = distance(gl_FragCoord.xy / resolution.x, vec2(0.5, 0.0))${wobble};
  vec4 discs = step(vec4(d), radius - vec4(0.0, 0.05, 0.1, 0.15));
  fragColor = vec4(discs.xyz - discs.yzw, 1.0);
}`;
const [STILL, MOVING] = [bands(''), bands(' + 0.02 * sin(time)')];

const grid = (cell, count) =>
  `<div style="display: grid; grid-template-columns: 800px 800px; grid-auto-rows: 560px">${cell.repeat(count)}</div>`;

function pageOf(name, shader, count = 1) {
  if (name in PEERS) {
    const cell =
      '<div><canvas width="800" height="450"></canvas><input type="range" max="1" step="0.01" value="0.5"></div>';
    const head = `<script type="module" src="/${PEERS[name]}.js"></script>`;
    return [`<script id="fragment" type="x-shader">${shader}</script>${grid(cell, count)}`, { head }];
  }
  const own = `<fogbow-figure><script type="x-shader/x-fragment">#version 300 es\n${shader}</script></fogbow-figure>`;
  const lesson = '<fogbow-figure lesson="rainbow" step="bands" controls="radius"></fogbow-figure>';
  const preload =
    name === 'preloaded' ? '<link rel="preload" href="/dist/engine.wasm" as="fetch" crossorigin>' : '';
  return [
    grid(name === 'own' ? own : lesson, count),
    { head: `<script type="module" src="/dist/fogbow.js"></script>${preload}` },
  ];
}

/** The contenders take turns, so that a busy moment falls on all alike. Gives each one's medians. */
async function interleaved(names, measure) {
  const samples = names.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, name] of names.entries()) samples[i].push(await measure(name));
  }
  const medians = (rounds) => rounds[0].map((_, column) => median(rounds.map((each) => each[column])));
  return Object.fromEntries(names.map((name, i) => [name, medians(samples[i])]));
}

function load(rig, name) {
  const [body, options] = pageOf(name, STILL);
  return rig.withPage(
    body,
    { ...options, viewport: { width: 816, height: 700 }, network: SLOW_NETWORK },
    async (page, { bytes }) => {
      const ms = await page.evaluate(async () => {
        await watch.until(() => watch.firstDrawAt);
        return watch.firstDrawAt - performance.getEntriesByType('navigation')[0].responseEnd;
      });
      return [bytes() / 1000, ms];
    },
  );
}

function animate(rig, name, count) {
  return rig.withPage(...pageOf(name, MOVING, count), (page) =>
    page.evaluate(async (count) => {
      await watch.until(() => watch.draws >= 30 * count);
      const [start, { draws, scriptMs }] = [await watch.frame(), watch];
      scriptMs.clear();
      let now = start;
      while (now - start < 2000) now = await watch.frame();
      // The middle frame: in the slowest, the page's thread was waiting for a core.
      const times = [...scriptMs.values()].sort((a, b) => a - b);
      return [times[times.length >> 1], (1000 * (watch.draws - draws)) / count / (now - start)];
    }, count),
  );
}

export async function benchPeers(rig) {
  for (const file of Object.values(PEERS)) {
    const input = fileURLToPath(new URL(`peers/${file}.mjs`, import.meta.url));
    const { output } = await build({ input, write: false, output: { minify: true, comments: false } });
    rig.serve(`/${file}.js`, output[0].code);
  }
  const peers = Object.keys(PEERS);
  const loads = await interleaved(['lesson', 'preloaded', 'own', ...peers], (name) => load(rig, name));
  const one = await interleaved(['own', ...peers], (name) => animate(rig, name, 1));
  const four = await interleaved(['own', ...peers], (name) => animate(rig, name, 4));

  const row = (measure, results, ours, column, moreIsBetter = false) => {
    const fogbow = results[ours][column];
    const ratio = (peer) => (moreIsBetter ? fogbow / peer : peer / fogbow).toFixed(2);
    const cells = peers.map((peer) => [
      peer,
      `${Number(results[peer][column].toPrecision(3))} (${ratio(results[peer][column])}×)`,
    ]);
    return { '': measure, Fogbow: fogbow, ...Object.fromEntries(cells) };
  };
  return [
    row('KB gzipped, a lesson', loads, 'lesson', 0),
    row('KB gzipped, own shader', loads, 'own', 0),
    row('ms to first draw, a lesson', loads, 'lesson', 1),
    row('ms to first draw, a lesson, preloaded', loads, 'preloaded', 1),
    row('ms to first draw, own shader', loads, 'own', 1),
    row('ms of script a frame, 1 figure', one, 'own', 0),
    row('ms of script a frame, 4 figures', four, 'own', 0),
    row('frames/s, 1 figure', one, 'own', 1, true),
    row('frames/s, 4 figures', four, 'own', 1, true),
  ];
}

// Fogbow, its baseline, three.js, ogl and bare WebGL2, each drawing the same shader with one slider at 800 × 450.
import { pageHtml } from '../browser/harness.mjs';
import { interleaved, SLOW_NETWORK, SMALL_WINDOW } from './rig.mjs';

const PEERS = { 'three.js': 'three', ogl: 'ogl', 'bare WebGL2': 'bare' };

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

const script = (path) => `<script type="module" src="${path}"></script>`;

/** A body, and the options of `withPage`. */
function pageOf(name, shader, count = 1) {
  if (name in PEERS) {
    const cell =
      '<div><canvas width="800" height="450"></canvas><input type="range" max="1" step="0.01" value="0.5"></div>';
    const head = script(`/${PEERS[name]}.js`);
    return [`<script id="fragment" type="x-shader">${shader}</script>${grid(cell, count)}`, { head }];
  }
  const own = `<fogbow-figure><script type="x-shader/x-fragment">#version 300 es\n${shader}</script></fogbow-figure>`;
  const lesson = '<fogbow-figure lesson="rainbow" step="bands" controls="radius"></fogbow-figure>';
  const head = script(name.startsWith('baseline') ? '/baseline/fogbow.js' : '/dist/fogbow.js');
  const options = name === 'built' ? { path: '/built/index.html' } : { head };
  return [grid(name.endsWith('lesson') ? lesson : own, count), options];
}

function load(rig, name) {
  const [body, options] = pageOf(name, STILL);
  return rig.withPage(
    body,
    { ...options, ...SMALL_WINDOW, network: SLOW_NETWORK },
    async (page, { bytes }) => {
      const times = await page.evaluate(async () => {
        const { responseEnd } = performance.getEntriesByType('navigation')[0];
        const root = () => document.querySelector('fogbow-figure')?.shadowRoot ?? document;
        await watch.until(() => watch.firstDrawAt);
        await watch.until(() => root().querySelector('[type=range]'));
        return [watch.firstDrawAt - responseEnd, performance.now() - responseEnd];
      });
      return [bytes() / 1000, ...times];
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

function row(measure, results, ours, column, moreIsBetter = false) {
  const fogbow = results[ours][column];
  const cell = (name) => {
    const theirs = results[name][column];
    return `${Number(theirs.toPrecision(3))} (${(moreIsBetter ? fogbow / theirs : theirs / fogbow).toFixed(2)}×)`;
  };
  return {
    '': measure,
    Fogbow: fogbow,
    ...Object.fromEntries(Object.keys(PEERS).map((peer) => [peer, cell(peer)])),
    baseline: cell(ours === 'lesson' ? 'baseline lesson' : 'baseline'),
  };
}

/** `only` is `loads` or `frames`. */
export async function benchPeers(rig, only) {
  for (const file of Object.values(PEERS)) await rig.servePeer(file);
  await rig.serveFolder('/baseline/', process.env.BASELINE);
  await rig.serveBuilt('/built/', { 'index.html': pageHtml(pageOf('own', STILL)[0], { head: '' }) });
  const all = ['own', 'baseline', ...Object.keys(PEERS)];
  const rows = [];
  if (only !== 'frames') {
    const loads = await interleaved(['built', 'lesson', 'baseline lesson', ...all], (name) =>
      load(rig, name),
    );
    const pages = { built: 'own shader, built', own: 'own shader, not built', lesson: 'a lesson, not built' };
    for (const [column, measure] of ['KB gzipped', 'ms to first draw', 'ms to a slider too'].entries())
      for (const [name, page] of Object.entries(pages))
        rows.push(row(`${measure}: ${page}`, loads, name, column));
  }
  for (const [count, figures] of only === 'loads'
    ? []
    : [
        [1, '1 figure'],
        [4, '4 figures'],
      ]) {
    const frames = await interleaved(all, (name) => animate(rig, name, count));
    rows.push(row(`ms of script a frame, ${figures}`, frames, 'own', 0));
    rows.push(row(`frames/s, ${figures}`, frames, 'own', 1, true));
  }
  return rows;
}

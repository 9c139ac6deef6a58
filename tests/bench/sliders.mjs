// From a slider's move to the finished picture: beside an earlier Fogbow, and beside three.js's EffectComposer.
import { decodePng, differing } from '../browser/harness.mjs';
import { BLUR, SURFACE, TONE } from './peers/passes.mjs';
import { interleaved, SMALL_WINDOW } from './rig.mjs';

const ROUNDS = 15;

/** Runs in the page. Gives the ms until the picture is drawn in full, and the GPU has finished. */
async function slide([name, round]) {
  const figure = document.querySelector('fogbow-figure');
  await figure?.settled();
  await watch.until(() => watch.pictures);
  await watch.drawn();
  await watch.sleep(300);
  const input = (figure?.shadowRoot ?? document).querySelector(`[type=range][name=${name}]`);
  const start = performance.now();
  input.value = Number(input.min) + (input.max - input.min) * (0.1 + ((round * Math.SQRT1_2) % 0.8));
  input.dispatchEvent(new Event('input'));
  await figure?.settled();
  await watch.drawn();
  return [performance.now() - start];
}

/** `ours` and `theirs` are each a body and a head. Both pages stay open, and take turns. */
function compare(rig, slider, ours, theirs) {
  const open = ([body, head], use) => rig.withPage(body, { head, ...SMALL_WINDOW }, use);
  return open(ours, (first) =>
    open(theirs, async (second) => {
      const pages = [first, second];
      const ms = await interleaved([0, 1], (i, round) => pages[i].evaluate(slide, [slider, round]), ROUNDS);
      const pictures = [];
      for (const page of pages) pictures.push(decodePng(await page.locator('canvas').first().screenshot()));
      return { ms: [ms[0][0], ms[1][0]], unlike: 100 * differing(...pictures, 8) };
    }),
  );
}

const rowOf = (name, peer, { ms: [ours, theirs], unlike }) => ({
  '': name,
  'Fogbow, ms': ours,
  [`${peer}, ms`]: theirs,
  ratio: theirs / ours,
  'pixels that differ, %': unlike,
});

export async function benchBaseline(rig, only = '') {
  await rig.serveFolder('/baseline/', process.env.BASELINE);
  const rows = [];
  for (const lesson of ['fog', 'sky'].filter((each) => each.includes(only))) {
    const body = `<fogbow-figure lesson="${lesson}" paused style="width: 800px"></fogbow-figure>`;
    const head = '<script type="module" src="/baseline/fogbow.js"></script>';
    rows.push(rowOf(`density of ${lesson}`, 'baseline', await compare(rig, 'density', [body], [body, head])));
  }
  return rows;
}

const PASSES = `#version 300 es
precision highp float;
//! camera[0, 30, 1]
//! pass[scene] antialias
//! pass[across]
//! pass[down]
//! pass[picture]
out vec4 fragColor;
#if defined(PASS_SCENE)
//! scene[torus]
//! cull[back]
in vec3 normal;
${SURFACE}
#else
in vec2 uv;
#if defined(PASS_ACROSS)
uniform sampler2D source; //! buffer[scene] clamp
${BLUR('1.0 / 800.0, 0.0')}
#elif defined(PASS_DOWN)
uniform sampler2D source; //! buffer[across] clamp
${BLUR('0.0, 1.0 / 450.0')}
#else
uniform sampler2D source; //! buffer[down] clamp
uniform float exposure; //! slider[0, 1, 4] step=0.01
${TONE}
#endif
#endif`;

export async function benchPasses(rig) {
  await rig.servePeer('composer');
  const result = await compare(
    rig,
    'exposure',
    [
      `<fogbow-figure style="width: 800px"><script type="x-shader/x-fragment">${PASSES}</script></fogbow-figure>`,
    ],
    [
      '<canvas width="800" height="450"></canvas><input type="range" name="exposure" min="0" max="4" step="0.01" value="1">',
      '<script type="module" src="/composer.js"></script>',
    ],
  );
  return [rowOf('exposure, after a scene and two blurs', 'three.js', result)];
}

// The numbers that the tutorial states, worked out again from the laws behind them, in both languages.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadOptics } from '../../dist/optics.js';

const read = (lang, page) => readFileSync(new URL(`../../web/site/${lang}/${page}`, import.meta.url), 'utf8');
const numbersIn = (text) => new Set(text.match(/\d+(?:[.,]\d+)*/g));
const degrees = (radians) => (radians * 180) / Math.PI;
const percent = (share) => `${Math.round(100 * share)}%`;
const angle = (value, digits) => `${value.toFixed(digits)}°`;

function states(page, claims) {
  for (const lang of ['en', 'zh']) {
    const text = read(lang, page).replace(/ +/g, ' ');
    for (const claim of claims) {
      const whole = new RegExp(`(?<![\\d.])${claim.replaceAll('.', '\\.')}(?!\\.?\\d)`);
      assert.ok(whole.test(text), `${lang}/${page} should say ${claim}`);
    }
  }
}

/** Daimon and Masumura, Appl. Opt. 46, 3811 (2007), at 20 °C. */
const INDEX = { 400: 1.343557, 550: 1.334683, 700: 1.330518 };

function exitAngle(height, index, reflections) {
  const [i, r] = [Math.asin(height), Math.asin(height / index)];
  return Math.abs(180 - degrees(2 * (i - r) + reflections * (Math.PI - 2 * r)));
}

/** Found by search, so that the chapter's closed form is checked too. */
function bow(index, reflections) {
  const heights = Array.from({ length: 10000 }, (_, i) => i / 10000);
  const angles = heights.map((height) => exitAngle(height, index, reflections));
  const extreme = (reflections === 1 ? Math.max : Math.min)(...angles);
  return { angle: extreme, height: heights[angles.indexOf(extreme)], heights, angles };
}

test('both languages state the same numbers', () => {
  for (const page of readdirSync(new URL('../../web/site/en', import.meta.url))) {
    const [en, zh] = ['en', 'zh'].map((lang) => numbersIn(read(lang, page).replace(/\b[23]D\b/g, '')));
    assert.deepEqual(zh, en, page);
  }
});

test('colour per vertex: sRGB', () => {
  states('triangles.md', [
    percent(((0.5 + 0.055) / 1.055) ** 2.4),
    (1.055 * 0.5 ** (1 / 2.4) - 0.055).toFixed(3),
  ]);
});

test('fog: the classic formula, Beer and Lambert, and depth', () => {
  states('fog.md', [
    `200 × 0.0017 = ${(200 * 0.0017).toFixed(2)}`,
    String(1 / 200),
    percent(Math.exp(-0.01 * 100)),
    (-Math.log(0.02)).toFixed(1),
    percent(Math.cos(Math.PI / 6)),
  ]);
});

test('why 42°: Snell, Descartes and Fresnel', () => {
  const green = bow(INDEX[550], 1);
  assert.ok(Math.abs(green.height - Math.sqrt((4 - INDEX[550] ** 2) / 3)) < 1e-3);

  const lastDegree = green.heights.filter((_, i) => green.angles[i] > green.angle - 1);
  const [low, high] = [lastDegree[0], lastDegree.at(-1)];
  assert.equal((high ** 2 - low ** 2).toFixed(1), '0.2', 'a fifth of the area of the drop');

  const [i, r] = [Math.asin(green.height), Math.asin(green.height / INDEX[550])];
  const reflected = ((Math.sin(i - r) / Math.sin(i + r)) ** 2 + (Math.tan(i - r) / Math.tan(i + r)) ** 2) / 2;

  states('drop.md', [
    ...Object.entries(INDEX).map(
      ([nm, n]) => `${nm} nm \\| ${n.toFixed(3)} \\| ${angle(bow(n, 1).angle, 1)}`,
    ),
    ...[green.height, low, high].map((height) => height.toFixed(2)),
    angle(exitAngle(0.5, INDEX[550], 1), 0),
    percent(reflected),
    percent(INDEX[400] / INDEX[700] - 1),
    angle(bow(INDEX[700], 1).angle - bow(INDEX[400], 1).angle, 0),
    angle(bow(INDEX[550], 2).angle, 0),
    angle(bow(INDEX[700], 2).angle, 1),
    angle(bow(INDEX[400], 2).angle, 1),
    angle(bow(1.5, 1).angle, 0),
  ]);
});

test('from rainbow to fogbow: size parameters, the fogbow and the glory', async () => {
  const optics = await loadOptics();
  const luminance = (radiusUm, angles) =>
    optics.bowColors({ radiusUm, spread: 0.1 }, angles).filter((_, i) => i % 3 === 1);

  const wide = Array.from({ length: 41 }, (_, i) => 30 + i / 2);
  const fogbow = luminance(10, wide);
  const sizeParameter = (radiusUm) => (2 * Math.PI * radiusUm) / 0.55;
  states('sky.md', [
    angle(wide[fogbow.indexOf(Math.max(...fogbow))], 0),
    sizeParameter(10).toFixed(0),
    `${Math.floor(sizeParameter(1000) / 1000)},000`,
  ]);

  const close = Array.from({ length: 100 }, (_, i) => i / 20);
  const firstRing = (radiusUm) =>
    close[luminance(radiusUm, close).findIndex((y, i, all) => y > all[i - 1] && y > all[i + 1])];
  assert.ok(Math.abs(firstRing(5) / firstRing(10) - 2) < 0.2, 'half the radius, twice the rings');
});

test('through sunglasses: the share of the bow that vibrates along it', async () => {
  const optics = await loadOptics();
  const [along, whole] = ['perpendicular', undefined].map(
    (polarization) => optics.bowColors({ radiusUm: 400, spread: 0.1, polarization }, [41.5])[1],
  );
  states('sky.md', [percent(along / whole)]);
});

test('fog as a pass: the depth buffer', () => {
  const depth = (z) => (1 / 0.5 - 1 / z) / (1 / 0.5 - 1 / 150);
  assert.equal(percent(depth(1)), '50%');
  states('screenfog.md', [percent(depth(5))]);
});

test('light in the fog: Henyey and Greenstein, and diffraction', async () => {
  const { g } = (await loadOptics()).efficiencies({ sizeParameter: (2 * Math.PI * 10) / 0.55 });
  states('shafts.md', [
    (((1 + 0.6) / (1 - 0.6)) ** 3).toFixed(0),
    g.toFixed(2),
    angle(degrees(Math.asin((0.61 * 0.55) / 4)), 1),
    String(6 * 3 * 3),
  ]);
});

/** The exponential integral E₂: the chance that light sent evenly into a hemisphere crosses that optical depth. */
function escapes(depth) {
  let sum = 0;
  for (let i = 0; i < 400; i++) sum += Math.exp((-depth * 400) / (i + 0.5)) / 400;
  return sum;
}

test('many bounces: transport theory, with no dice', () => {
  // The slab in thin layers. Each round moves the light that scatters in a layer to where it next scatters.
  const LAYERS = 200;
  const beyond = Array.from({ length: LAYERS }, (_, i) => escapes((i + 0.5) / LAYERS) / 2);
  const lands = (apart) => (apart === 0 ? 1 - 2 * beyond[0] : beyond[apart - 1] - beyond[apart]);
  let light = beyond.map((_, i) => Math.exp(-i / LAYERS) - Math.exp(-(i + 1) / LAYERS));
  let reflected = 0;
  for (let round = 0; round < 40; round++) {
    reflected += light.reduce((sum, each, i) => sum + each * beyond[i], 0);
    light = light.map((_, to) =>
      light.reduce((sum, each, from) => sum + each * lands(Math.abs(to - from)), 0),
    );
  }
  // A thick slab passes 4 K / 3 ((1 - g) τ + 2 q), with K = 1.259 for a beam from overhead and Hopf's q = 0.71.
  const thick = (g) => 1 - (4 * 1.259) / (3 * ((1 - g) * 30 + 2 * 0.71));
  states('cloud.md', [
    reflected.toFixed(3),
    Math.exp(-1).toFixed(3),
    percent(thick(0)),
    percent(thick(0.85)),
  ]);
});

// The sky lesson's pictures, measured against the optics of water drops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadOptics } from '../../dist/optics.js';
import { differing, exported, useBrowser } from './harness.mjs';
import { greatest, linear, luminance, near } from './reader.mjs';

const rig = useBrowser();
const [RED, GREEN, BLUE] = [0, 1, 2];

// Descartes' angles, in degrees, for water's index near the screen's red (610 nm) and blue (450 nm).
function descartes(index, reflections) {
  const incidence = Math.acos(Math.sqrt((index ** 2 - 1) / (reflections * (reflections + 2))));
  const refraction = Math.asin(Math.sin(incidence) / index);
  const turn = 2 * (incidence - refraction) + reflections * (Math.PI - 2 * refraction);
  return Math.abs(180 - (turn * 180) / Math.PI);
}
const INDEX = { [RED]: 1.3327, [BLUE]: 1.3396 };

const open = (t, step, values = '') =>
  rig.open(t, `<fogbow-figure lesson="sky" step="${step}" values="${values}" style="width: 240px">`);
const set = (page, values) =>
  page.evaluate(async (values) => {
    for (const [name, value] of Object.entries(values)) figure.set(name, value);
    await figure.settled();
  }, values);

/** Linear colours of the `bow` step from the centre outwards. `profile(a, b)` gives those between two angles. */
async function profileOf(page) {
  const picture = await exported(page, 1001, 1001);
  const samples = Array.from({ length: 500 }, (_, i) => ({
    angle: (i * 120) / 1001,
    rgb: picture.at(500 + i, 500).map(linear),
  }));
  return (from, to) => samples.filter(({ angle }) => angle >= from && angle <= to);
}
const brightness = ({ rgb }) => luminance(rgb);
const peakOf = (samples, channel) => greatest(samples, ({ rgb }) => rgb[channel]).angle;

test("large drops put the bows at Descartes' angles, red facing red across a dark band", async (t) => {
  const page = await open(t, 'bow', 'radius=800');
  const profile = await profileOf(page);
  // Diffraction moves each peak a few tenths of a degree to the lit side of the geometric limit.
  for (const channel of [RED, BLUE]) {
    near(peakOf(profile(35, 46), channel), descartes(INDEX[channel], 1) - 0.25, 0.35, 'primary');
    near(peakOf(profile(47, 58), channel), descartes(INDEX[channel], 2) + 0.4, 0.5, 'secondary');
  }
  assert.ok(peakOf(profile(35, 46), RED) > peakOf(profile(35, 46), GREEN));
  assert.ok(peakOf(profile(35, 46), GREEN) > peakOf(profile(35, 46), BLUE));
  const band = brightness(greatest(profile(44, 49), brightness));
  assert.ok(profile(30, 39).every((sample) => brightness(sample) > 5 * band));
  assert.ok(profile(54, 57).every((sample) => brightness(sample) > 1.5 * band));
  assert.deepEqual(page.errors, []);
});

test('the bow step is round, unclipped and black beyond 60° in any shape of picture', async (t) => {
  const page = await open(t, 'bow');
  for (const [width, height] of [
    [841, 361],
    [361, 501],
  ]) {
    const picture = await exported(page, width, height);
    const [x, y] = [(width - 1) / 2, (height - 1) / 2];
    const radii = Array.from({ length: 170 }, (_, i) => i + 10);
    for (const [dx, dy] of [
      [1, 0],
      [0, -1],
    ]) {
      const radius = greatest(radii, (r) => picture.at(x + dx * r, y + dy * r)[RED]);
      near((radius * 120) / 361, 41.5, 0.7, 'the red peak');
    }
    assert.deepEqual(picture.at(x + 135, y + 135), [0, 0, 0]);
    assert.ok(picture.data.every((byte, i) => i % 4 === 3 || byte < 255));
  }
});

test("a filter splits the bow by Malus's law, into the two parts that the optics compute", async (t) => {
  const page = await open(t, 'bow', 'radius=500');
  const optics = await loadOptics();
  const [along, across] = ['perpendicular', 'parallel'].map(
    (polarization) => 8 * optics.bowColors({ radiusUm: 500, spread: 0.1, polarization }, [39])[1],
  );
  // 156 pixels from the centre is 39°: to the right, up, and up to the right.
  const seen = async (values) => {
    await set(page, values);
    const picture = await exported(page, 481, 481);
    return [
      [156, 0],
      [0, 156],
      [110, 110],
    ].map(([x, y]) => luminance(picture.at(240 + x, 240 + y).map(linear)));
  };
  const half = (along + across) / 2;
  for (const [values, expected] of [
    [{ filter: false }, [2 * half, 2 * half, 2 * half]],
    [{ filter: true, filterAngle: 0 }, [across, along, half]],
    [{ filterAngle: 90 }, [along, across, half]],
    [{ filterAngle: 45 }, [half, half, across]],
  ]) {
    for (const [i, light] of (await seen(values)).entries())
      near(light / expected[i], 1, 0.05, `${JSON.stringify(values)} at place ${i}`);
  }
});

test('a spread of sizes washes out the supernumeraries', async (t) => {
  const page = await open(t, 'bow', 'radius=150&spread=0.02');
  // Without fringes the sky brightens steadily towards the bow, so every fall on the way is a fringe.
  const fringes = async () => {
    const levels = (await profileOf(page))(34, 40.3).map(brightness);
    return levels.slice(1).reduce((sum, level, i) => sum + Math.max(Math.log(levels[i] / level), 0), 0);
  };
  const uniform = await fringes();
  await set(page, { spread: 0.4 });
  const mixed = await fringes();
  assert.ok(uniform > 0.8 && mixed < uniform / 8, `${uniform} against ${mixed}`);
});

test('fog makes a broad white bow, and a glory that grows as the drops shrink', async (t) => {
  const page = await open(t, 'bow', 'radius=10');
  const profile = await profileOf(page);
  const peak = greatest(profile(30, 50), brightness);
  near(peak.angle, 38, 1, 'the fogbow');
  assert.ok(Math.min(...peak.rgb) > 0.8 * Math.max(...peak.rgb), `not white: ${peak.rgb}`);
  const bright = profile(33, 50).filter((sample) => brightness(sample) > brightness(peak) / 2);
  assert.ok(bright.at(-1).angle - bright[0].angle > 6);

  // The first red ring lies about 24° over the radius in µm from the centre (Laven, Appl. Opt. 44, 5675, 2005).
  const redness = ({ rgb }) => rgb[RED] / luminance(rgb);
  near(greatest(profile(1.5, 3.2), redness).angle, 2.4, 0.4, 'the ring at 10 µm');
  await set(page, { radius: 5 });
  near(greatest((await profileOf(page))(3, 6.4), redness).angle, 4.8, 0.8, 'the ring at 5 µm');
});

test('the bow sinks degree for degree as the sun rises', async (t) => {
  const page = await open(t, 'supernumeraries', 'radius=500&spread=0.1&yaw=0&fov=20');
  const redAboveCenterDeg = async (sunElevation, pitch) => {
    await set(page, { sunElevation, pitch });
    const picture = await exported(page, 200, 200);
    const rows = Array.from({ length: 200 }, (_, y) => y);
    const row = greatest(rows, (y) => picture.at(100, y)[RED] - picture.at(100, y)[GREEN]);
    return (row + 0.5 - 100) / 10;
  };
  for (const [sunElevation, pitch] of [
    [5, 30],
    [12, 30],
    [25, 20],
  ]) {
    const elevation = pitch + (await redAboveCenterDeg(sunElevation, pitch));
    near(elevation + sunElevation, descartes(INDEX[RED], 1), 0.4, `sun at ${sunElevation}°`);
  }
});

test('the bow fades against the near shore, where few drops lie in front', async (t) => {
  const page = await open(
    t,
    'supernumeraries',
    'radius=200&spread=0.1&sunElevation=0&yaw=-38&pitch=0&fov=60&exposure=-2',
  );
  const before = await exported(page, 240, 240);
  // Both sizes are rain, so only the bow differs between the two pictures.
  await set(page, { radius: 600 });
  const after = await exported(page, 240, 240);
  const bowIn = (y) =>
    Math.max(
      ...Array.from({ length: 240 }, (_, x) =>
        Math.abs(linear(after.at(x, y)[RED]) - linear(before.at(x, y)[RED])),
      ),
    );
  const [shore, sky] = [bowIn(120), bowIn(215)];
  assert.ok(shore > 0 && shore < 0.5 * sky, `${shore} against ${sky}`);
});

test('one slider takes the showpiece from a coloured bow to a white one', async (t) => {
  const page = await open(t, 'rainbow');
  const skyColumn = async () => {
    const picture = await exported(page, 480, 270);
    return Array.from({ length: 130 }, (_, i) => picture.at(240, 140 + i));
  };
  const warmth = ([r, , b]) => r - b;
  assert.ok(warmth(greatest(await skyColumn(), warmth)) > 80);
  await set(page, { radius: 10 });
  const fog = await skyColumn();
  const white = greatest(fog, luminance);
  assert.ok(warmth(greatest(fog, warmth)) < 15);
  assert.ok(Math.min(...white) > 190 && luminance(white) > 1.5 * luminance(fog.at(-1)), `${white}`);
});

for (const [lesson, steps] of [
  ['sky', ['rainbow', 'glory', 'bow']], // the others have these steps' code, but for the chart's
  ['drop', ['ray', 'fan', 'colors', 'secondary']],
  ['screenfog', ['depth', 'position', 'glass']],
  ['shafts', ['jitter', 'half', 'morning']],
  ['cloud', ['walk', 'cloud']],
]) {
  test(`every control of ${lesson} visibly changes the picture`, async (t) => {
    const values = lesson === 'sky' ? 'radius=4&filter=true' : ''; // small drops are quick to compute
    const page = await rig.open(
      t,
      `<fogbow-figure paused lesson="${lesson}" values="${values}" style="width: 96px">`,
    );
    for (const step of steps) {
      const params = await page.evaluate(async (step) => {
        await Object.assign(figure, { step }).settled();
        return figure.params;
      }, step);
      const before = await exported(page, 160, 90);
      for (const { name, value, min, max } of params) {
        const change = name === 'radius' ? value : (max - min) / 3;
        const moved = value + change <= max ? value + change : value - change;
        await set(page, { [name]: typeof value === 'boolean' ? !value : moved });
        assert.ok(differing(before, await exported(page, 160, 90), 6) > 0.002, `${step} ${name}`);
        await page.evaluate(() => figure.reset());
      }
    }
    assert.deepEqual(page.errors, []);
  });
}

// The drop lesson's rays and labels, measured against Snell's law, Fresnel's equations and Descartes' angles.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exported, useBrowser } from './harness.mjs';
import { mean, near } from './reader.mjs';

const rig = useBrowser();

// Water at 20 °C (Daimon and Masumura, Appl. Opt. 46, 3811, 2007), by wavelength in nm.
const INDEX = { 400: 1.343557, 550: 1.334683, 700: 1.330518 };
const SIZE = { width: 1280, height: 720 };

const degrees = (radians) => (radians * 180) / Math.PI;
const exitAngle = (height, index) => degrees(4 * Math.asin(height / index) - 2 * Math.asin(height));

const open = (t, step, values = '') =>
  rig.open(t, `<fogbow-figure lesson="drop" step="${step}" values="${values}">`);

async function assertLabels(page, expected) {
  const texts = await page.locator('.label').allTextContents();
  assert.equal(texts.length, expected.length);
  for (const [i, text] of texts.entries()) near(Number(/[\d.]+/.exec(text)), expected[i], 0.07, text);
}

/** The x of each pixel of row `y`, left of the middle, whose colour passes `matches`. */
const matching = (picture, y, matches) =>
  Array.from({ length: picture.width / 2 }, (_, x) => x).filter((x) => matches(picture.at(x, y)));

/** Degrees from the horizontal of the line through `xAt(y)` in two rows near the bottom. */
const slant = (xAt) => degrees(Math.atan2(90, xAt(90) - xAt(0)));

for (const [impact, wavelength] of [
  [0.7, 550],
  [0.95, 700],
]) {
  test(`a ray of ${wavelength} nm at height ${impact} obeys Snell and Fresnel`, async (t) => {
    const page = await open(t, 'ray', `impact=${impact}&wavelength=${wavelength}`);
    const [i, r] = [Math.asin(impact), Math.asin(impact / INDEX[wavelength])];
    const angle = exitAngle(impact, INDEX[wavelength]);
    const reflectances = [Math.sin, Math.tan].map((f) => (f(i - r) / f(i + r)) ** 2);
    const percent = 100 * mean(reflectances.map((each) => each * (1 - each) ** 2));
    await assertLabels(page, [degrees(i), degrees(r), angle, percent]);

    const picture = await exported(page, SIZE.width, SIZE.height);
    const drawn = slant((y) => mean(matching(picture, y, ([red, green]) => red + green > 160)));
    near(drawn, angle, 0.3, 'the drawn ray');
    assert.deepEqual(page.errors, []);
  });
}

test("no ray of the fan leaves beyond Descartes' angle, and they crowd towards it", async (t) => {
  const page = await open(t, 'fan', 'wavelength=550&count=40');
  await assertLabels(page, [41.834]);
  const picture = await exported(page, SIZE.width, SIZE.height);
  const lit = (y) => matching(picture, y, ([, green]) => green > 110);
  near(
    slant((y) => lit(y).at(-1)),
    41.834,
    0.6,
    "the fan's edge",
  );
  const lightWithin = (from, to) =>
    mean(Array.from({ length: to - from }, (_, i) => picture.at(lit(0).at(-1) - from - i, 0)[1] ** 2.2));
  assert.ok(lightWithin(0, 60) > 2 * lightWithin(200, 320));
});

const isRed = ([r, g, b]) => r > 150 && g < 110 && b < 110;
const isBlue = ([r, g, b]) => b > 150 && g < 110 && r < 110;

test('red leaves at a wider angle than violet', async (t) => {
  const page = await open(t, 'colors');
  await assertLabels(page, [42.441, 40.567]);
  const picture = await exported(page, SIZE.width, SIZE.height);
  assert.ok(mean(matching(picture, 0, isRed)) > mean(matching(picture, 0, isBlue)));
});

test('a second reflection reverses the colours', async (t) => {
  const page = await open(t, 'secondary');
  await assertLabels(page, [42.441, 50.238]);
  const picture = await exported(page, SIZE.width, SIZE.height);
  const [red, blue] = [isRed, isBlue].map((color) => matching(picture, 0, color));
  // Both beams cross the bottom row, the secondary on the left. Red is outermost in both.
  assert.ok(red[0] < blue[0] && red.at(-1) > blue.at(-1));
});

// fogbow/optics as it ships: against reference data, against its own definition, and with bad arguments.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { loadOptics } from '../../dist/optics.js';

const optics = await loadOptics();

function readCsv(name) {
  const lines = readFileSync(new URL(`../data/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.slice(1).map((line) => line.split(',').map(Number));
}

const PARTS = ['perpendicular', 'parallel'];

const range = (count, value) => Array.from({ length: count }, (_, i) => value(i));
const rms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const radians = (degrees) => (degrees * Math.PI) / 180;

/** At each angle, the largest channel difference over the largest channel. */
const colorErrors = (found, expected) =>
  expected.map((xyz, i) => Math.max(...xyz.map((c, k) => Math.abs(found[3 * i + k] - c))) / Math.max(...xyz));

test('phase agrees with miepython', () => {
  const rows = readCsv('phase.csv');
  assert.equal(rows.length, 12 * 241);
  const angles = rows.slice(0, 241).map((row) => row[3]);
  const spheres = range(12, (i) => rows[241 * i]).map(([radiusUm, wavelengthNm, index]) => ({
    radiusUm,
    wavelengthNm,
    index,
  }));
  const found = optics.phase(spheres, angles).flatMap((phase) => [...phase]);
  for (const [i, row] of rows.entries())
    assert.ok(Math.abs(found[i] / row[4] - 1) < 1e-6, `${row}: ${found[i]}`);
});

test('so do its two polarisations, by either method, and they add up to the whole', () => {
  const rows = readCsv('polarized_phase.csv');
  assert.equal(rows.length, 4 * 91);
  for (const drop of range(4, (i) => rows.slice(91 * i, 91 * (i + 1)))) {
    const [radiusUm, wavelengthNm, index] = drop[0];
    const spheres = [...PARTS, undefined].map((polarization) => ({
      radiusUm,
      wavelengthNm,
      index,
      polarization,
    }));
    for (const some of [drop, drop.slice(60, 80)]) {
      const [perpendicular, parallel, whole] = optics.phase(
        spheres,
        some.map((row) => row[3]),
      );
      for (const [i, row] of some.entries()) {
        const ratios = [perpendicular[i] / row[4], parallel[i] / row[5], whole[i] / (row[4] + row[5])];
        assert.ok(
          ratios.every((ratio) => Math.abs(ratio - 1) < 1e-5),
          `${row}: ${ratios}`,
        );
      }
    }
  }
});

test("the polarisations of bowColors agree with miepython's, and add up to the whole", () => {
  const rows = readCsv('polarized_bow.csv');
  for (const radiusUm of [10, 500]) {
    const some = rows.filter((row) => row[0] === radiusUm);
    const angles = some.map((row) => row[1]);
    const [perpendicular, parallel, whole] = [...PARTS, undefined].map((polarization) =>
      optics.bowColors({ radiusUm, spread: 0.1, polarization }, angles),
    );
    for (const [i, found] of [perpendicular, parallel].entries()) {
      const errors = colorErrors(
        found,
        some.map((row) => row.slice(2 + 3 * i, 5 + 3 * i)),
      );
      assert.ok(errors.length > 5 && rms(errors) < 0.02, `${radiusUm} µm, ${PARTS[i]}: ${errors}`);
    }
    assert.ok(whole.every((value, i) => Math.abs((perpendicular[i] + parallel[i]) / value - 1) < 1e-3));
  }
});

test('the index defaults to that of water, and the absorption to none', () => {
  const [water, given] = optics.phase(
    [
      { radiusUm: 1, wavelengthNm: 400 },
      { radiusUm: 1, wavelengthNm: 400, index: 1.343557 },
    ],
    [140],
  );
  assert.ok(Math.abs(water[0] / given[0] - 1) < 1e-4);
  const { qext, qsca } = optics.efficiencies({ sizeParameter: 5 });
  assert.ok(Math.abs(qext / optics.efficiencies({ sizeParameter: 5, index: 1.334683 }).qext - 1) < 1e-5);
  assert.ok(Math.abs(qext - qsca) < 1e-12);
});

test("efficiencies agree with Wiscombe's case 15 (NCAR/TN-140+STR)", () => {
  const { qext, qsca, g } = optics.efficiencies({ sizeParameter: 100, index: 1.5, absorption: 1 });
  assert.ok(Math.max(...[qext - 2.097502, qsca - 1.283697, g - 0.850252].map(Math.abs)) < 1e-6);
});

for (const radiusUm of [10, 200]) {
  test(`bowColors agrees with the reference at ${radiusUm} µm`, () => {
    const rows = readCsv('bow_xyz.csv').filter((row) => row[0] === radiusUm);
    const found = optics.bowColors(
      { radiusUm, spread: 0.1 },
      rows.map((row) => row[1]),
    );
    const errors = colorErrors(
      found,
      rows.map((row) => row.slice(2, 5)),
    );
    assert.ok(rms(errors.slice(50)) < 0.01, `bows: ${rms(errors.slice(50))}`);
    assert.ok(rms(errors.slice(0, 50)) < 0.03, `glory: ${rms(errors.slice(0, 50))}`);
  });
}

/** Scattering angles across the sun's disc, each with the length of its circle that lies inside the disc. */
function sunArcs(fromAntisolarDeg, count) {
  const [centre, sun] = [radians(180 - fromAntisolarDeg), radians(0.2665)];
  const [from, to] = [Math.max(centre - sun, 0), Math.min(centre + sun, Math.PI)];
  return range(count, (i) => {
    const angle = from + ((to - from) * (i + 0.5)) / count;
    const cosine =
      (Math.cos(sun) - Math.cos(angle) * Math.cos(centre)) / (Math.sin(angle) * Math.sin(centre));
    return { degrees: (angle * 180) / Math.PI, length: Math.sin(angle) * Math.acos(Math.max(cosine, -1)) };
  });
}

/** The definition in docs/optics.md, summed plainly from `phase`, with its own samples and spherical geometry. */
function colorsByDefinition({ radiusUm, spread }, angles, samples) {
  const observer = readCsv('cie1931_2deg_5nm.csv');
  const discs = angles.map((angle) => sunArcs(angle, 150));
  const degrees = discs.flat().map((arc) => arc.degrees);
  const sums = angles.map(() => [0, 0, 0]);
  let scattered = 0;
  for (let i = 0; i < samples; i++) {
    const band = (80 * (i + 0.5)) / samples;
    const [below, above] = observer.slice(Math.floor(band));
    const [wavelengthNm, ...color] = below.map((value, k) => value + (band % 1) * (above[k] - value));
    const z = 8 * ((i * Math.SQRT2) % 1) - 4;
    const index = 1.3242 + 3120 / wavelengthNm ** 2; // near enough to water's for Qsca
    const drop = { radiusUm: radiusUm * Math.exp(spread * z), wavelengthNm };
    const { qsca } = optics.efficiencies({
      sizeParameter: (2000 * Math.PI * drop.radiusUm) / wavelengthNm,
      index,
    });
    const weight = (spread > 0 ? Math.exp((-z * z) / 2) : 1) * drop.radiusUm ** 2 * qsca;
    scattered += weight * color[1];
    const [phase] = optics.phase([drop], degrees);
    for (const [at, disc] of discs.entries()) {
      const light = disc.reduce((sum, arc, j) => sum + arc.length * phase[at * disc.length + j], 0);
      const mean = light / disc.reduce((sum, arc) => sum + arc.length, 0);
      for (let k = 0; k < 3; k++) sums[at][k] += weight * color[k] * mean;
    }
  }
  return sums.map((xyz) => xyz.map((value) => value / scattered));
}

for (const [radiusUm, spread, samples] of [
  [3, 0, 1000],
  [4, 0.5, 8000],
  [45, 0.25, 3000],
  [1000, 0, 400],
]) {
  test(`bowColors follows its definition at ${radiusUm} µm and a spread of ${spread}, from 0° to 180°`, () => {
    const angles = [0, 0.2, 3, 20, 38, 41, 42, 46, 52, 90, 140, 175, 179.6, 179.74, 179.9, 180];
    const expected = colorsByDefinition({ radiusUm, spread }, angles, samples);
    const errors = colorErrors(optics.bowColors({ radiusUm, spread }, angles), expected);
    assert.ok(rms(errors.slice(3)) < 0.02 && rms(errors.slice(0, 3)) < 0.05, `${errors}`);
  });
}

test("results are the caller's own, and lists may be typed or empty", () => {
  const drop = { radiusUm: 5, wavelengthNm: 500 };
  const [first, second] = optics.phase([drop, drop], Float32Array.of(10, 170));
  assert.equal(first.buffer.byteLength, 16);
  second.fill(0);
  optics.phase(
    [{ radiusUm: 3900, wavelengthNm: 500 }],
    range(100, (i) => i),
  ); // grows the memory
  assert.deepEqual(first, optics.phase([drop], [10, 170])[0]);
  assert.deepEqual(optics.phase([], [10]), []);
  assert.deepEqual(optics.phase([drop], []), [new Float64Array()]);
  assert.deepEqual(optics.bowColors({ radiusUm: 10, spread: 0 }, []), new Float64Array());
});

test('a bad argument throws a RangeError that names it, and the module stays usable', () => {
  const drop = { radiusUm: 5, wavelengthNm: 500 };
  const before = optics.phase([drop], [30]);
  const refuses = (call, name) =>
    assert.throws(call, (error) => error instanceof RangeError && error.message.includes(name), `${call}`);

  for (const bad of [Number.NaN, Infinity, -1, 1e9, '5', null, 5n, {}, [5], Symbol()]) {
    refuses(() => optics.phase([drop, { ...drop, radiusUm: bad }], [0]), 'spheres[1].radiusUm');
    refuses(() => optics.phase([{ ...drop, wavelengthNm: bad }], [0]), 'wavelengthNm');
    refuses(() => optics.phase([{ ...drop, index: bad }], [0]), 'index');
    refuses(() => optics.phase([drop, { ...drop, polarization: bad }], [0]), 'spheres[1].polarization');
    refuses(() => optics.bowColors({ radiusUm: 10, spread: 0, polarization: bad }, [0]), 'polarization');
    refuses(() => optics.phase([drop], [0, bad]), 'anglesDeg[1]');
    refuses(() => optics.efficiencies({ sizeParameter: bad }), 'sizeParameter');
    refuses(() => optics.efficiencies({ sizeParameter: 1, index: bad }), 'index');
    refuses(() => optics.efficiencies({ sizeParameter: 1, absorption: bad }), 'absorption');
    refuses(() => optics.bowColors({ radiusUm: bad, spread: 0 }, [0]), 'radiusUm');
    refuses(() => optics.bowColors({ radiusUm: 10, spread: bad }, [0]), 'spread');
    refuses(() => optics.bowColors({ radiusUm: 10, spread: 0 }, [bad]), 'anglesDeg[0]');
  }
  for (const notList of [
    undefined,
    null,
    42,
    '42',
    drop,
    { length: 1 },
    new DataView(new ArrayBuffer(8)),
    new Array(4e9),
  ]) {
    refuses(() => optics.phase(notList, [0]), 'spheres');
    refuses(() => optics.phase([drop], notList), 'anglesDeg');
    refuses(() => optics.bowColors({ radiusUm: 10, spread: 0 }, notList), 'anglesDeg');
  }
  refuses(() => optics.phase([null], [0]), 'spheres[0]');
  refuses(() => optics.phase([{ ...drop, radiusUm: 0 }], [0]), 'radiusUm');
  refuses(() => optics.phase([{ ...drop, index: 1 }], [0]), 'index');
  refuses(() => optics.phase(new Array(1e5).fill(drop), new Float64Array(1e6)), 'spheres times anglesDeg');
  refuses(() => optics.efficiencies({ sizeParameter: 50001 }), 'sizeParameter');
  refuses(() => optics.efficiencies(), 'sizeParameter');
  refuses(() => optics.bowColors(null, [0]), 'radiusUm');
  assert.deepEqual(optics.phase([drop], [30]), before);
});

test('1 mm drops take less than 64 MB, and repeating the work takes no more', async (t) => {
  const instantiate = t.mock.method(WebAssembly, 'instantiate');
  const fresh = await loadOptics();
  const { instance } = await instantiate.mock.calls[0].result;
  const memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
  const spheres = range(32, (i) => ({ radiusUm: 1000, wavelengthNm: 380 + 12 * i }));
  const angles = range(1024, (i) => i / 6);

  fresh.phase(spheres, angles);
  const bytes = memory.buffer.byteLength;
  for (let i = 0; i < 10; i++) fresh.phase(spheres, angles);
  assert.ok(memory.buffer.byteLength <= 1.25 * bytes);
  fresh.bowColors({ radiusUm: 1000, spread: 0.5 }, angles);
  assert.ok(memory.buffer.byteLength < 64e6, `${memory.buffer.byteLength} bytes`);
});

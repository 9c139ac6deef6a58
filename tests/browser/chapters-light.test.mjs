// What the last four chapters say that their figures show, and what their exercises do, in the order of the text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  gap,
  greatest,
  lightIn,
  luminance,
  mean,
  near,
  peakOf,
  pixelsIn,
  range,
  rising,
  useChapters,
  valueAt,
} from './reader.mjs';

const openChapter = useChapters();

const warmthIn = (picture, box) => mean(pixelsIn(picture, box).map(([r, , b]) => r - b));

/** The mean difference between neighbours along a row, in levels. */
function grainIn({ at, ...picture }, box) {
  return gap(
    { at, ...picture },
    { ...picture, at: (x, y) => at(Math.min(x + 1, picture.width - 1), y) },
    box,
  );
}

test('from rainbow to fogbow', async (t) => {
  const reader = await openChapter(t, 'sky');
  // In the middle column, the lens puts an elevation e at tan(e / 2) above a horizon that is 0.27 of the way up.
  const rowOf = (elevation) =>
    0.27 * 180 + (Math.tan((elevation * Math.PI) / 360) * 240) / (2 * Math.tan(Math.PI / 8));
  const redness = (picture, y) => picture.at(160, y)[0] - picture.at(160, y)[2];
  const redAt = (picture, elevation) =>
    Math.max(...range(5, (i) => redness(picture, rowOf(elevation) + i - 2)));
  const bowAt = async (elevation) => redAt(await reader.picture(320), elevation);

  await (await reader.figure('medium')).follow('sunset');
  rising('a half circle', 80, await bowAt(42 - 1));
  await reader.follow('at 35°');
  rising('a low cap', 80, await bowAt(42 - 35));
  await reader.follow('above 42°');
  const set = await reader.picture(320);
  rising('it has set', Math.max(...range(130, (i) => redness(set, 50 + i))), 80);

  await reader.figure('mie');
  const peaks = async (words) => {
    await reader.follow(words);
    const curves = await reader.plot();
    const [[red], [, top], [blue]] = curves.map(peakOf);
    const high = curves[1].filter(([, y]) => y > 0.8 * top);
    return { apart: red - blue, width: high.at(-1)[0] - high[0][0] };
  };
  const [rain, mist, fog] = [
    await peaks('large drops'),
    await peaks('shrink'),
    await peaks('Sooner or later'),
  ];
  for (const { apart } of [rain, mist]) near(apart, 1, 0.25, 'from red to blue');
  rising('the gap narrows in fog', fog.apart, mist.apart);
  rising('the peaks widen past the gap', rain.width, rain.apart, mist.width, fog.width);
  near(Math.log(fog.width / mist.width) / Math.log(10 / 60), -2 / 3, 0.1, 'the power of x');

  await reader.figure('polarization');
  const view = async (words) => (await reader.follow(words)).picture(320);
  const glasses = await view('pass the upright vibration');
  const tilted = await view('Tilt your head');
  const lying = await view('Lie on your side');
  const bare = await view('with no filter');
  const TOP = [0.48, rowOf(29.8) / 180, 0.52, rowOf(31) / 180];
  rising('the top of the bow', lightIn(glasses, TOP), 0.4 * lightIn(lying, TOP));
  near(lightIn(lying, TOP) / lightIn(bare, TOP), 1, 0.15, 'the bow loses hardly any');
  const CLOUDS = [0, 0.9, 0.15, 1];
  rising('the clouds lose half', lightIn(lying, CLOUDS), 0.6 * lightIn(bare, CLOUDS));
  const [LEFT, RIGHT] = [
    [0.2, 0.45, 0.4, 0.7],
    [0.6, 0.45, 0.8, 0.7],
  ];
  const kept = (box) => lightIn(tilted, box) / lightIn(bare, box);
  rising('the gap slides to the right', 1.5 * kept(RIGHT), kept(LEFT));

  await reader.figure('try');
  await reader.type(/vec3 phaseAt\(.*{/g, '$& return `vec3(0.008)`;');
  rising('the bow is gone', await bowAt(42 - 11), 20);
  await reader.undo();
  const colorsBelow = async (box) =>
    Math.max(...pixelsIn(await reader.picture(320), box).map(([r, , b]) => r - b));
  await reader.type(/vec3 throughDrops\(.*?{/g, '$& return `glow`;');
  rising('the bow goes on below the horizon', 80, await colorsBelow([0, 0, 0.3, 0.1]));
  await reader.undo();
  const LAKE_AT_42 = [0.16, 0.05, 0.26, 0.15];
  const reflected = await colorsBelow(LAKE_AT_42);
  await reader.type(/vec3 phaseAt\(.*{/g, '$& `angle = min(2.0 * angle, 120.0);`');
  rising('a bow at 21°', 80, await bowAt(21 - 11));
  rising('none at 42° in the lake', await colorsBelow(LAKE_AT_42), reflected / 2);
  await reader.set({ sunElevation: 23 });
  const low = await reader.picture(320);
  rising('it sets at 21°', Math.max(...range(130, (i) => redness(low, 50 + i))), 80);
});

test('fog as a pass', async (t) => {
  const reader = await openChapter(t, 'screenfog');
  const greyIn = (picture, box) => mean(pixelsIn(picture, box).map(([grey]) => grey / 255));
  const FEET = [0, 0, 1, 0.05];

  const depths = await (await reader.figure('depth')).picture();
  const [curve] = await reader.plot();
  near(valueAt(curve, 1), 0.5, 0.03);
  near(valueAt(curve, 5), 0.9, 0.01);
  const pushed = await (await reader.follow('Push the near plane out')).picture();
  const pulled = await (await reader.follow('Pull it in')).picture();
  rising('the greys', greyIn(pushed), 0.9, greyIn(depths), 0.99, greyIn(pulled));
  // The eye is 4 / zoom metres from the origin, 1.3 m above the ground, and sees 42° from top to bottom.
  const [pitch, up] = [(4 * Math.PI) / 180, -0.95 * Math.tan((21 * Math.PI) / 180)];
  const ahead = (1.3 + (4 / 0.55) * Math.sin(pitch)) / (Math.sin(pitch) - up * Math.cos(pitch));
  near(
    50 * greyIn(await (await reader.follow('get metres back')).picture(), FEET),
    ahead,
    0.25,
    'metres ahead',
  );

  const shallow = await (await reader.figure('position')).picture();
  const flooded = await (await reader.follow('Raise it')).picture();
  assert.equal(gap(shallow, flooded, [0, 0.6, 1, 1]), 0);
  rising('blue', warmthIn(flooded, FEET) + 50, warmthIn(shallow, FEET));
  rising('the flood climbs', 3, gap(shallow, flooded, [0.3, 0.35, 0.7, 0.45]));

  const clear = await (await reader.figure('fog'))
    .set({ density: 0.01, height: 0.2 })
    .then(() => reader.picture());
  const lying = await (await reader.follow('lie on the ground')).picture();
  const filling = await (await reader.follow('fill the wood')).picture();
  const TREETOPS = [0, 0.7, 1, 1];
  rising('the ground', 20, gap(clear, lying, FEET));
  rising('the treetops', gap(clear, lying, TREETOPS), 10, 50, gap(clear, filling, TREETOPS));

  await reader.figure('glass');
  const buried = await (await reader.follow("If it doesn't")).picture();
  const magic = await (await reader.follow('If it does')).picture();
  const right = await (await reader.follow('only then draw the glass')).picture();
  const PANE = [0.25, 0.5, 0.45, 0.7];
  const green = (picture) => mean(pixelsIn(picture, PANE).map(([r, g]) => g - r));
  rising('the tint of the glass', green(buried) + 5, green(right));
  rising('the magic window shows more', 1.5 * grainIn(right, PANE), grainIn(magic, PANE));

  const misty = await (await reader.figure('try')).picture();
  await reader.type('aheadOf(depth)', '`FAR * depth`');
  rising('the path is lost', grainIn(await reader.picture(), FEET), 0.2 * grainIn(misty, FEET));
  await reader.undo();
  const WRITE = /(fogged\(surface, position\);\n#endif\n)(.*?)( {2}fragColor)/gs;
  await reader.type(WRITE, '$1$2`color *= step(fwidth(ahead), 0.1 * ahead);`\n$3');
  const inked = await reader.picture();
  rising('ink on outlines only', gap(misty, inked, FEET), 0.1, 5, gap(misty, inked, [0, 0.5, 1, 1]));
  await reader.type(WRITE, '$1$2`color += exp(-4.0 * abs(distance(position, cameraPosition) - 10.0));`\n$3');
  const scanned = await reader.picture();
  const row = greatest(
    range(45, (y) => y),
    (y) => luminance(scanned.at(50, y)) - luminance(inked.at(50, y)),
  );
  const below = 4 + (Math.atan((1 - (row + 0.5) / 45) * Math.tan((21 * Math.PI) / 180)) * 180) / Math.PI;
  near((1.3 + (4 / 0.55) * Math.sin(pitch)) / Math.sin((below * Math.PI) / 180), 10, 0.8, 'the band');
});

test('light in the fog', async (t) => {
  const reader = await openChapter(t, 'shafts');
  const [BY_SUN, AWAY, AIR] = [
    [0.58, 0.6, 0.72, 0.85],
    [0, 0.3, 0.1, 0.5],
    [0.2, 0.27, 0.8, 0.45],
  ];

  await reader.figure('march');
  const marchAt = (u, v) =>
    reader.page.evaluate(
      async ([u, v]) => {
        const { events } = await figure.trace(u, v);
        return ['transmittance', 'V'].map((name) =>
          events.filter((each) => each.name === name).map(({ value }) => value),
        );
      },
      [u, v],
    );
  const [[between, [V]], [trunk]] = [await marchAt(0.03, 0.28), await marchAt(0.12, 0.3)];
  rising('the transmittance, backwards', ...between.toReversed());
  near(between.at(-1), V, 1e-3, 'where the march ends');
  rising('between the trees, and on a near trunk', between.at(-1), 0.3, 0.75, trunk.at(-1));
  assert.equal((await reader.plot())[0].length, between.length);

  await (await reader.figure('phase')).follow('At 0');
  const even = await reader.picture();
  for (const angle of [0, 90, 180]) near(valueAt((await reader.plot())[0], angle), 1 / (4 * Math.PI), 1e-3);
  const forward = await (await reader.follow('At 0.6')).picture();
  near(valueAt((await reader.plot())[0], 0), 1.6 / 0.4 ** 2 / 4 / Math.PI, 0.005, 'straight on');
  rising('towards the sun', 2 * lightIn(even, BY_SUN), lightIn(forward, BY_SUN));
  rising(
    'the rest loses',
    lightIn(await (await reader.follow('0.86')).picture(), AWAY),
    lightIn(forward, AWAY),
  );

  const leafy = await (await reader.figure('shadow')).picture();
  const stripped = await (await reader.follow('Strip the trees')).picture();
  const closed = await (await reader.follow('Close the canopy')).picture();
  rising('lit fog', ...[closed, leafy, stripped].map((picture) => lightIn(picture, [0.3, 0.27, 0.8, 0.45])));

  await reader.figure('jitter');
  const banded = await reader.picture(320);
  const jittered = await (await reader.follow('Start each at a different place')).picture(320);
  const truth = await (await reader.set({ steps: 54, jitter: false })).picture(320);
  const blockError = (picture) =>
    mean(
      range(400, (i) => {
        const [u, v] = [(66 + 6 * (i % 30)) / 320, (50 + 6 * Math.floor(i / 30)) / 180];
        const block = [u, v, u + 5.9 / 320, v + 5.9 / 180];
        return Math.abs(lightIn(picture, block) - lightIn(truth, block));
      }),
    );
  rising('no pixel is more accurate', 0.8 * gap(banded, truth, AIR), gap(jittered, truth, AIR));
  rising('but blocks are', blockError(jittered), 0.7 * blockError(banded));

  const full = await (await (await reader.figure('half')).set({ size: 1 })).picture(320);
  const errors = [];
  for (const words of ['at a quarter', 'listens only to rays of about its own', 'At a half'])
    errors.unshift(gap(full, await (await reader.follow(words)).picture(320)));
  rising('the error', ...errors);

  await reader.figure('corona');
  const darkRings = async () =>
    (await reader.plot()).map(
      (curve) => curve.find(([x, y], i) => x > 1 && y < (curve[i + 3]?.[1] ?? y) - 0.003)?.[0],
    );
  const [red, green, blue] = await darkRings();
  near(green, 4.8, 0.5, 'the first dark ring');
  rising('red is outermost', blue, green, red);
  await reader.follow('Double the radius');
  near((await darkRings())[1], green / 2, 0.3);
  await reader.follow('Mix the sizes');
  assert.deepEqual(await darkRings(), [undefined, undefined, undefined]);

  const morning = await (await reader.figure('try')).picture();
  await reader.type(/float sunReaches\(.*{/g, '$& return `1.0`;');
  rising('a glare', 2 * lightIn(morning, AIR), lightIn(await reader.picture(), AIR));
  await reader.undo();
  await reader.type(/vec3 phaseAt\(.*?{/g, '$& return `vec3(1.0 / (4.0 * PI))`;');
  rising('faint', lightIn(await reader.picture(), BY_SUN), 0.4 * lightIn(morning, BY_SUN));
  await reader.undo();
  await reader.type(/SUNLIGHT = vec3\(.*?\)/g, '`SUNLIGHT` = `vec3(0.03, 0.05, 0.1)`');
  rising('night', warmthIn(await reader.picture()), -10, 10, warmthIn(morning));
});

test('many bounces', async (t) => {
  const reader = await openChapter(t, 'cloud');
  const bouncesOf = async (words) => {
    await reader.follow(words);
    const counts = [];
    for (let photon = 1; photon <= 8; photon++)
      counts.push(...(await (await reader.set({ photon })).labels()));
    return counts.sort((a, b) => a - b);
  };
  await reader.figure('walk');
  assert.equal((await bouncesOf('thin slab'))[4], 0);
  const thick = await bouncesOf('thick one');
  assert.ok(thick[0] <= 3 && thick[7] >= 24, `${thick}`);

  await (await reader.figure('slab')).follow('optical depth 1 that scatters evenly');
  const [reflected, scattered, straight, photons] = await (await reader.wait(1)).labels();
  assert.equal(photons, 61 * 4096);
  near(reflected, 0.341, 0.003, 'reflected'); // three standard errors
  near(straight, Math.exp(-1), 0.003, 'straight through');
  near(reflected + scattered + straight, 1, 0.0015, 'nothing is absorbed');
  for (const [words, share] of [
    ['thicken the slab', 0.95],
    ['Real drops', 0.72],
  ]) {
    const labels = await (await (await reader.follow(words)).wait(0.1)).labels();
    near(labels[0], share, 0.012, words);
    assert.ok(labels[3] <= 7 * 4096, 'the count starts again');
  }

  const [SUNNY, SHADY, MIDDLE] = [
    [0.35, 0.5, 0.45, 0.7],
    [0.64, 0.25, 0.72, 0.35],
    [0.45, 0.3, 0.55, 0.45],
  ];
  const cloudAfter = async (words) => (await (await reader.follow(words)).wait(0.1)).picture();
  await reader.figure('cloud');
  const four = grainIn(await (await reader.wait(3.5 / 60)).picture(256), MIDDLE);
  near(
    grainIn(await (await reader.wait(12 / 60)).picture(256), MIDDLE) / four,
    0.5,
    0.15,
    'four times the photons',
  );
  const clouds = [
    await cloudAfter('one bounce'),
    await cloudAfter('Five'),
    await cloudAfter('a hundred or more'),
  ];
  const [smoke, grey, white] = clouds.map((picture) => lightIn(picture, SUNNY));
  rising('smoke, grey and white', smoke, 0.15, grey, 0.55, white);
  rising('light in the shadows', ...clouds.map((picture) => lightIn(picture, SHADY)));
  const backlit = await cloudAfter('behind it');
  rising('a silver lining', 2 * lightIn(backlit, MIDDLE), lightIn(backlit, [0.42, 0.84, 0.48, 0.87]));

  await reader.figure('bow');
  const bowAfter = async (words) => {
    await (await reader.follow(words)).wait(0.2);
    const [all, once] = (await reader.plot()).map((curve) => valueAt(curve, 38));
    return { all, once, contrast: (await reader.labels())[0] };
  };
  const [thin, middling, deep] = [
    await bowAfter('thin fog'),
    await bowAfter('Thicken it'),
    await bowAfter('In the end'),
  ];
  near(thin.all / thin.once, 1, 0.15, 'the curves nearly agree');
  near(thin.contrast, 6.5, 0.5);
  near(deep.once / middling.once, 1, 0.03, 'once stops growing');
  rising('the rest goes on', thin.all, middling.all, deep.all / 2);
  rising('the bow fades', 1, deep.contrast, middling.contrast, 2, thin.contrast);

  const clean = await (await (await reader.figure('try')).wait(0.1)).picture();
  await reader.type(/gathered.x \+=.*/g, '$&\n`if (nextRandom(stream).x < 0.1) break;`');
  rising('soot', lightIn(await (await reader.wait(0.1)).picture(), SUNNY), 0.7 * lightIn(clean, SUNNY));
  await reader.undo();
  await reader.type(/SUNLIGHT = vec3\(.*?\)/g, '`SUNLIGHT` = `vec3(1.0, 0.35, 0.1)`');
  const sunset = await (await reader.wait(0.1)).picture();
  rising(
    'blue shade and orange light',
    warmthIn(sunset, [0.74, 0.25, 0.78, 0.3]),
    0,
    40,
    warmthIn(sunset, SUNNY),
  );
  await reader.type(/bool current = .*/g, 'bool `current` = `true`;');
  const before = lightIn(await (await reader.wait(0.1)).picture(), SUNNY);
  await reader.set({ sunAngle: 170 });
  near(
    lightIn(await (await reader.wait(1 / 60)).picture(), SUNNY) / before,
    1,
    0.15,
    'the old light lingers',
  );
});

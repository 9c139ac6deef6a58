// What the first four chapters say that their figures show, and what their exercises do, in the order of the text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, differing, shown } from './harness.mjs';
import {
  gap,
  lightIn,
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

const colorAt = ({ at, width, height }, u, v) => at(u * width, v * height);
const isLit = (rgb) => Math.max(...rgb) > 0;
const litShare = (picture) => mean(pixelsIn(picture).map(isLit));

test('colour per vertex', async (t) => {
  const reader = await openChapter(t, 'triangles');
  await reader.figure('colors');
  const white = await (await reader.follow('white')).picture();
  const black = await (await reader.follow('black')).picture();
  for (const v of [0.52, 0.75, 0.98]) {
    const share = (colorAt(white, 0.5, v)[0] - colorAt(black, 0.5, v)[0]) / 255;
    near(share, 2 - 2 * v, 0.03, "the middle vertex's share");
  }

  await reader.figure('colors', 1);
  assert.deepEqual(await (await reader.follow('At the centre')).labels(), [33, 33, 33]);
  assertColor(
    colorAt(await shown(reader.page), 0.14, 0.74),
    [85, 85, 85],
    2,
    'the blend, clear of the handle',
  );
  near((await (await reader.follow('On an edge')).labels())[0], 0, 0);
  assert.equal((await (await reader.follow('Go outside')).labels()).filter((share) => share < 0).length, 1);

  const right = await (await reader.figure('layout')).picture();
  const shape = (picture) => pixelsIn(picture).map(isLit);
  const slipped = await (await reader.follow('offset of 12')).picture();
  assert.deepEqual(shape(slipped), shape(right));
  assertColor(colorAt(slipped, 0.5, 0.52), [0, 0, 255], 20, "the centre's g and b, then the next x");
  assertColor(colorAt(await (await reader.follow('offset of 0')).picture(), 0.98, 0.99), [255, 255, 0], 12);
  assert.notDeepEqual(shape(await (await reader.follow('stride of 16')).picture()), shape(right));

  const redToGreen = (picture) => colorAt(picture, 0.74, 0.75).slice(0, 2);
  assertColor(redToGreen(await (await reader.figure('light')).picture()), [127, 127], 6);
  assertColor(redToGreen(await (await reader.follow('blending light')).picture()), [187, 187], 6);

  await reader.figure('try');
  await reader.type('vec4(blended, 1.0)', 'vec4(`floor(blended * 8.0) / 8.0`, 1.0)');
  const reds = pixelsIn(await reader.picture(), [0.5, 0.53, 0.505, 0.99]).map(([red]) => red);
  assert.equal(new Set(reds).size, 8);
  await reader.type('vec4(position,', 'vec4(position * `0.5`,');
  near(litShare(await reader.picture()), 1 / 8, 0.02, 'half the size');
  await reader.type('position * 0.5', 'position * `2.0`');
  near(litShare(await reader.picture()), 1 / 2, 0.02, 'cut off at the sides');
  await reader.type(/(indices\[.*)\]/g, '$1, `0, 2, 3`]');
  near(litShare(await reader.picture()), 3 / 4, 0.02, 'three triangles');
});

test('fog', async (t) => {
  const reader = await openChapter(t, 'fog');
  const seenAt = async (metres) => valueAt((await reader.plot())[0], metres);
  const FOG = [153, 204, 255];
  const fogShare = async (box) =>
    mean(
      pixelsIn(await reader.picture(), box).map((rgb) => rgb.every((each, i) => Math.abs(each - FOG[i]) < 3)),
    );

  await reader.figure('classic');
  const before = await seenAt(60);
  await reader.follow('Raise the density');
  rising('more density, less fog', before, await seenAt(60));
  await reader.follow('Take it to zero');
  assert.equal(await fogShare(), 1);
  await reader.follow('Go back to the original numbers');
  near(await seenAt(0), 0.34, 0.005);
  await reader.follow('0.005');
  near(await seenAt(0), 1, 0.005);

  await reader.figure('linear');
  for (const words of ['Bring them close together', 'start and end are equal']) {
    await reader.follow(words);
    near((await seenAt(85)) - (await seenAt(115)), 1, 0.005, 'a wall');
  }

  await (await reader.figure('exp')).follow('0.01');
  near(await seenAt(100), 0.37, 0.01);
  near(await seenAt(390), 0.02, 0.003);
  await reader.follow('Double the density');
  near(await seenAt(50), 0.37, 0.01);
  await reader.figure('exp', 1);
  near(await seenAt(200), 0.37, 0.01, 'where the squared law crosses the plain one');
  rising(
    'clearer before, thicker after',
    await seenAt(300),
    Math.exp(-1.5),
    Math.exp(-0.5),
    await seenAt(100),
  );

  const FEET = [0, 0, 0.2, 0.1];
  const perVertex = lightIn(
    await (await (await reader.figure('vertex')).follow('Per vertex')).picture(),
    FEET,
  );
  rising(
    'fog at your feet',
    1.2 * lightIn(await (await reader.follow('at each pixel')).picture(), FEET),
    perVertex,
  );
  await (await reader.figure('vertex', 1)).follow('By distance');
  const atSide = await fogShare([0, 0, 0.1, 1]);
  await reader.follow('By depth');
  rising('things loom at the edge', await fogShare([0, 0, 0.1, 1]), atSide);

  await (await reader.figure('height')).follow('deep');
  near(await seenAt(200), Math.exp(-1), 0.03, 'nearly uniform');
  const warmth = async () => mean(pixelsIn(await reader.picture(), [0, 0.6, 1, 1]).map(([r, , b]) => r - b));
  const towards = await (await reader.follow('Turn until they point at you')).picture();
  const warm = await warmth();
  rising(
    'brighter',
    lightIn(await (await reader.follow('with the sun behind you')).picture()),
    lightIn(towards),
  );
  rising('warmer', (await warmth()) + 30, warm);

  await reader.figure('try');
  await reader.type(/fragColor = .*/g, 'fragColor = `vec4(vec3(V), 1.0)`;');
  const greys = async () => pixelsIn(await reader.picture(), [0, 0, 0.3, 0.45]);
  assert.ok((await greys()).every(([r, g, b]) => r === g && g === b));
  await reader.type('exp(-density * d)', 'exp(-density * `floor(d / 60.0) * 60.0`)');
  near(await seenAt(65), await seenAt(115), 0, 'a stair');
  await reader.undo();
  const hazy = await (await reader.set({ color: '#002040' })).picture();
  await reader.type('float V = visibility(d);', '`vec3` V = `exp(-density * d * vec3(4.0, 1.5, 1.0))`;');
  const sea = await reader.picture();
  const channel = (picture, i) => mean(pixelsIn(picture, [0, 0, 1, 0.3]).map((rgb) => rgb[i]));
  rising('red goes first', ...[0, 1, 2].map((i) => channel(sea, i) / channel(hazy, i)));
});

test('a rainbow from distances', async (t) => {
  const reader = await openChapter(t, 'rainbow');
  await (await reader.figure('distance')).follow('into the picture');
  assertColor(colorAt(await reader.picture(), 0.5, 0.5), [0, 0, 0]);
  const standing = await (await reader.figure('bands')).picture();
  const hanging = await (await reader.follow('hangs from the ceiling')).picture();
  assert.deepEqual(
    range(90, (y) => hanging.at(80, y)),
    range(90, (y) => standing.at(80, 89 - y)),
  );

  await reader.figure('smooth');
  await reader.page.evaluate(() => Object.assign(figure.style, { width: '640px' }) && figure.settled());
  const lensReds = (words) =>
    reader.follow(words).then(() =>
      reader.page.locator('.magnifier canvas').evaluate((lens) => {
        const { data } = lens.getContext('2d').getImageData(0, 0, lens.width, lens.height);
        return [...new Set(data.filter((_, i) => i % 4 === 0))].sort((a, b) => a - b);
      }),
    );
  assert.deepEqual(await lensReds('nothing'), [0, 255]);
  const ramp = await lensReds('far too much');
  assert.ok(ramp.length > 20 && ramp.at(-1) < 255 && Math.abs(mean(ramp) - 128) < 30, `${ramp}`);
  const soft = await reader.picture();
  for (let y = 65; y < 73; y++)
    near(soft.at(80, y)[0] + soft.at(80, y)[1] + soft.at(80, y)[2], 255, 2, 'no gap');

  await reader.figure('try');
  await reader.type(/float d = .*/g, '`float d = abs(p.x - centerX) + abs(p.y - centerY);`');
  const roof = await reader.picture();
  for (const aside of [0, 20, 50]) assertColor(roof.at(80 + aside, 75 - aside), [255, 0, 0]);
  await reader.type(
    /(void main.*?float d = [^;]*)/gs,
    '`uniform float time;`\n$1 + `0.01 * sin(40.0 * p.x + 3.0 * time)`',
  );
  rising('it wobbles', 1, gap(await reader.picture(), await (await reader.wait(1)).picture()));
  await reader.type(/vec3 color = .*/g, '`vec3 color = vec3(step(0.5, fract(d / width)));`');
  near(litShare(await reader.picture()), 0.5, 0.03, 'rings everywhere');
});

test('why 42°', async (t) => {
  const reader = await openChapter(t, 'drop');
  const exitAngle = async () => (await reader.labels())[2];
  const peak = async () => peakOf((await reader.plot())[0]);
  const drag = async (dy) => {
    const { x, y, width, height } = await reader.page.locator('[part~=picture]').boundingBox();
    await reader.page.mouse.move(x + width / 2, y + height / 2);
    await reader.page.mouse.down();
    await reader.page.mouse.move(x + width / 2, y + height / 2 + dy, { steps: 2 });
    await reader.page.mouse.up();
    return reader.page.evaluate(() => figure.settled().then(() => figure.params.map(({ value }) => value)));
  };

  await reader.figure('ray');
  for (const [words, expected] of [
    ['through the middle', 0],
    ['Halfway up', 28],
    ['at 0.86', 41.8],
    ['higher still', 27.7],
  ]) {
    await reader.follow(words);
    near(await exitAngle(), expected, 0.1, words);
  }
  near((await peak())[1], 41.8, 0.1, 'the top of the curve');
  assert.deepEqual(await (await reader.figure('fan')).labels(), [41.8]);

  await (await reader.figure('colors')).follow('exaggerate it');
  const [red, violet] = await reader.labels();
  near(red - violet, 5 * 1.87, 0.3);
  await reader.follow('In real water');
  await drag(10);
  assert.deepEqual(await reader.labels(), [42.4, 40.6], 'the table, whatever is dragged');

  await reader.figure('secondary');
  const lowest = (await reader.plot()).map((curve) => Math.min(...curve.map(([, y]) => y)));
  for (const [i, expected] of [50.2, 51.3, 53.6].entries()) near(lowest[i], expected, 0.1);
  const [upper, lower] = await drag(-8);
  assert.ok(upper === 0.86 && lower < 0.95, `a drag moves the lower ray: ${upper}, ${lower}`);

  const water = await (await reader.figure('try')).picture();
  await reader.type(/float waterIndex\(.*{/g, '$& return `1.5`;');
  near((await peak())[1], 23, 0.3, 'glass');
  await reader.type('return 1.5;', 'return `2.0`;');
  near((await peak())[1], 0, 0.1, 'the top of the curve');
  near(valueAt((await reader.plot())[0], 0.2), 0, 0.5, 'near the middle');
  await reader.undo();
  await reader.type('REFLECTIONS = 1', '`REFLECTIONS` = `3`');
  assert.ok(differing(water, await reader.picture()) > 0.005);
  await reader.set({ impact: 0.97 });
  near(await exitAngle(), 138, 0.7, 'the third bow');
  near(valueAt((await reader.plot())[0], 0.97), 138, 1, 'its plot');
});

// The element's attributes, members and events, as a page's script uses them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, differing, exported, settleAll, shown, useBrowser } from './harness.mjs';

const rig = useBrowser();

const tag = (attributes, inside = '') =>
  `<fogbow-figure style="width: 320px" ${attributes}>${inside}</fogbow-figure>`;
const message = (page, index = 0) => page.locator('[part~=message]').nth(index).textContent();
const controlNames = (page) =>
  page.locator('[part~=controls] [name]').evaluateAll((inputs) => inputs.map(({ name }) => name));

test('params describes the step, in the language of the page', async (t) => {
  const page = await rig.open(t, `<div lang="zh-CN">${tag('lesson="fog" step="exp" paused')}</div>`);
  const [density, color] = await page.evaluate(() => figure.params);
  assert.deepEqual(density, {
    name: 'density',
    kind: 'number',
    label: '浓度',
    value: 0.005,
    min: 0.001,
    max: 0.1,
    unit: '/m',
  });
  assert.deepEqual(color, { name: 'color', kind: 'color', label: '雾的颜色', value: '#99ccff' });
  await page.evaluate(() => figure.parentNode.removeAttribute('lang'));
  assert.ok(await page.getByRole('slider', { name: 'Density' }).isVisible());
});

test('set clamps, does not round, announces, and refuses what is no value', async (t) => {
  const page = await rig.open(t, tag('lesson="rainbow"'));
  const result = await page.evaluate(() => {
    const heard = [];
    document.addEventListener('fogbow-change', ({ detail }) => heard.push(detail));
    const attempt = (name, value) => {
      try {
        return figure.set(name, value);
      } catch (error) {
        return `${error.name}: ${error.message}`;
      }
    };
    const accepted = [
      attempt('radius', 9),
      attempt('radius', 0.123456789),
      attempt('count', 2.6),
      attempt('flipY', true),
    ];
    const refused = [Number.NaN, Number.POSITIVE_INFINITY, 'wide', '', null, undefined, {}].map((value) =>
      attempt('radius', value),
    );
    return { accepted, refused, unknown: attempt('radios', 1), radius: figure.get('radius'), heard };
  });
  assert.deepEqual(result.accepted, [1, 0.123456789, 3, true]);
  for (const refusal of result.refused) assert.match(refusal, /^RangeError: .* radius, which takes 0 … 1/);
  assert.match(result.unknown, /^RangeError: .*“radios”.*radius, width/);
  assert.equal(result.radius, 0.123456789);
  assert.deepEqual(result.heard, [
    { name: 'radius', value: 1 },
    { name: 'radius', value: 0.123456789 },
    { name: 'count', value: 3 },
    { name: 'flipY', value: true },
  ]);
});

test('the default yields to the preset, the preset to values, and values to the reader', async (t) => {
  const page = await rig.open(
    t,
    tag('lesson="triangles" step="earth" values="color4=%23112233&color0=%23abc"'),
  );
  const colors = () =>
    page.evaluate(() => ['color1', 'color3', 'color4', 'color0'].map((name) => figure.get(name)));
  assert.deepEqual(await colors(), ['#00ff00', '#804d1a', '#112233', '#aabbcc']);
  await page.evaluate(() => {
    figure.set('color4', '#FFFFFF');
    figure.setAttribute('values', 'color4=%23445566&color0=%23000000');
  });
  assert.deepEqual(await colors(), ['#00ff00', '#804d1a', '#ffffff', '#000000']);
  await page.evaluate(() => figure.reset());
  assert.deepEqual(await colors(), ['#00ff00', '#804d1a', '#445566', '#000000']);
});

test('what a script asks before the figure has loaded is kept, in order', async (t) => {
  const script = `<script>
    const early = document.querySelector('fogbow-figure');
    early.step = 'ring';
    customElements.whenDefined('fogbow-figure').then(() => {
      early.set('width', 0.1);
      early.time = 3;
    });
  </script>`;
  const page = await rig.open(t, tag('lesson="rainbow"') + script);
  assert.deepEqual(await page.evaluate(() => [figure.step, figure.get('width'), figure.time]), [
    'ring',
    0.1,
    3,
  ]);
});

test('attributes change live', async (t) => {
  const page = await rig.open(t, tag('lesson="rainbow" step="ring" controls="width"'));
  const change = async (attributes) => {
    await page.evaluate((attributes) => {
      for (const [name, value] of Object.entries(attributes)) figure.setAttribute(name, value);
    }, attributes);
    await settleAll(page);
  };
  assert.deepEqual(await controlNames(page), ['width']);
  assert.equal(await page.locator('[part~=steps] button').count(), 0);

  await change({ step: 'fill', controls: 'none', steps: 'fill disc', aspect: '2/1', alt: 'Green' });
  const green = await shown(page);
  assert.deepEqual([green.width, green.height], [320, 160]);
  assertColor(green.at(160, 80), [0, 255, 0]);
  assert.deepEqual(await controlNames(page), []);
  assert.deepEqual(await page.locator('[part~=steps] button').allTextContents(), ['Fill', 'Disc']);
  assert.ok(await page.getByRole('img', { name: 'Green' }).isVisible());

  // In between, each of these is wrong for the other lesson.
  await page.evaluate(() =>
    document.addEventListener('fogbow-error', ({ detail }) => console.error(detail.message)),
  );
  await change({ step: 'colors', steps: 'colors', controls: 'x0', lesson: 'triangles', lang: 'zh' });
  assert.deepEqual(await controlNames(page), ['x0']);
  assertColor((await shown(page)).at(5, 80), [0, 0, 0]);
  assert.deepEqual(await page.evaluate(() => [figure.diagnostics, figure.steps[0].title]), [[], '单色']);
  assert.deepEqual(page.errors, []);
});

test('a mistyped name or a bad value is named on the figure, with the choices', async (t) => {
  const cases = [
    ['lesson="rianbow"', /“rianbow”.*fog, rainbow/],
    ['lesson="rainbow" step="rings"', /“rings”.*disc, ring, bands/],
    ['lesson="rainbow" steps="disc rong"', /“rong”.*disc, ring, bands/],
    ['lesson="rainbow" controls="raduis"', /“raduis”.*radius, width/],
    ['lesson="rainbow" values="widht=1"', /“widht”.*radius, width/],
    ['lesson="rainbow" values="radius=7"', /“7”.*radius.*0 … 1/],
    ['lesson="rainbow" values="radius=big"', /“big”.*radius.*0 … 1/],
    ['lesson="rainbow" values="flipY=perhaps"', /“perhaps”.*flipY.*true, false/],
    ['lesson="triangles" values="color0=reddish"', /“reddish”.*color0.*#rrggbb/],
    ['lesson="rainbow" aspect="wide"', /wide.*16\/9/],
    ['lesson="rainbow" step="nope" lang="zh"', /没有“nope”/],
    ['src="/missing.glsl"', /missing\.glsl.*404/],
    ['', /no shader/],
  ];
  const init = () => {
    window.failed = new Set();
    document.addEventListener('fogbow-error', ({ target }) => window.failed.add(target));
  };
  const page = await rig.open(
    t,
    cases.map(([attributes]) => tag(attributes)).join('') + tag('lesson="rainbow" step="fill"'),
    { init },
  );
  for (const [i, [attributes, expected]] of cases.entries())
    assert.match(await message(page, i), expected, attributes);
  assert.equal(await page.evaluate(() => window.failed.size), cases.length);
  assertColor((await shown(page, cases.length)).at(160, 90), [0, 255, 0]);

  await page.evaluate(() => figure.setAttribute('lesson', 'rainbow'));
  await settleAll(page);
  assert.equal(await message(page), '');
});

test('nothing that a page supplies aborts the engine', async (t) => {
  const page = await rig.open(t, tag('lesson="rainbow" step="bands"'));
  const before = await exported(page, 64, 36);
  const refusals = await page.evaluate(async () => {
    const odd = [
      '',
      '\0',
      '%',
      '%ff',
      '\ud800',
      '=&=&',
      '1e999',
      '-0',
      'radius=1e-320',
      '__proto__',
      '雾'.repeat(100_000),
    ];
    for (const name of ['values', 'controls', 'steps', 'step', 'aspect', 'time', 'lang']) {
      for (const value of odd) figure.setAttribute(name, value);
      await figure.settled();
      figure.removeAttribute(name);
    }
    figure.step = 'bands';
    const sizes = [0, -1, 1.5, Number.NaN, 4097, 1e12];
    const blobs = await Promise.allSettled(sizes.map((width) => figure.toBlob({ width, height: 10 })));
    return blobs.map(({ reason }) => reason?.name);
  });
  assert.deepEqual(new Set(refusals), new Set(['RangeError']));
  assert.equal(differing(before, await exported(page, 64, 36)), 0);
  assert.deepEqual(page.errors, []);
});

test('labels, messages and values that hold HTML stay text', async (t) => {
  const html = '<img src=x onerror=alert(1)>';
  const source = `#version 300 es
    //! step[a] en="${html}" caption.en="${html}"
    precision highp float;
    uniform int k; //! combobox[0, "${html}"] en="${html}"
    uniform float x; //! slider[0, 0, 1] unit="${html}"
    out vec4 c;
    void main() { c = vec4(k) + x; }`;
  const page = await rig.open(
    t,
    tag(`values="${html}=1" alt="${html}"`, `<script type="x-shader/x-fragment">${source}</script>`),
  );
  const { images, text } = await page.evaluate(() => ({
    images: figure.shadowRoot.querySelectorAll('img').length,
    text: figure.shadowRoot.firstChild.textContent,
  }));
  assert.equal(images, 0);
  assert.ok(text.split('<img src').length > 6, text);
});

test('CSS custom properties and parts theme a figure', async (t) => {
  const style = `<style>
    fogbow-figure { --fogbow-background: rgb(1, 2, 3); --fogbow-text: rgb(4, 5, 6); --fogbow-accent: rgb(7, 8, 9) }
    fogbow-figure::part(controls) { opacity: 0.5 }
  </style>`;
  const page = await rig.open(t, style + tag('lesson="rainbow" step="disc"'));
  const styles = await page.evaluate(() => {
    const of = (selector) => getComputedStyle(figure.shadowRoot.querySelector(selector));
    return [
      of('.panel').backgroundColor,
      of('label').color,
      of('input').accentColor,
      of('.controls').opacity,
    ];
  });
  assert.deepEqual(styles, ['rgb(1, 2, 3)', 'rgb(4, 5, 6)', 'rgb(7, 8, 9)', '0.5']);
});

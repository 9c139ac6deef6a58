// An author's own shader: the three ways in, the limits, and the examples of the docs as they are printed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import markdownIt from 'markdown-it';
import { PNG } from 'pngjs';
import { assertColor, differing, exported, settleAll, useBrowser } from './harness.mjs';

const rig = useBrowser();
const markdown = markdownIt({ html: true });

function blocks(language, page = 'authoring') {
  const text = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8');
  return markdown.parse(text, {}).flatMap(({ info, content }) => (info === language ? content : []));
}

/** Two pixels, one above the other. */
function serveImage(path, top, bottom) {
  const body = PNG.sync.write({ width: 1, height: 2, data: Buffer.from([...top, 255, ...bottom, 255]) });
  rig.server.files.set(path, { body, type: 'image/png' });
}

const show = (page, source) =>
  page.evaluate(async (source) => {
    figure.source = source;
    await figure.settled();
  }, source);

const complaints = (page) =>
  page.evaluate(() => figure.diagnostics.filter(({ severity }) => severity !== 'note'));

async function assertDraws(page, what) {
  assert.deepEqual(await complaints(page), [], what);
  const picture = await exported(page, 64, 36);
  assert.ok(new Set(picture.data).size > 2, `${what} is blank`);
  return picture;
}

const LESSON = `//! step[table]
//! step[model]
//! step[image]
#ifdef STEP_TABLE
//! color[0, 0, 1] name=corner
//! vertex[-1, -1, 1, 0, 0]
//! vertex[1, -1, 0, 1, 0]
//! vertex[-1, 1, corner]
#elif defined(STEP_MODEL)
//! scene[sphere]
#endif

varying vec3 shade;
#ifdef VERTEX
#ifdef STEP_TABLE
attribute vec2 point;
attribute vec3 color;
void main() {
  shade = color;
  gl_Position = vec4(point, 0.0, 1.0);
}
#else
attribute vec3 a_position, a_normal;
void main() {
  shade = 0.5 + 0.5 * normalMatrix * a_normal;
  gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(a_position, 1.0);
}
#endif
#else
uniform sampler2D map; //! texture["stripes.png"] nearest
void main() {
  gl_FragColor = vec4(shade, 1.0);
#ifdef STEP_IMAGE
  if (0.0 < 1.0 && true) // as Markdown escapes it
    gl_FragColor = texture2D(map, gl_FragCoord.xy / resolution);
#endif
}
#endif`;

test('from src, a child script and a code fence alike, a shader has steps, vertices, models and images', async (t) => {
  rig.server.files.set('/shaders/lesson.frag', { body: LESSON });
  serveImage('/stripes.png', [200, 10, 10], [10, 10, 200]);
  serveImage('/shaders/stripes.png', [10, 200, 10], [10, 10, 200]);
  const page = await rig.open(
    t,
    `<fogbow-figure id="file" src="/shaders/lesson.frag"></fogbow-figure>
    <fogbow-figure id="script"><script type="x-shader/x-fragment">${LESSON}</script></fogbow-figure>
    ${markdown.render(`<fogbow-figure id="fence">\n\n\`\`\`glsl\n${LESSON}\n\`\`\`\n\n</fogbow-figure>`)}`,
    { viewport: { width: 200, height: 800 } },
  );
  for (const id of ['#file', '#script', '#fence']) {
    const at = async (step) => {
      const found = await page.locator(id).evaluate(async (figure, step) => {
        await Object.assign(figure, { step }).settled();
        return figure.diagnostics.filter(({ severity }) => severity !== 'note');
      }, step);
      assert.deepEqual(found, [], `${id} ${step}`);
      return (await exported(page, 65, 65, id)).at;
    };
    const [u, v] = [10.5 / 65, 30.5 / 65];
    assertColor((await at('table'))(10, 30), [255 * (1 - u - v), 255 * u, 255 * v], 2, `${id} table`);
    // The middle of a sphere faces the camera.
    assertColor((await at('model'))(32, 32), [127.5, 127.5, 255], 3, `${id} model`);
    const image = await at('image');
    assertColor(image(32, 5), [10, 10, 200], 0, `${id} image`);
    assertColor(image(32, 60), id === '#file' ? [10, 200, 10] : [200, 10, 10], 0, `${id} image`);
  }
  assert.deepEqual(page.errors, []);
});

test('a shader of 10,000 lines runs, and one past a limit is refused over the last good picture', async (t) => {
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow" step="fill"></fogbow-figure>');
  const constants = Array.from({ length: 10_000 }, (_, i) => `const int c${i} = ${i};\n`).join('');
  const main = 'void main() { gl_FragColor = vec4(c9999 - c9998, c0, 1, 1); }';
  await show(page, constants + main);
  assert.deepEqual(await complaints(page), []);
  const sliders = Array.from({ length: 65 }, (_, i) => `uniform float a${i}; //! slider[0, 0, 1]\n`).join('');
  for (const [source, line, limit] of [
    [`${main} // ${'雾'.repeat(90_000)}`, 0, /256 KB/],
    [`${sliders}void main() {}`, 65, /64 parameters/],
  ]) {
    await show(page, source);
    const [error] = await complaints(page);
    assert.equal(error.line, line);
    assert.match(error.message, limit);
  }
  assertColor((await exported(page, 8, 8)).at(4, 4), [255, 0, 255]);
});

test("the reference's annotations are accepted", async (t) => {
  serveImage('/bricks.png', [0, 0, 0], [0, 0, 0]);
  const page = await rig.open(t, '<fogbow-figure lesson="rainbow" step="fill"></fogbow-figure>');
  await show(page, `${blocks('glsl', 'annotations').join('')}void main() { gl_FragColor = vec4(1); }`);
  assert.deepEqual(await complaints(page), []);
  assert.deepEqual(await page.evaluate(() => [figure.step, figure.get('radius'), figure.get('law')]), [
    'ring',
    0.3,
    'linear',
  ]);
});

test('every shader runs without complaint, and its steps and controls each change the picture', async (t) => {
  assert.ok(blocks('glsl').length >= 5);
  for (const [index, body] of blocks('glsl').entries()) {
    await t.test(body.split('\n')[0], async (t) => {
      rig.server.files.set(`/example-${index}.frag`, { body });
      const page = await rig.open(t, `<fogbow-figure paused src="/example-${index}.frag"></fogbow-figure>`);
      let before;
      const assertChanged = async (what) => {
        await settleAll(page);
        const picture = await assertDraws(page, what);
        if (before) assert.ok(differing(before, picture) > 0, `${what} changes nothing`);
        before = picture;
      };
      const steps = await page.evaluate(() => figure.steps.map(({ name }) => name));
      if (!steps.length) await assertChanged('the shader');
      for (const step of steps) {
        await page.evaluate((step) => Reflect.set(figure, 'step', step), step);
        await assertChanged(step);
      }
      for (const { name, kind, value, max } of await page.evaluate(() => figure.params)) {
        const other = { number: value + 0.3 * (max - value), color: '#123456', toggle: !value }[kind];
        await page.evaluate(([name, other]) => figure.set(name, other), [name, other]);
        await assertChanged(name);
      }
    });
  }
});

test('every page runs, and the script reads the distance that its comment gives', async (t) => {
  rig.server.files.set('/ring.frag', { body: blocks('glsl')[0] });
  const fences = blocks('markdown').map(
    (text) => `<script type="module" src="fogbow.js"></script>${markdown.render(text)}`,
  );
  for (const html of [...blocks('html'), ...fences])
    await assertDraws(
      await rig.open(t, html.replace('"fogbow.js"', '"/dist/fogbow.js"'), { head: '' }),
      html,
    );

  const page = await rig.open(t, '<fogbow-figure src="/ring.frag"></fogbow-figure>');
  const d = await page.evaluate(`(async () => { ${blocks('js')[0]}; return d; })()`);
  assert.deepEqual([d.type, d.line], ['float', 3]);
  assert.ok(Math.abs(d.value - 0.25) < 0.003);
});

const solid = (color) => `void main() { gl_FragColor = vec4(${color}, 1.0); }`;
const probed = (page) => page.evaluate(async () => (await figure.probe(0.5, 0.5)).values);

test('a uniform that loses its annotation loses its value, and starts halfway along a slider', async (t) => {
  const page = await rig.open(
    t,
    `<fogbow-figure><pre>uniform float k; //! slider[0, 1, 1]\n${solid('k, 0.0, 1.0')}</pre></fogbow-figure>`,
  );
  await show(page, `uniform float k;\n${solid('k, 0.0, 1.0')}`);
  assertColor((await exported(page, 4, 4)).at(1, 1), [127.5, 0, 255]);
});

test('a large integer reaches the shader whole', async (t) => {
  const source = `uniform int seed; //! slider[0, 123456789, 2000000000]\nvoid main() { int n = seed; gl_FragColor = vec4(n); }`;
  const page = await rig.open(t, `<fogbow-figure><pre>${source}</pre></fogbow-figure>`);
  assert.equal((await probed(page)).find(({ name }) => name === 'n').value, 123456789);
});

test('a texture keeps the colours under its transparent pixels', async (t) => {
  const body = PNG.sync.write({ width: 1, height: 2, data: Buffer.from([200, 100, 50, 0, 10, 20, 30, 3]) });
  rig.server.files.set('/data.png', { body, type: 'image/png' });
  const source = `uniform sampler2D map; //! texture["data.png"] nearest\n${solid('texture2D(map, gl_FragCoord.xy / resolution).rgb')}`;
  const picture = await exported(
    await rig.open(t, `<fogbow-figure><pre>${source}</pre></fogbow-figure>`),
    4,
    4,
  );
  assertColor(picture.at(1, 3), [200, 100, 50], 0);
  assertColor(picture.at(1, 0), [10, 20, 30], 0);
});

test('an image is still there after a step that has none, however short', async (t) => {
  serveImage('/green.png', [0, 255, 0], [0, 255, 0]);
  const source = `//! step[image]\n//! step[plain]\n#ifdef STEP_IMAGE\nuniform sampler2D map; //! texture["green.png"]
    ${solid('texture2D(map, vec2(0.5)).rgb')}\n#else\n${solid('vec3(1.0)')}\n#endif`;
  const page = await rig.open(t, `<fogbow-figure><pre>${source}</pre></fogbow-figure>`);
  await page.evaluate(() => {
    figure.step = 'plain';
    figure.step = 'image';
  });
  assertColor((await exported(page, 4, 4)).at(1, 1), [0, 255, 0]);
});

test('a listing beside a script is no stage, and a late highlighter resets nothing', async (t) => {
  const source = `uniform float k; //! slider[0, 0, 1]\n${solid('k, 0.0, 1.0')}`;
  const page = await rig.open(
    t,
    `<fogbow-figure><script type="x-shader/x-fragment">${source}</script><pre>${source}</pre></fogbow-figure>`,
  );
  await page.evaluate(() => {
    figure.set('k', 1);
    const listing = figure.querySelector('pre');
    listing.innerHTML = `${listing.innerHTML.replace('void', '<b>void</b>')}<button>Copy</button>`;
  });
  assertColor((await exported(page, 4, 4)).at(1, 1), [255, 0, 255]);
  await page.evaluate((text) => figure.querySelector('script').replaceChildren(text), solid('0.0, 1.0, 0.0'));
  assertColor((await exported(page, 4, 4)).at(1, 1), [0, 255, 0]);
});

test('toBlob and probe give the figure as it stood at the call', async (t) => {
  const page = await rig.open(
    t,
    `<fogbow-figure><pre>uniform float k; //! slider[0, 0, 1]\n${solid('k, 0.0, 0.0')}</pre></fogbow-figure>`,
  );
  const reds = await page.evaluate(async () => {
    const redOf = async (blob) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(await createImageBitmap(blob), 0, 0);
      return context.getImageData(0, 0, 1, 1).data[0];
    };
    const asked = [0.2, 0.6, 1].flatMap((k) => {
      figure.set('k', k);
      return [
        figure.toBlob({ width: 4 }).then(redOf),
        figure.probe(0.5, 0.5).then(({ color }) => Math.round(255 * color[0])),
      ];
    });
    return Promise.all(asked);
  });
  assert.deepEqual(reds, [51, 51, 153, 153, 255, 255]);
});

test('writes and probes keep their order around new sources, even before the figure has loaded', async (t) => {
  const page = await rig.open(t, '');
  const sources = [1, 10].map(
    (most) => `uniform float k; //! slider[0, 0, ${most}]\n${solid(`k, ${most}.0, 0.0`)}`,
  );
  const colors = await page.evaluate(async ([first, second]) => {
    document.body.innerHTML = `<fogbow-figure><pre>${first}</pre></fogbow-figure>`;
    const asked = [];
    const ask = () => asked.push(figure.probe(0.5, 0.5).then(({ color }) => color.slice(0, 2)));
    for (const round of [0, 1]) {
      figure.set('k', 0.25);
      ask();
      figure.source = second;
      figure.set('k', 5 + round);
      ask();
      figure.source = first;
      asked.push(figure.source === first);
      await figure.settled();
    }
    return Promise.all(asked);
  }, sources);
  assert.deepEqual(colors, [[0.25, 1], [5, 10], true, [0.25, 1], [6, 10], true]);
});

test('lines may be elements, and trimming a block changes nothing', async (t) => {
  const lines = ['uniform float k; //! slider[0, 0, 1]', solid('k, 0.0, 1.0')];
  for (const inside of [
    `<code><ol>${lines.map((line) => `<li>${line}</li>`).join('')}</ol></code>`,
    lines.map((line) => `<div>${line}</div>`).join(''),
    `<code>${lines.join('\n')}\n</code>`,
  ]) {
    const page = await rig.open(t, `<fogbow-figure><pre>${inside}</pre></fogbow-figure>`);
    await page.evaluate((text) => {
      figure.set('k', 1);
      figure.querySelector('pre').textContent = text;
    }, lines.join('\n'));
    assertColor((await exported(page, 4, 4)).at(1, 1), [255, 0, 255]);
  }
});

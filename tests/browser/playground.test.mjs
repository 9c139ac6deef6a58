// The playground as a place to keep work, and the editor's place on the site's pages.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  assertPicture,
  choose,
  drafts,
  drop,
  files,
  idle,
  LAPTOP,
  newTab,
  png,
  press,
  solid,
  source,
  textured,
  typeAtEnd,
  visit,
} from './desk.mjs';
import { DIST, decodePng, useBrowser } from './harness.mjs';

const rig = useBrowser();
const open = (t, path, options) => visit(rig, t, path, options);

const reddish = (start) => `uniform float red; //! slider[0, ${start}, 1]\n${solid('red, 0.0, 1.0')}`;
const slide = (page, value) =>
  page.locator('input[type=range][name=red]').evaluate((input, value) => {
    input.value = Number(input.min) + value * (input.max - input.min);
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  }, value);
const news = (page) => page.locator('#news span').allTextContents();
const boxOf = (page, part) => page.locator(`[part~=${part}]`).boundingBox();
const wouldAsk = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'fogbow-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function reload(page) {
  await page.reload();
  await idle(page);
}

test('a draft outlives its tab with its name, files and last keystroke, in either language', async (t) => {
  const first = await open(t);
  await drop(first, { 'wall.frag': textured('art/Wall.png'), 'wall.png': png(200, 100, 50) });
  await first.locator('#name').fill('<b>My wall</b>');
  await typeAtEnd(first, ' // mine');
  assert.equal(await wouldAsk(first), false);
  await first.goto(first.url().replace('playground', 'zh/playground'));
  const page = await newTab(first);
  await first.close();
  assert.match(await source(page), / \/\/ mine$/);
  assert.deepEqual([await drafts(page), await files(page)], [['<b>My wall</b>'], ['wall.png']]);
  await assertPicture(page, [200, 100, 50]);
  assert.deepEqual(first.errors, []);

  await press(page, '分享');
  assert.match(await page.locator('#share-iframe').inputValue(), / title="&lt;b&gt;My wall&lt;\/b&gt;"/);
});

test('an example or a file opens beside the work, and a deleted draft can be brought back', async (t) => {
  const page = await open(t);
  await typeAtEnd(page, '// mine');
  await choose(page, 'new', 'Ripples');
  assert.doesNotMatch(await source(page), /mine/);
  assert.deepEqual(await drafts(page), ['Ripples 2', 'Ripples']);
  await drop(page, { 'wall.frag': textured('wall.png'), 'wall.png': png(0, 99, 0) });
  // The example was only looked at.
  assert.deepEqual(await drafts(page), ['wall', 'Ripples']);
  await typeAtEnd(page, '// last words');
  await choose(page, 'drafts', 'Delete wall');
  assert.match(await source(page), /\/\/ mine$/);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /last words/);
  await choose(page, 'drafts', 'Delete Ripples');
  assert.deepEqual(await drafts(page), ['Untitled']);
  await page.locator('#drafts li', { hasText: 'wall' }).getByText('Undo').click();
  await idle(page);
  await reload(page);
  assert.deepEqual(await drafts(page), ['wall']);
  assert.match(await source(page), /last words$/);
  await assertPicture(page, [0, 99, 0]);
  assert.deepEqual(page.errors, []);
});

test('Reset keeps the code; a new file and an edited default show their own values', async (t) => {
  const page = await open(t);
  await drop(page, { 'a.glsl': reddish(0.2) });
  await typeAtEnd(page, '// mine');
  await slide(page, 1);
  await press(page, 'Reset');
  await assertPicture(page, [51, 0, 255]);
  assert.match(await source(page), /mine/);
  await slide(page, 1);
  await drop(page, { 'a.glsl': reddish(0.4) });
  await assertPicture(page, [102, 0, 255]);
  await choose(page, 'drafts', /^a (?!2)/);
  await assertPicture(page, [255, 0, 255]);
  await page.locator('.cm-content').fill(reddish(0.6));
  await assertPicture(page, [153, 0, 255]);
});

test('a reload in mid-typing, with an error, keeps the text, the picture, the values and the step', async (t) => {
  const page = await open(t);
  await drop(page, { 'a.glsl': `//! step[one] en="One"\n//! step[two] showpiece en="Two"\n${reddish(0.2)}` });
  await press(page, 'One');
  await page.locator('.cm-content').fill((await source(page)).replace('0.0, 1.0', '1.0, 0.0'));
  await idle(page);
  await slide(page, 0.8);
  await typeAtEnd(page, '\nfloat unfinished(');
  await reload(page);
  assert.match(await source(page), /unfinished\($/);
  assert.equal(await page.evaluate(() => figure.step), 'one');
  await assertPicture(page, [204, 255, 0]);
});

test('nothing hides while a step is typed, and lines that span hidden ones are cut and pasted whole', async (t) => {
  const page = await open(t);
  const body = `#ifdef STEP_TWO\n${solid('vec3(1.0)')}\n#else\n${solid('vec3(0.0)')}\n#endif\n`;
  await drop(page, { 'a.glsl': `//! step[one]\n${body}` });
  await typeAtEnd(page, '//! step[two]');
  await idle(page);
  await page.keyboard.type(' en="Two"');
  const typed = `//! step[one]\n${body}//! step[two] en="Two"`;
  assert.equal(await source(page), typed);
  assert.match(await page.locator('.cm-content').innerText(), /step\[two\] en="Two"/);

  await reload(page);
  await page.locator('.seam').first().waitFor();
  await page.locator('.cm-content').focus();
  for (const key of ['a', 'x', 'v']) await page.keyboard.press(`Control+${key}`);
  assert.equal(await source(page), typed);
});

test('a lone image or model joins the draft, and Use makes the shader name it', async (t) => {
  const page = await open(t);
  const text = 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, vec2(0.5)); }';
  await drop(page, { 'toy.glsl': text });
  await typeAtEnd(page, '// mine');
  await drop(page, { 'my photo.png': png(10, 200, 30) });
  assert.equal(await source(page), `${text}// mine`);
  await press(page, 'Use my photo.png');
  await assertPicture(page, [10, 200, 30]);
  assert.equal(await page.locator('.use, [part~=notice] > *').count(), 0);

  await drop(page, { 'my photo.png': png(90, 0, 90) });
  await assertPicture(page, [90, 0, 90]);
  await press(page, 'Undo');
  await press(page, 'Remove my photo.png');
  assert.deepEqual(await files(page), []);
  await press(page, 'Undo');
  await reload(page);
  await assertPicture(page, [10, 200, 30]);

  await drop(page, {
    'skin.glsl': `//! scene[knot]\nuniform sampler2D diffuseMap;\n${solid('texture2D(diffuseMap, vec2(0.5)).rgb')}`,
  });
  await drop(page, {
    'card.obj':
      'mtllib card.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n',
    'card.mtl': 'newmtl m\nmap_Kd maps\\skin.png\n',
    'skin.png': png(0, 60, 240),
    'license.txt': 'Free for any use.',
  });
  assert.deepEqual(await drafts(page), ['skin', 'toy']);
  await press(page, 'Use card.obj');
  await assertPicture(page, [0, 60, 240]);
});

test('files that come together are sorted into pairs, each with the files that it names', async (t) => {
  const page = await open(t);
  const vertex = (shade) => `#version 330 core
    //! vertex[-1, -1]\n//! vertex[3, -1]\n//! vertex[-1, 3]
    in vec2 position; out float shade;
    void main() { shade = ${shade}; gl_Position = vec4(position, 0.0, 1.0); }`;
  const fragment = (head, color) => `#version 330 core\n${head}
    in float shade; out vec4 color;
    void main() { color = vec4(${color}, 1.0); }`;
  const given = {
    'a.fs': fragment('uniform sampler2D t; //! texture["a.png"]', 'shade * texture(t, vec2(0.5)).rgb'),
    'b_vertex.glsl': vertex('0.8'),
    'a.vs': vertex('0.5'),
    'b_fragment.glsl': fragment('// See b_vertex.glsl.', 'shade, 0.0, 0.0'),
    'a.png': png(0, 200, 100),
  };
  const chosen = Object.entries(given).map(([name, data]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(data),
  }));
  await page.locator('#open').setInputFiles(chosen);
  await idle(page);
  assert.deepEqual([await drafts(page), await files(page)], [['a', 'b'], ['a.png']]);
  await assertPicture(page, [0, 100, 50]);
  await choose(page, 'drafts', /^b /);
  assert.deepEqual(await files(page), []);
  await assertPicture(page, [204, 0, 0]);
});

test('a folder that is dragged in brings its shader, includes, glTF model, buffer and image', async (t) => {
  const folder = temporaryFolder(t);
  const corners = new Float32Array([-1, -1, 0, 1, -1, 0, 0, 1, 0]);
  const model = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: encodeURI('maps/船 帆.png') }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'sail.bin', byteLength: 36 }],
  };
  const given = {
    'boat.frag': `#include "maps/dim.glsl"\n//! scene["sail.gltf"]\nuniform sampler2D skin;
      ${solid('dim(texture2D(skin, vec2(0.5)).rgb)')}`,
    'maps/dim.glsl': '#include "share.h"\nvec3 dim(vec3 color) { return SHARE * color; }',
    'maps/share.h': Buffer.from('\ufeff#define SHARE 0.5\r\n', 'utf16le'),
    'maps/船 帆.png': png(200, 100, 0),
    'sail.gltf': JSON.stringify(model),
    'sail.bin': corners,
    '.DS_Store': '\0\0\0\x01',
  };
  mkdirSync(join(folder, 'maps'));
  for (const [name, data] of Object.entries(given)) writeFileSync(join(folder, name), data);
  const page = await open(t);
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  const drag = (type) => browser.send('Input.dispatchDragEvent', { type, x: 900, y: 400, data });
  for (const type of ['dragEnter', 'dragOver', 'dragOver']) await drag(type);
  assert.ok(await page.getByText('Drop shaders, images and models').isVisible());
  await drag('drop');
  await idle(page);
  assert.deepEqual([await drafts(page), await news(page)], [['boat'], []]);
  await assertPicture(page, [100, 50, 0]);
  assert.equal(await page.locator('.use').count(), 0);

  await drop(page, { 'share.h': '#define SHARE 1.0' });
  assert.deepEqual(await drafts(page), ['boat']);
  await assertPicture(page, [200, 100, 0]);
});

test("Shadertoy's JSON and a Cocos effect open, and take an image", async (t) => {
  const page = await open(t);
  const code = 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, vec2(0.5)); }';
  const inputs = [{ channel: 0, ctype: 'texture', src: '/media/a/wall.jpg', sampler: {} }];
  await drop(page, {
    'toy.json': JSON.stringify({ Shader: { info: {}, renderpass: [{ type: 'image', inputs, code }] } }),
    'sprite.effect': `CCEffect %{\n  techniques:\n  - passes:\n    - vert: vs\n      frag: fs\n}%
CCProgram vs %{\n  in vec3 a_position;\n  void main() { gl_Position = cc_matViewProj * vec4(a_position, 1); }\n}%
CCProgram fs %{\n  uniform sampler2D texture;\n  ${solid('texture2D(texture, vec2(0.5)).rgb')}\n}%\n`,
  });
  for (const name of [/^toy/, /^sprite/]) {
    await choose(page, 'drafts', name);
    await drop(page, { 'wall.png': png(30, 60, 90) });
    await press(page, 'Use wall.png');
    await assertPicture(page, [30, 60, 90]);
  }
});

test('text opens as editors save it, and a file that cannot be used is named', async (t) => {
  const page = await open(t);
  const text = `// 蓝色\n${solid('0.0, 0.0, 1.0')}\n`;
  const wide = (each) => Buffer.from(each.replaceAll('\n', '\r\n'), 'utf16le');
  const saved = {
    'marked.frag': `\ufeff${text}`,
    'little.frag': wide(`\ufeff${text}`),
    'big.frag': wide(`\ufeff${text}`).swap16(),
    'bare.frag': wide(text),
    'gbk.frag': Buffer.from(text.replace('蓝色', '\xc0\xb6\xc9\xab'), 'latin1'),
  };
  for (const [name, data] of Object.entries(saved)) {
    await drop(page, { [name]: data });
    assert.deepEqual([`${await page.locator('#name').inputValue()}.frag`, await source(page)], [name, text]);
  }
  await drop(page, {
    'none.png': '',
    'blank.glsl': '\ufeff\r\n',
    'photo.glsl': png(1, 2, 3),
    'long.glsl': '/'.repeat(256 * 1024 + 1),
    'post.html': '<p>Hello',
  });
  const expected = [
    /^none.png is empty/,
    /^blank.glsl is empty/,
    /^photo.glsl is not a shader/,
    /^long.glsl is larger than 256 KB/,
    /^post.html holds no/,
  ];
  const told = await news(page);
  assert.equal(told.length, expected.length);
  for (const [i, pattern] of expected.entries()) assert.match(told[i], pattern);
  assert.deepEqual([await source(page), await files(page)], [text, []]);
});

test('a saved page opens from disk with nothing beside it, and reopens as a draft', async (t) => {
  const folder = temporaryFolder(t);
  const page = await open(t);
  const text = `\n// </script></code></pre></fogbow-figure><!-- &lt; 雾
uniform float red; //! slider[0, 0, 1]
${textured('a+b & c.png').replace('.rgb', '.rgb + vec3(red, 0.0, 0.0)')}`;
  // Bytes after a PNG's end are ignored. These make it as long as a photo.
  const photo = Buffer.concat([png(0, 80, 160), Buffer.alloc(3 * 2 ** 20, 0xfb)]);
  await drop(page, { 'fog.glsl': text, 'a+b & c.png': photo });
  await slide(page, 0.8);
  const save = async (choice) => {
    const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'save', choice)]);
    await download.saveAs(join(folder, download.suggestedFilename()));
  };
  await save('Shader');
  await save('Web page');
  assert.equal(readFileSync(join(folder, 'fog.glsl'), 'utf8'), text);

  const copy = await rig.visit(t, pathToFileURL(join(folder, 'fog.html')).href, { offline: true });
  await assertPicture(copy, [204, 80, 160]);
  assert.deepEqual(copy.errors, []);

  const other = await open(t);
  await other.locator('#open').setInputFiles(join(folder, 'fog.html'));
  await idle(other);
  await reload(other);
  assert.deepEqual([await source(other), await files(other)], [text, ['a+b & c.png']]);
  await assertPicture(other, [204, 80, 160]);
  assert.deepEqual([...page.errors, ...other.errors], []);
});

test('two tabs on one draft share its files, keep both texts, and survive its deletion', async (t) => {
  const one = await open(t);
  await drop(one, { 'wall.frag': textured('wall.png') });
  const two = await newTab(one);
  await drop(one, { 'wall.png': png(5, 5, 200) });
  await two.locator('#files b').waitFor();
  await assertPicture(two, [5, 5, 200]);
  await typeAtEnd(one, '// one');
  await idle(one);
  await typeAtEnd(two, '// two');
  await idle(two);
  await reload(one);
  const texts = [await source(one)];
  await press(one, 'Restore');
  texts.push(await source(one));
  assert.deepEqual(texts.map((text) => text.slice(-3)).sort(), ['one', 'two']);

  await choose(one, 'drafts', 'Delete wall');
  await two.getByText('“wall” was deleted in another tab.').waitFor();
  await press(two, 'Undo');
  assert.match(await source(two), /\/\/ two$/);
  await assertPicture(two, [5, 5, 200]);
});

test('with storage switched off, drafts last as long as the page, which says so and asks before it closes', async (t) => {
  const init = () => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    }
  };
  const page = await open(t, 'playground.html', { init });
  assert.equal(await wouldAsk(page), false);
  await typeAtEnd(page, '// mine');
  assert.equal(await wouldAsk(page), true);
  await drop(page, { 'wall.frag': textured('wall.png'), 'wall.png': png(7, 70, 7) });
  assert.match(await page.locator('#warning').innerText(), /switched off.*wall, Ripples/);
  await choose(page, 'drafts', /^Ripples/);
  assert.match(await source(page), /\/\/ mine$/);
  await choose(page, 'drafts', /^wall/);
  await assertPicture(page, [7, 70, 7]);
  assert.deepEqual(page.errors, []);
});

test('when storage is full the reader is told, and what still fits is kept', async (t) => {
  // Chromium remembers the quota once a page has used any of it.
  const page = await open(t, 'index.html');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: rig.server.origin, quotaSize: 2 ** 20 });
  await page.goto(page.url().replace('index', 'playground'));
  await idle(page);
  const noise = randomBytes(4 * 2 ** 20);
  await drop(page, { 'wall.frag': textured('wall.png'), 'wall.png': Buffer.concat([png(9, 9, 99), noise]) });
  await assertPicture(page, [9, 9, 99]);
  assert.match(await page.locator('#warning').innerText(), /full.*“wall”/);
  assert.equal(await wouldAsk(page), true);
  await drop(page, { 'wall.png': png(9, 99, 9) });
  assert.equal(await wouldAsk(page), false);

  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage[`filler ${size}`] = 'x'.repeat(size);
      } catch {}
    }
  });
  await typeAtEnd(page, '// mine');
  await page.getByText('Your edit could not be saved').waitFor();
  assert.equal(await wouldAsk(page), true);
  await choose(page, 'new', 'Blank');
  await reload(page);
  await choose(page, 'drafts', /^wall/);
  assert.match(await source(page), /\/\/ mine$/);
  await assertPicture(page, [9, 99, 9]);
});

test('the texts that the first playground left in a tab become drafts, once', async (t) => {
  const page = await open(t);
  const texts = [solid('vec3(0.2)'), solid('vec3(0.4)')];
  await page.evaluate((texts) => sessionStorage.setItem('fogbow-playground', JSON.stringify(texts)), texts);
  await reload(page);
  await reload(page);
  assert.deepEqual(await drafts(page), ['Recovered 2', 'Recovered']);
  assert.equal(await source(page), texts[1]);
  await choose(page, 'drafts', /^Recovered (?!2)/);
  assert.equal(await source(page), texts[0]);
});

test('every example is offered in both languages, and opens without a complaint', async (t) => {
  const [en, zh] = ['en', 'zh'].map((language) =>
    JSON.parse(readFileSync(new URL(`../../web/site/${language}/playground.json`, import.meta.url))),
  );
  const shaders = readdirSync(`${DIST}site/examples`).filter((name) => name.endsWith('.glsl'));
  assert.deepEqual(
    Object.keys(en.examples)
      .map((name) => `${name}.glsl`)
      .sort(),
    shaders.sort(),
  );
  for (const part of ['examples', 'words']) assert.deepEqual(Object.keys(zh[part]), Object.keys(en[part]));
  const page = await open(t, 'zh/playground.html', { viewport: { width: 375, height: 667 } });
  for (const [name, title] of Object.entries(zh.examples)) {
    await choose(page, 'new', new RegExp(`^${title}$`));
    assert.equal(await source(page), readFileSync(`${DIST}site/examples/${name}.glsl`, 'utf8'));
    assert.deepEqual(
      await page.evaluate(() => figure.diagnostics.filter(({ severity }) => severity !== 'note')),
      [],
    );
  }
  assert.equal((await drafts(page)).length, 1);
  assert.deepEqual(page.errors, []);
});

test('on a laptop the editor stands beside its picture, and the inspector hides neither', async (t) => {
  const page = await open(t);
  const isBeside = async (part) => {
    const [picture, tool] = [await boxOf(page, 'picture'), await boxOf(page, part)];
    return tool.x === picture.x + picture.width && (await page.locator(`[part~=${part}]`).isVisible());
  };
  assert.ok(await isBeside('editor'));
  await press(page, 'Code');
  assert.equal((await boxOf(page, 'picture')).width, (await page.locator('#figure-1').boundingBox()).width);
  await press(page, 'Inspect a pixel');
  assert.ok(await isBeside('inspector'));
  await press(page, /^Code$/);
  assert.ok(await isBeside('editor'));
  const [inspector, editor] = [await boxOf(page, 'inspector'), await boxOf(page, 'editor')];
  assert.ok(inspector.x + inspector.width <= editor.x && inspector.height > 100);
});

test("a chapter's exercise is readable in full screen, in the light theme", async (t) => {
  const page = await open(t, 'triangles.html', { colorScheme: 'light' });
  const exercise = page.locator('fogbow-figure[editable]');
  await exercise.evaluate((each) => each.settled());
  await exercise.getByRole('button', { name: 'Full screen' }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  const clip = await exercise.locator('.cm-scroller').boundingBox();
  const { data } = decodePng(await page.screenshot({ clip }));
  const greens = data.filter((_, i) => i % 4 === 1).sort();
  const [ground, ink] = [greens[greens.length >> 1], greens.at(-200)];
  assert.ok(ground < 50 && ink > 170, `${ink} on ${ground}`);
});

test('Share and Export open in view on the front page', async (t) => {
  const page = await open(t, 'index.html');
  for (const [name, part] of [
    ['Share', 'share'],
    ['Export', 'export'],
  ]) {
    await page.evaluate(() => scrollTo(0, 0));
    await press(page, name);
    await page.waitForFunction(
      ([part, height]) => {
        const { top, bottom } = figure.shadowRoot.querySelector(`[part~=${part}]`).getBoundingClientRect();
        return top > 0 && bottom > top + 50 && bottom <= height;
      },
      [part, LAPTOP.height],
    );
    await press(page, name);
  }
});

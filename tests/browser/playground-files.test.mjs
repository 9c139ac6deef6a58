// Files on their way into the playground, and out of it.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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
  png,
  press,
  reload,
  slide,
  solid,
  source,
  textured,
  typeAtEnd,
  useSite,
} from './desk.mjs';

const { rig, open } = useSite();

const news = (page) => page.locator('#news span').allTextContents();

function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'fogbow-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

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

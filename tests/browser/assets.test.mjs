// Images, cubemaps and models from files that the tests write themselves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Document, NodeIO } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { ES3, figureOf, pixelOf } from './frames.mjs';
import { assertColor, exported, STRICT_CSP, shown, useBrowser } from './harness.mjs';

const rig = useBrowser();

const serve = (path, body) => rig.server.files.set(path, { body, type: 'application/octet-stream' });

/** `colorAt` counts rows from the top. */
function png(width, height, colorAt, gamma) {
  const image = Object.assign(new PNG({ width, height }), { gamma });
  for (let i = 0; i < width * height; i++)
    image.data.set([...colorAt(i % width, Math.floor(i / width)), 255].slice(0, 4), 4 * i);
  return PNG.sync.write(image, { filterType: 0, deflateLevel: 1 });
}

const sampling = (declaration, expression) =>
  `${ES3}uniform vec2 resolution;\nuniform highp ${declaration}\nvoid main() { vec2 uv = gl_FragCoord.xy / resolution; color = ${expression}; }`;

async function messagesOf(page) {
  await page.waitForFunction(() => figure.diagnostics.every(({ message }) => !/^[a-z-]+ /.test(message)));
  return page.evaluate(() =>
    figure.diagnostics.map(({ severity, message }) => `${severity}: ${message}`).join('\n'),
  );
}

test("an image gives its file's bytes whatever its gamma or alpha, upright, with a filter and a wrap from controls", async (t) => {
  serve(
    '/gamma.png',
    png(1, 2, (_, y) => (y ? [128, 128, 255, 0] : [0, 40, 0]), 1),
  );
  const declaration = `sampler2D map; //! texture["gamma.png"] filter=filtering wrap=wrapping
//! combobox[0, nearest, linear] name=filtering
//! combobox[0, repeat, clamp] name=wrapping`;
  const page = await rig.open(t, figureOf(sampling(declaration, 'texture(map, 2.0 * uv)')));
  const rows = async () =>
    exported(page, 64, 64).then((picture) => [4, 20, 36].map((y) => picture.at(0, y)[1]));
  assert.deepEqual(await rows(), [128, 40, 128]);
  await page.evaluate(() => [figure.set('wrapping', 'clamp'), figure.set('filtering', 'linear')]);
  assertColor(await rows(), [128, 128 - 88 * (20.5 / 16 - 0.5), 40], 1);
});

test('a photo that is too large is scaled down, and the figures of a page share one copy', async (t) => {
  serve(
    '/wide.png',
    png(6000, 30, (x) => (x < 3000 ? [200, 0, 0] : [0, 0, 200])),
  );
  const source = sampling(
    'sampler2D map; //! texture["wide.png"]',
    'texture(map, uv) + vec4(0, textureSize(map, 0).x == 4096, 0, 0)',
  );
  const page = await rig.open(t, figureOf(source).repeat(6));
  assertColor((await shown(page, 5)).at(50, 9), [0, 255, 200]);
  assert.equal(rig.server.requests.filter((path) => path === '/wide.png').length, 1);
});

test('six faces, a panorama and a Radiance picture each lie where GL and their formats say', async (t) => {
  const faces = Array.from({ length: 6 }, (_, face) => {
    serve(
      `/face${face}.png`,
      png(4, 4, (_, y) => [40 * face, y < 2 ? 255 : 0, 0]),
    );
    return `"face${face}.png"`;
  });
  serve(
    '/round.png',
    png(256, 128, (x, y) => [x, 255 - 2 * y, 0]),
  );
  // (3, 0.75, 0) everywhere.
  serve(
    '/light.hdr',
    Buffer.concat([
      Buffer.from('#?RADIANCE\n\n-Y 2 +X 4\n'),
      Buffer.alloc(32, Uint8Array.of(192, 48, 0, 130)),
    ]),
  );
  const source = sampling(
    `samplerCube six; //! cubemap[${faces}]
uniform samplerCube round; //! cubemap["round.png"]
uniform samplerCube bright; //! cubemap["light.hdr"]
uniform sampler2D plain; //! texture["light.hdr"]`.replace('round;', 'around;'),
    `vec4[](texture(six, vec3(-1, 0.6, 0)), texture(six, vec3(0, -0.6, -1)), texture(around, vec3(1, 1, 0)),
      (texture(bright, vec3(1)) + texture(plain, uv)) / 8.0)[int(4.0 * uv.x)]`,
  );
  const picture = await shown(await rig.open(t, figureOf(source)));
  const expected = [
    [40, 255, 0],
    [200, 0, 0],
    [191.5, 192, 0],
    [191, 48, 0],
  ];
  for (const [i, color] of expected.entries()) assertColor(picture.at(8 + 16 * i, 9), color);
});

test('the test card and a Radiance picture are upright where the origin is at the top left', async (t) => {
  // White over black.
  serve('/dusk.hdr', Buffer.from('#?RADIANCE\n\n-Y 2 +X 1\n\x80\x80\x80\x81\0\0\0\0', 'latin1'));
  for (const name of ['card', '"dusk.hdr"']) {
    const source = `uniform sampler2D map; //! texture[${name}] wrap=clamp
      varying vec2 v_uv0;
      void main() { gl_FragColor = texture2D(map, v_uv0); }`;
    const { at } = await exported(await rig.open(t, figureOf(source)), 64, 64);
    assert.ok(at(4, 60)[1] > at(4, 4)[1] + 100, `${name} is greener at its top`);
  }
});

test('samplers of every kind hold something with no annotation, even where a worker is forbidden', async (t) => {
  const source = sampling(
    'samplerCube sky;\nuniform highp sampler3D fog;\nuniform highp sampler2DShadow shade;',
    'vec4(texture(sky, vec3(0, 1, 0)).b, textureLod(fog, vec3(0.5), 9.0).r, texture(shade, vec3(0.5)), 1)',
  );
  const page = await rig.open(t, figureOf(source).replace(/style="[^"]*"/, ''), {
    headers: { 'Content-Security-Policy': `${STRICT_CSP}; worker-src 'none'` },
  });
  const [sky, ...others] = (await exported(page, 8, 8)).at(4, 4);
  assert.ok(sky > 150);
  assertColor(others, [127.5, 255], 4);
});

const showing = (url) => `#version 300 es
precision highp float;
//! camera[0, 0, 1]
//! scene["${url}"]
uniform sampler2D map;
in vec3 color, normal;
in vec2 uv;
out vec4 result;
void main() { result = vec4(color * texture(map, uv).rgb * normal.z, 1); }`;

/** Green above and white below. */
const BANDS = png(1, 64, (_, y) => (y < 32 ? [0, 255, 0] : [255, 255, 255]));

/** A textured square beside a red one, which make a rectangle of 2 by 1. */
async function assertSquares(page) {
  const picture = await shown(page);
  const points = [
    [-0.5, 0.25],
    [-0.5, -0.25],
    [0.9, 0.4],
    [1.1, 0],
    [0.5, 0.6],
  ];
  const colors = [
    [0, 255, 0],
    [255, 255, 255],
    [255, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const [i, point] of points.entries())
    assertColor(picture.at(...pixelOf(...point)), colors[i], 2, `${point}`);
  assert.equal(await messagesOf(page), '');
}

function squares() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, ...numbers) =>
    document.createAccessor().setType(type).setBuffer(buffer).setArray(Float32Array.from(numbers));
  const square = (material) =>
    document.createMesh().addPrimitive(
      document
        .createPrimitive()
        .setMode(6)
        .setMaterial(material)
        .setAttribute('POSITION', accessor('VEC3', 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0))
        .setAttribute('TEXCOORD_0', accessor('VEC2', 0, 1, 1, 1, 1, 0, 0, 0)),
    );
  const texture = document.createTexture().setImage(BANDS).setMimeType('image/png');
  const red = document
    .createNode()
    .setMesh(square(document.createMaterial().setBaseColorFactor([1, 0, 0, 1])));
  const left = document.createNode().setMesh(square(document.createMaterial().setBaseColorTexture(texture)));
  document
    .createScene()
    .addChild(left.setScale([30, 30, 30]).addChild(red.setTranslation([2, 0, 0]).setScale([-1, 1, 1])));
  return document;
}

test('OBJ, glTF and GLB give the same model: placed, fitted, coloured and textured, with normals made', async (t) => {
  serve('/art/bands.png', BANDS);
  serve('/art/two.mtl', 'newmtl left\nmap_Kd bands.png\nnewmtl right\nKd 1 0 0\n');
  const corners = [0, 5, 10].map((x) => `v ${x} 0 7\nv ${x} 5 7\n`).join('');
  serve(
    '/art/two.obj',
    `mtllib two.mtl\n${corners}vt 0 0\nvt 0 1\nusemtl left\nf 1/1 3/1 4/2 2/2\nusemtl right\nf 3 5 6 4\n`,
  );
  serve('/art/two.glb', await new NodeIO().writeBinary(squares()));
  const { json, resources } = await new NodeIO().writeJSON(squares(), { basename: 'two' });
  for (const [name, bytes] of Object.entries(resources)) serve(`/art/${name}`, bytes);
  serve('/art/two.gltf', JSON.stringify(json));
  for (const type of ['obj', 'glb', 'gltf'])
    await assertSquares(await rig.open(t, figureOf(showing(`art/two.${type}`))));
});

test('a model is read in a worker, or in the page if that forbids one, also by the standalone script', async (t) => {
  serve('/two.glb', await new NodeIO().writeBinary(squares()));
  const init = () => {
    window.answers = 0;
    window.Worker = class extends Worker {
      constructor(url) {
        super(url);
        this.addEventListener('message', () => window.answers++);
      }
    };
  };
  for (const head of [undefined, '<script src="/dist/fogbow.standalone.js"></script>']) {
    for (const [headers, answers] of [
      [{}, 1],
      [{ 'Content-Security-Policy': "worker-src 'none'" }, 0],
    ]) {
      const page = await rig.open(t, figureOf(showing('two.glb')), { head, headers, init });
      await assertSquares(page);
      assert.deepEqual(await page.evaluate(() => [window.answers, window.onmessage]), [answers, null]);
    }
  }
});

test('a model finds its materials and images among the files that the page hands over', async (t) => {
  const page = await rig.open(t, figureOf(showing('x').replace('"x"', 'cube')));
  const { json, resources } = await new NodeIO().writeJSON(squares(), { basename: 'my model' });
  const files = Object.entries({ ...resources, 'given.gltf': Buffer.from(JSON.stringify(json)) });
  await page.evaluate(
    ([files, source]) => {
      figure.files = Object.fromEntries(
        files.map(([name, bytes]) => [name, new Blob([Uint8Array.from(bytes)])]),
      );
      return Object.assign(figure, { source }).settled();
    },
    [files.map(([name, bytes]) => [name, [...bytes]]), showing('models/given.gltf')],
  );
  await assertSquares(page);
});

test('a slip in the name of a model is reported, and the last model stays', async (t) => {
  serve('/two.glb', await new NodeIO().writeBinary(squares()));
  const page = await rig.open(t, figureOf(showing('two.glb')));
  for (const name of ['two.gl', 'two.g']) {
    await page.evaluate((source) => Object.assign(figure, { source }).settled(), showing(name));
    assert.match(await messagesOf(page), /error: .*404/);
    assertColor((await exported(page, 64, 64)).at(...pixelOf(0.9, 0.4)), [255, 0, 0]);
  }
});

test('a model that is broken or unsupported is named, with the cause', async (t) => {
  const glb = await new NodeIO().writeBinary(squares());
  const gltf = (more) => JSON.stringify({ asset: { version: '2.0' }, ...more });
  const cases = [
    ['cut.glb', glb.subarray(0, 300), /error: cut.glb is cut off/],
    ['hole.obj', 'v 0 0 0\nf 1 2 3\n', /error: A face of hole.obj/],
    ['notes.obj', 'Dear reader,', /error: Found no triangles in notes.obj/],
    [
      'draco.gltf',
      gltf({ extensionsRequired: ['KHR_draco_mesh_compression'] }),
      /draco.gltf needs .*KHR_draco/,
    ],
    ['alone.gltf', gltf({ buffers: [{ uri: 'lost.bin', byteLength: 4 }] }), /error: .*lost.bin/],
    ['plain.obj', 'mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n', /warning: .*lost.mtl/],
  ];
  const page = await rig.open(t, figureOf(showing('x').replace('"x"', 'cube')));
  for (const [name, body, message] of cases) {
    serve(`/${name}`, body);
    await page.evaluate((source) => Object.assign(figure, { source }).settled(), showing(name));
    assert.match(await messagesOf(page), message);
  }
});

// A large model that turns, in Fogbow and in three.js with its own loaders.
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { TorusKnotGeometry, Vector3 } from 'three';
import { pageHtml } from '../browser/harness.mjs';
import { SURFACE } from './peers/passes.mjs';
import { interleaved, SLOW_NETWORK, SMALL_WINDOW } from './rig.mjs';

/** A knot with a rough surface, as a scan has, so that its numbers compress no better than real ones. */
function roughKnot(triangles) {
  const around = Math.round(Math.sqrt(triangles / 40));
  const knot = new TorusKnotGeometry(1, 0.35, Math.round(triangles / 2 / around), around);
  const { position, normal } = knot.attributes;
  for (let i = 0, point = new Vector3(), outwards = new Vector3(); i < position.count; i++) {
    const { x, y, z } = point.fromBufferAttribute(position, i);
    const bumps = Math.sin(17 * x) * Math.sin(19 * y) * Math.sin(23 * z);
    const grain = Math.sin(7919 * (x + 2 * y + 3 * z)) / around;
    position.setXYZ(
      i,
      ...point.addScaledVector(outwards.fromBufferAttribute(normal, i), 0.04 * bumps + 0.2 * grain),
    );
  }
  knot.computeVertexNormals();
  const scale = 2 / Math.max(...knot.center().boundingBox.getSize(new Vector3()));
  knot.scale(scale, scale, scale);
  return { positions: position.array, normals: normal.array, indices: knot.index.array };
}

function documentOf({ positions, normals, indices }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const vectors = (array) => accessor('VEC3', array).setNormalized(!(array instanceof Float32Array));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', vectors(positions))
    .setAttribute('NORMAL', vectors(normals))
    .setIndices(accessor('SCALAR', indices));
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return document;
}

const WRITERS = {
  obj({ positions, normals, indices }) {
    const lines = (keyword, numbers, spell) =>
      Array.from(
        { length: numbers.length / 3 },
        (_, i) => `${keyword} ${Array.from(numbers.subarray(3 * i, 3 * i + 3), spell).join(' ')}\n`,
      ).join('');
    // With as many digits as Blender writes.
    return (
      lines('v', positions, (x) => x.toFixed(6)) +
      lines('vn', normals, (x) => x.toFixed(4)) +
      lines('f', indices, (i) => `${i + 1}//${i + 1}`)
    );
  },
  glb: (mesh) => new NodeIO().writeBinary(documentOf(mesh)),
};

/** As an author who has a build step of their own would give it to three.js: 16-bit positions and 8-bit normals. */
async function compressedGlb({ positions, normals, indices }) {
  const document = documentOf({
    positions: Int16Array.from(positions, (x) => Math.round(32_767 * x)),
    normals: Int8Array.from(normals, (x) => Math.round(127 * x)),
    indices,
  });
  const extensions = [EXTMeshoptCompression, KHRMeshQuantization];
  for (const each of extensions) document.createExtension(each).setRequired(true);
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions(extensions)
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}

const figureOf = (
  file,
  pass = '',
) => `<fogbow-figure style="width: 800px"><script type="x-shader/x-fragment">#version 300 es
precision highp float;
${pass}
//! camera[0, 30, 1]
//! scene["${file}"] spin=30
//! cull[back]
in vec3 normal;
out vec4 fragColor;
${SURFACE}
</script></fogbow-figure>`;

/** Gives the path of each contender's page. three.js's preloads its model, as a built page does. */
async function serveModel(rig, triangles, format) {
  const [folder, file] = [`/${triangles}-${format}/`, `knot.${format}`];
  const mesh = roughKnot(triangles);
  await rig.serveBuilt(folder, {
    [file]: await WRITERS[format](mesh),
    'built.html': pageHtml(figureOf(file), { head: '' }),
    // A pass with a size of its own is never coarse.
    'sharp.html': pageHtml(figureOf(file, '//! pass[picture] size=1'), { head: '' }),
  });
  rig.serve(`${folder}unbuilt.html`, pageHtml(figureOf(file)));
  rig.serve(`${folder}compressed.glb`, await compressedGlb(mesh));
  for (const [page, peer, model] of [
    ['three', format, file],
    ['meshopt', 'meshopt', 'compressed.glb'],
  ]) {
    await rig.servePeer(peer);
    const head = `<script type="module" src="/${peer}.js"></script><link rel="preload" as="fetch" crossorigin href="${model}">`;
    const body = `<canvas width="800" height="450" data-model="${model}"></canvas>`;
    rig.serve(`${folder}${page}.html`, pageHtml(body, { head }));
  }
  return (name) => `${folder}${name}.html`;
}

function load(rig, path, network) {
  return rig.withPage('', { path, network, ...SMALL_WINDOW }, async (page, { bytes }) => {
    await page.waitForFunction(() => watch.firstDrawAt, null, { polling: 100, timeout: 60_000 });
    const ms = await page.evaluate(
      () => watch.firstDrawAt - performance.getEntriesByType('navigation')[0].responseEnd,
    );
    return [ms, bytes() / 1000];
  });
}

function turn(rig, path) {
  return rig.withPage('', { path, ...SMALL_WINDOW }, (page) =>
    page.evaluate(async () => {
      await watch.until(() => watch.pictures > 3);
      await watch.rate(700);
      return watch.rate(1500);
    }),
  );
}

/** The larger would take minutes on the slow network, and is where the time to read a file shows. */
const CASES = [
  ['100k', 100_000, SLOW_NETWORK, 3],
  ['1M', 1_000_000, undefined, 1],
];

export async function benchModels(rig, only = '') {
  const rows = [];
  for (const [size, triangles, network, rounds] of CASES) {
    for (const format of Object.keys(WRITERS).filter((each) => `${size}-${each}`.includes(only))) {
      const pathOf = await serveModel(rig, triangles, format);
      // Where the network sets these times, one round is enough.
      const loads = await interleaved(
        ['built', 'unbuilt', 'three', 'meshopt'],
        (name) => load(rig, pathOf(name), network),
        network ? 1 : 5,
      );
      const turns = await interleaved(['built', 'sharp', 'three'], (name) => turn(rig, pathOf(name)), rounds);
      const add = (measure, ours, theirs, ratio = theirs / ours) =>
        rows.push({ '': `${size} ${format}: ${measure}`, Fogbow: ours, 'three.js': theirs, ratio });
      const where = network ? '' : ', on localhost';
      add('KB gzipped', loads.built[1], loads.three[1]);
      add(`ms to first draw${where}`, loads.built[0], loads.three[0]);
      add('the same with no build step', loads.unbuilt[0], loads.three[0]);
      add('built, beside a GLB that meshopt has compressed', loads.built[0], loads.meshopt[0]);
      const [theirs] = turns.three;
      for (const [ours, width] of [turns.sharp, turns.built])
        add(`frames/s, Fogbow ${width} pixels wide`, ours, theirs, ours / theirs);
    }
  }
  return rows;
}

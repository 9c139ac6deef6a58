// The npm package, packed from dist/ and installed outside the checkout, works in each way that people use it.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cp, mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build, createServer, preview } from 'vite';
import { assertColor, differing, exported, pageHtml, settleAll, useBrowser } from './harness.mjs';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const FIGURES = `<fogbow-figure id="own" editable><pre><code>
uniform float level; //! slider[0, 0.4, 1]
void main() { gl_FragColor = vec4(level, 0.0, 1.0, 1.0); }</code></pre></fogbow-figure>
<fogbow-figure id="sky" lesson="sky" step="bow" values="radius=10"></fogbow-figure>`;

const rig = useBrowser();
let scratch;
let project;
let packed;

async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd }).catch((error) => {
    throw new Error(error.stdout + error.stderr);
  });
  return stdout;
}

const write = (name, text) => writeFile(join(project, name), text);

before(async () => {
  scratch = await realpath(await mkdtemp(join(tmpdir(), 'fogbow-')));
  project = join(scratch, 'my blog');
  await mkdir(project);
  await write('package.json', '{ "private": true, "type": "module" }');
  const flags = ['--ignore-scripts', '--json', '--pack-destination', scratch];
  [packed] = JSON.parse(await run(ROOT, 'npm', 'pack', ...flags));
  await run(project, 'npm', 'install', '--offline', '--no-audit', join(scratch, packed.filename));
});
after(() => rm(scratch, { recursive: true, force: true }));

/** Uses every file that loads on demand: the parser, the editor, the optics' worker, the probe and the GIF encoder. */
async function assertWorks(t, url) {
  const page = await rig.visit(t, url);
  await page.locator('[part~=editor] [contenteditable]').waitFor();
  await settleAll(page);
  assertColor((await exported(page, 8, 8, '#own')).at(4, 4), [102, 0, 255]);
  const { gif, color } = await page.evaluate(async () => ({
    gif: await (await figure.toBlob({ type: 'image/gif', width: 16, sweep: 'level' })).slice(0, 6).text(),
    color: (await figure.probe(0.5, 0.5)).color,
  }));
  assert.equal(gif, 'GIF89a');
  assertColor(color, [0.4, 0, 1], 1e-6);
  const unpacked = await rig.open(t, FIGURES);
  assert.equal(differing(await exported(page, 96, 54, '#sky'), await exported(unpacked, 96, 54, '#sky')), 0);
  assert.deepEqual(await page.evaluate(() => sky.diagnostics), []);
  assert.deepEqual(page.errors, []);
  return page;
}

async function assertServes(t, server) {
  t.after(() => server.close());
  return assertWorks(t, server.resolvedUrls.local[0]);
}

const LOCAL = { host: '127.0.0.1', port: 0 };
const viteOptions = (options) => ({
  root: project,
  configFile: false,
  logLevel: 'error',
  server: LOCAL,
  preview: LOCAL,
  ...options,
});

async function writeApp() {
  await write(
    'main.js',
    `import 'fogbow';
    import { loadOptics } from 'fogbow/optics';
    window.loadOptics = loadOptics;`,
  );
  const head = '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>';
  await write('index.html', pageHtml(FIGURES, { head }));
}

// Extinction tends to twice the geometric cross-section as a sphere grows.
const EXTINCTION = 'loadOptics().then((optics) => optics.efficiencies({ sizeParameter: 5000 }).qext)';
const assertNearTwo = (qext) => assert.ok(Math.abs(qext - 2) < 0.02, `qext is ${qext}`);

test('the tarball holds the built files, the types and the notices, and nothing else', () => {
  const paths = packed.files.map(({ path }) => path);
  const expected =
    /^(package\.json|README.*\.md|LICENSE|dist\/([\w.-]+\.(js|wasm)|embed\.(html|css)|icon\.svg|(command\/)?NOTICES\.txt|command\/fogbow\.js|types\/.+\.d\.ts))$/;
  assert.deepEqual(
    paths.filter((path) => !expected.test(path)),
    [],
  );
  for (const name of ['fogbow.js', 'fogbow.standalone.js', 'embed.html', 'optics.js', 'NOTICES.txt'])
    assert.ok(paths.includes(`dist/${name}`), name);
});

test('the notices name every npm package that web/ bundles, and travel inside the standalone script', async () => {
  const { packages } = JSON.parse(await readFile(join(ROOT, 'package-lock.json')));
  const bundled = new Set();
  for (const file of await readdir(join(ROOT, 'web'), { recursive: true })) {
    // The site and the command have notices of their own. Only the site's playground keeps drafts.
    if (!file.endsWith('.ts') || /^(site|cli|store.drafts)/.test(file)) continue;
    const text = await readFile(join(ROOT, 'web', file), 'utf8');
    for (const [, name] of text.matchAll(/from '((?:@[\w-]+\/)?[\w-]+)['/]/g)) bundled.add(name);
  }
  assert.ok(bundled.has('@codemirror/view'));
  const dist = join(project, 'node_modules/fogbow/dist');
  const notices = await readFile(join(dist, 'NOTICES.txt'), 'utf8');
  // A Set's loop also visits what is added on the way.
  for (const name of bundled) {
    const { license, dependencies = {} } = packages[`node_modules/${name}`];
    assert.ok(notices.includes(name), `${name} is not in the notices`);
    assert.equal(license, 'MIT', name);
    for (const dependency of Object.keys(dependencies)) bundled.add(dependency);
  }
  assert.ok((await readFile(join(dist, 'fogbow.standalone.js'), 'utf8')).includes(notices));
});

test('Node imports the element without a page, and computes with the optics', async () => {
  await write(
    'node.js',
    `import 'fogbow';
    import { loadOptics } from 'fogbow/optics';
    console.log(await ${EXTINCTION});`,
  );
  assertNearTwo(Number(await run(project, process.execPath, 'node.js')));
});

test('its command needs no other package, and has the notices of those built into it', async () => {
  await mkdir(join(project, 'public'));
  await write('public/index.html', pageHtml(FIGURES, { head: '' }));
  assert.match(await run(project, 'npx', '--offline', 'fogbow', 'build', 'public', '--no-posters'), /2/);
  assert.ok((await readdir(join(project, 'public/fogbow'))).includes('engine.wasm'));
  await rm(join(project, 'public'), { recursive: true });
  const notices = await readFile(join(project, 'node_modules/fogbow/dist/command/NOTICES.txt'), 'utf8');
  for (const name of ['parse5', 'markdown-it', 'linkedom'])
    assert.match(notices, new RegExp(`^${name} `, 'm'));
});

test('a strict TypeScript project checks against the types', async () => {
  await write(
    'use.ts',
    `import { FogbowFigure, type Param } from 'fogbow';
    import { loadOptics } from 'fogbow/optics';
    const figure: FogbowFigure = document.createElement('fogbow-figure');
    export const params: Param[] = figure.params;
    export const gif: Blob = await figure.toBlob({ type: 'image/gif', sweep: 'radius', signal: AbortSignal.abort() });
    document.addEventListener('fogbow-change', ({ detail }) => figure.set(detail.name, detail.value));
    export const phase: Float64Array[] = (await loadOptics()).phase([{ radiusUm: 10, wavelengthNm: 550 }], [180]);
    // @ts-expect-error
    figure.toBlob({ type: 'image/bmp' });
    // @ts-expect-error
    figure.link = '';
    // @ts-expect-error
    (await loadOptics()).efficiencies({ sizeParameter: '1' });`,
  );
  for (const module of ['nodenext', 'preserve']) {
    const flags = `--strict --noEmit --skipLibCheck false --target es2022 --module ${module} use.ts`;
    assert.equal(await run(project, join(ROOT, 'node_modules/.bin/tsc'), ...flags.split(' ')), '');
  }
});

test('a copy of its dist folder works from a plain script tag', async (t) => {
  const outDir = join(project, 'plain');
  await cp(join(project, 'node_modules/fogbow/dist'), join(outDir, 'fogbow'), { recursive: true });
  const head = '<link rel="icon" href="data:,"><script type="module" src="fogbow/fogbow.js"></script>';
  await write('plain/index.html', pageHtml(FIGURES, { head }));
  await assertServes(t, await preview(viteOptions({ build: { outDir } })));
});

test('it works in a Vite build, below the root of a site', async (t) => {
  await writeApp();
  const options = viteOptions({ base: '/blog/' });
  await build(options);
  const page = await assertServes(t, await preview(options));
  assertNearTwo(await page.evaluate(EXTINCTION));
});

test("it works in Vite's development server", async (t) => {
  await writeApp();
  const page = await assertServes(t, await (await createServer(viteOptions())).listen());
  assertNearTwo(await page.evaluate(EXTINCTION));
});

test('it takes its attributes as Vue and React hand them over', async (t) => {
  const page = await rig.open(t, '');
  await page.evaluate(() => {
    const attributes = { lesson: 'rainbow', step: 'ring' };
    for (const template of [attributes, { ...attributes, steps: 'disc ring' }]) {
      const element = document.createElement('fogbow-figure');
      for (const [name, value] of Object.entries(template)) {
        if (name in element) element[name] = value;
        else element.setAttribute(name, value);
      }
      document.body.append(element);
    }
  });
  await settleAll(page);
  const found = await page.$$eval('fogbow-figure', (figures) =>
    figures.map(({ step, shadowRoot }) => [step, shadowRoot.querySelectorAll('[part~=steps] button').length]),
  );
  assert.deepEqual(found, [
    ['ring', 0],
    ['ring', 2],
  ]);
});

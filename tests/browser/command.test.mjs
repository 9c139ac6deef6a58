// The `fogbow` command, run as its users run it, on sites and posts in a scratch folder.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { DomUtils, parseDocument } from 'htmlparser2';
import { lookup } from 'mrmime';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import {
  assertColor,
  DIST,
  decodePng,
  differing,
  exported,
  pageHtml,
  STRICT_CSP,
  settleAll,
  shown,
  useBrowser,
} from './harness.mjs';

const rig = useBrowser();

const solid = (blue) => `uniform float red; //! slider[0, 0.2, 1]
void main() { gl_FragColor = vec4(red, 0.0, ${blue}, 1.0); }`;
const TEXTURED = `uniform sampler2D image; //! texture["tile.png"]
void main() { gl_FragColor = texture2D(image, vec2(0.5)); }`;
const BROKEN = 'void main() { gl_FragColor = vec4(1.0); }\nuniform float a; //! slidr[0, 1, 2]';
const tile = (...rgb) => PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...rgb, 255]) });
const page = (body, lang) => pageHtml(body, { head: '', lang });
const figure = (attributes, inside = '') => `<fogbow-figure ${attributes}>${inside}</fogbow-figure>`;

function scratch(t, files) {
  const root = fs.mkdtempSync(join(tmpdir(), 'fogbow test '));
  t.after(() => fs.rmSync(root, { recursive: true }));
  const names = () =>
    fs.readdirSync(root, { recursive: true }).filter((name) => fs.statSync(join(root, name)).isFile());
  const folder = {
    names,
    bytes: (name) => fs.readFileSync(join(root, name)),
    text: (name) => String(folder.bytes(name)),
    write(name, content) {
      fs.mkdirSync(dirname(join(root, name)), { recursive: true });
      fs.writeFileSync(join(root, name), content);
    },
    remove: (name) => fs.rmSync(join(root, name), { recursive: true }),
    stamps: () => names().map((name) => [name, fs.statSync(join(root, name)).mtimeMs]),
    run: (line, env) =>
      new Promise((resolve) => {
        const options = { cwd: root, env: { ...process.env, LC_ALL: 'C', ...env } };
        execFile(`${DIST}command/fogbow.js`, line.split(' '), options, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, said: stdout + stderr }),
        );
      }),
    async succeed(line, env) {
      const { code, said } = await folder.run(line, env);
      assert.equal(code, 0, said);
      return said;
    },
    /** Serves `site/` under a sub-path and a strict policy. */
    visit(path, options) {
      const headers = { 'Content-Security-Policy': STRICT_CSP };
      for (const name of names())
        rig.server.files.set(encodeURI(`/blog/${name.slice('site/'.length)}`), {
          body: folder.bytes(name),
          type: lookup(name),
          headers,
        });
      rig.server.requests.length = 0;
      return rig.visit(t, `${rig.server.origin}/blog/${path}`, options);
    },
  };
  for (const entry of Object.entries(files)) folder.write(...entry);
  return folder;
}

const NO_BROWSER = { CHROMIUM: '/no/such/browser' };
const places = (said) => [...said.matchAll(/^(\S+:\d+): error: /gm)].map(([, place]) => place).sort();
const loadedCompiler = () => rig.server.requests.some((path) => /author(ed|ing)/.test(path));

test('check names the file and line of each mistake, at every step, with no browser', async (t) => {
  const fence = '```';
  const folder = scratch(t, {
    'bad.frag': BROKEN,
    'steps.glsl': `//! step[one] showpiece\n//! step[two]\n#ifdef STEP_TWO\nuniform float b; //! slider[x]\n#endif\n${solid('1.0')}`,
    'post.md': `An example: \`<fogbow-figure lesson="no">\`\n\n${fence}html\n${figure('lesson="no"')}\n${fence}\n
<fogbow-figure>\n\n${fence}glsl\n${BROKEN}\n${fence}\n\n</fogbow-figure>\n
${figure('lesson="fog" step="exp" values="density=thick"')}\n${figure('src="gone.glsl"')}\n${figure('src="own.glsl"')}\n
<fogbow-set values="green=1">words</fogbow-set>\n\n${figure('src="/gl/top.glsl"')}`,
    'post/own.glsl': solid('1.0'),
    'static/gl/top.glsl': solid('1.0'),
    'page.html': `<p>Text\n<fogbow-figure><script type="x-shader/x-fragment">\n${TEXTURED}</script></fogbow-figure>`,
  });
  const { code, said } = await folder.run('check .', NO_BROWSER);
  assert.equal(code, 1);
  assert.deepEqual(
    places(said),
    ['bad.frag:2', 'page.html:3', 'post.md:11', 'post.md:16', 'post.md:17', 'post.md:20', 'steps.glsl:4'],
    said,
  );
  await folder.succeed('check post static', NO_BROWSER);
  assert.match((await folder.run('check post.md', { LC_ALL: 'zh_CN.UTF-8' })).said, /找不到文件 gone\.glsl/);
});

test('check reads models, and misses the files that they name', async (t) => {
  const corners = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
  const gltf = { asset: { version: '2.0' }, buffers: [{ uri: 'gone.bin', byteLength: 4 }] };
  const models = {
    'plain.obj': `mtllib gone.mtl\n${corners}f 1 2 3`,
    'torn.obj': `${corners}f 1 2 99`,
    'half.gltf': JSON.stringify(gltf),
  };
  const folder = scratch(t, models);
  for (const name of Object.keys(models))
    folder.write(`${name}.glsl`, `\n//! scene["${name}"]\n${solid('1.0')}`);
  const { said } = await folder.run('check .');
  assert.deepEqual(places(said), ['half.gltf.glsl:2', 'torn.obj.glsl:2'], said);
  assert.match(said, /plain\.obj\.glsl:2: warning: .*gone\.mtl/);
  assert.match(said, /error: .*gone\.bin/);
});

test('every verb has help, and a wrong command line says what is wrong', async (t) => {
  const folder = scratch(t, { 'a.glsl': solid('1.0'), 'post.md': figure('src="a.glsl"') });
  for (const verb of ['check', 'build', 'render', 'flatten'])
    assert.match(await folder.succeed(`${verb} --help`), new RegExp(`^Usage: fogbow ${verb} `));
  for (const [line, message] of [
    ['bild .', /check, build, render, flatten/],
    ['build nowhere', /no folder nowhere/],
    ['build . --posters', /--no-posters/],
    ['render a.glsl', /Usage/],
    ['render a.glsl -o a.jpg', /\.png or \.gif/],
    ['render a.glsl -o a.png --width wide', /--width takes a number/],
    ['render a.glsl -o a.png', /CHROMIUM/],
    ['render fog -o a.png --step mist', /exp/],
    ['flatten post.md -o .', /replace the post/],
  ]) {
    const { code, said } = await folder.run(line, NO_BROWSER);
    assert.equal(code, 1, line);
    assert.match(said, message);
  }
  assert.deepEqual(folder.names(), ['a.glsl', 'post.md']);
});

test('a built figure draws in one round trip and with no compiler, until it is edited', async (t) => {
  const body = figure('src="a.glsl"') + figure('id="inline"', `<pre>${solid('1.0')}</pre>`);
  const folder = scratch(t, {
    'site/我的/index.html': page(body, 'zh'),
    'site/我的/a.glsl': TEXTURED,
    'site/我的/tile.png': tile(10, 200, 30),
  });
  folder.write('site/我的/alone.html', page(figure('src="a.glsl"'), 'zh'));
  await folder.succeed('build site --no-posters', NO_BROWSER);

  const alone = await folder.visit('我的/alone.html');
  assertColor((await shown(alone)).at(50, 50), [10, 200, 30]);
  // The panel and the words come later, and the picture does not wait for them.
  const named = await alone.$$eval('link, script', (tags) =>
    tags.map((each) => new URL(each.href ?? each.src).pathname),
  );
  assert.deepEqual(
    rig.server.requests
      .slice(1)
      .filter((path) => !/favicon|-(fittings|figure|rest)-/.test(path))
      .sort(),
    named.sort(),
  );

  const both = await folder.visit('我的/index.html');
  await both.evaluate(() => inline.set('red', 1));
  assertColor((await exported(both, 4, 4, '#inline')).at(1, 1), [255, 0, 255]);
  assert.ok(!loadedCompiler());
  await both.evaluate((source) => Object.assign(inline, { source }).settled(), solid('0.0'));
  assertColor((await exported(both, 4, 4, '#inline')).at(1, 1), [255, 0, 0]);
  assert.deepEqual([...alone.errors, ...both.errors], []);
});

test('a built figure that names no file needs no reader, unless its text has changed since', async (t) => {
  const folder = scratch(t, { 'site/index.html': page(figure('', `<pre>${solid('1.0')}</pre>`)) });
  await folder.succeed('build site --no-posters', NO_BROWSER);
  assertColor((await shown(await folder.visit('index.html'))).at(9, 9), [51, 0, 255]);
  assert.ok(!rig.server.requests.some((path) => /own-source|author/.test(path)));
  folder.write('site/index.html', folder.text('site/index.html').replace('0.0, 1.0, 1.0', '0.0, 0.0, 1.0'));
  assertColor((await shown(await folder.visit('index.html'))).at(9, 9), [51, 0, 0]);
});

test('a built model is packed, and its own files are read only for Share, for tangents, or if the pack is gone', async (t) => {
  const showing = (input) => `#version 300 es
    precision highp float;
    //! scene["art/wave.obj"]
    uniform sampler2D map;
    in vec3 ${input};
    in vec2 uv;
    out vec4 result;
    void main() { result = vec4(abs(${input}) * texture(map, uv).rgb + 0.3 * fract(uv.x), 1.0); }`;
  // More vertices and triangles than one slice holds.
  const SIDE = 260;
  const lines = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
    const face = [0, 1, SIDE + 1, SIDE].map((step) => `${i - SIDE + step}/${i - SIDE + step}`).join(' ');
    return `v ${x} ${y} ${9 * Math.sin(x / 20)}\nvt ${x / 99} ${y / 99}\n${x && y ? `f ${face}\n` : ''}`;
  });
  const folder = scratch(t, {
    'site/index.html': page(figure('src="a.glsl"')),
    'site/a.glsl': showing('normal'),
    'site/art/wave.obj': `mtllib wave.mtl\nusemtl green\n${lines.join('')}`,
    'site/art/wave.mtl': 'newmtl green\nmap_Kd tile.png',
    'site/art/tile.png': tile(100, 200, 130),
  });
  await folder.succeed('build site --no-posters', NO_BROWSER);
  const readItsOwn = () => rig.server.requests.some((path) => /wave\.obj|models-worker/.test(path));
  const edit = (page) =>
    page.evaluate((source) => Object.assign(figure, { source }).settled(), showing('tangent'));

  const packed = await folder.visit('index.html');
  const pictures = [await exported(packed, 200, 200)];
  assert.ok(!readItsOwn());
  await edit(packed);
  pictures.push(await exported(packed, 200, 200));

  const shared = await folder.visit('index.html');
  await shared.getByRole('button', { name: 'Share' }).click();
  await shared.waitForFunction(() =>
    figure.shadowRoot.querySelector('#share-element')?.value.includes('wave.mtl'),
  );

  folder.remove(folder.names().find((name) => name.endsWith('.mesh')));
  const own = await folder.visit('index.html');
  assert.ok(pictures[0].at(100, 100)[1] > 0);
  assert.ok(differing(await exported(own, 200, 200), pictures[0], 1) < 0.001);
  await edit(own);
  assert.equal(differing(await exported(own, 200, 200), pictures[1], 0), 0);
});

test('includes are compiled in and checked at their own lines, and a compiled-in control keeps its compiler', async (t) => {
  const main = '#include "lib/shade.glsl"\nvoid main() { gl_FragColor = vec4(shade(), 0.0, 0.0, 1.0); }';
  const counted = `#define COUNT 2 //! slider[1, 2, 5] step=1
    void main() { float list[COUNT]; gl_FragColor = vec4(float(list.length()) / 5.0, 0.0, 0.0, 1.0); }`;
  const folder = scratch(t, {
    'site/index.html': page(figure('src="a.glsl"')),
    'site/counted.html': page(figure('', `<pre>${counted}</pre>`)),
    'site/a.glsl': main,
    'site/lib/shade.glsl': '\nfloat shade() { return unknown; }',
  });
  assert.deepEqual(places((await folder.run('check site')).said), ['site/lib/shade.glsl:2']);
  folder.write('site/lib/shade.glsl', '\nfloat shade() { return 0.4; }');
  await folder.succeed('check site');
  await folder.succeed('build site --no-posters');
  const built = await folder.visit('index.html');
  assertColor((await shown(built)).at(9, 9), [102, 0, 0]);
  assert.ok(!loadedCompiler());
  const { events } = await built.evaluate(() => figure.trace(0.5, 0.5));
  assert.deepEqual(
    events.filter(({ name }) => name === 'return').map(({ file, line }) => [file, line]),
    [['lib/shade.glsl', 2]],
  );

  const live = await folder.visit('counted.html');
  await live.evaluate(() => Object.assign(figure, { compare: 'COUNT=1' }).set('COUNT', 4));
  await settleAll(live);
  assertColor((await shown(live)).at(9, 9), [204, 0, 0]);
  assertColor((await shown(live)).at(600, 9), [51, 0, 0]);
});

test('a figure opens from its source if that has changed, or if its compiled form is another version or gone', async (t) => {
  const folder = scratch(t, { 'site/index.html': page(figure('src="a.glsl"')), 'site/a.glsl': solid('1.0') });
  await folder.succeed('build site --no-posters');
  const compiled = folder.names().find((name) => name.endsWith('.json'));
  const original = JSON.parse(folder.text(compiled));
  for (const [text, source, blue] of [
    [JSON.stringify(original), solid('0.0'), 0],
    [JSON.stringify({ ...original, version: 'other', lessons: [{}] }), solid('1.0'), 255],
    ['<!doctype html>Not found', solid('1.0'), 255],
  ]) {
    folder.write(compiled, text);
    folder.write('site/a.glsl', source);
    assertColor((await exported(await folder.visit('index.html'), 4, 4)).at(1, 1), [51, 0, blue]);
    assert.ok(loadedCompiler());
  }
});

test('build touches only what it must, in any encoding, and leaves a page with an error as it was', async (t) => {
  const gbk = Buffer.concat([
    Buffer.from('<meta charset=gbk><P CLASS=x>'),
    Buffer.of(0xb2, 0xca, 0xba, 0xe7),
    Buffer.from(`\r\n${figure("lesson='fog'")}`),
  ]);
  const files = {
    'site/gbk.html': gbk,
    'site/plain.html': page('Fogbow'),
    'site/bad.html': `\n${figure('', `<pre>${BROKEN}</pre>`)}`,
  };
  const folder = scratch(t, files);
  const { code, said } = await folder.run('build site --no-posters');
  assert.deepEqual([code, places(said)], [1, ['site/bad.html:3']]);
  for (const name of ['site/plain.html', 'site/bad.html']) assert.equal(folder.text(name), files[name]);
  const built = folder.bytes('site/gbk.html').toString('latin1');
  assert.match(built, /<script type="module" src="fogbow\/fogbow\.js"/);
  assert.equal(built.replace(/<[^<>]* data-fogbow>|<\/script>/g, ''), gbk.toString('latin1'));
});

test("a blog's posts, home page and feeds get posters, and only those that changed are drawn again", async (t) => {
  const text = figure('src="a.glsl" alt="A &quot;tile&quot;"') + figure('', `<pre>${TEXTURED}</pre>`);
  const article = (name) =>
    `<article><h1><a href="/blog/${name}/">${name}</a></h1><p><a href="/blog/one/">see</a></p>${text}</article>`;
  const inFeed = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const files = {
    'site/index.html': page(article('one') + article('two')),
    'site/rss.xml': `<rss><channel><item><link>https://example.com/blog/one/</link><description>${inFeed}</description></item></channel></rss>`,
    'site/atom.xml': `<feed><entry><link href="https://example.com/blog/two"/><content type="html"><![CDATA[${text}]]></content></entry></feed>`,
  };
  for (const [name, blue] of [
    ['one', 0],
    ['two', 1],
  ])
    Object.assign(files, {
      [`site/${name}/index.html`]: page(article(name)),
      [`site/${name}/a.glsl`]: solid(`${blue}.0`),
      [`site/${name}/tile.png`]: tile(0, 200, 255 * blue),
    });
  const folder = scratch(t, files);
  const head = '<script type="module" src="/dist/fogbow.js"></script>';
  folder.write('site/unbuilt.html', pageHtml(article('one') + article('two'), { head }));
  const unbuilt = await folder.visit('unbuilt.html');
  folder.remove('site/unbuilt.html');
  assert.match(await folder.succeed('build site --cache kept'), /Posters drawn: 4\./);
  const stamps = folder.stamps();
  await folder.succeed('build site --cache kept', NO_BROWSER);
  assert.deepEqual(folder.stamps(), stamps);

  const colors = [
    [51, 0, 0],
    [0, 200, 0],
    [51, 0, 255],
    [0, 200, 255],
  ];
  const home = await folder.visit('index.html');
  const still = await folder.visit('index.html', { javaScriptEnabled: false, settle: false });
  for (const [i, color] of colors.entries()) {
    for (const each of [home, unbuilt]) assertColor((await shown(each, i)).at(50, 50), color);
    assertColor(
      decodePng(await still.locator('fogbow-figure > img').nth(i).screenshot()).at(50, 50),
      color,
      6,
    );
  }
  assert.deepEqual(home.errors, []);
  const posters = await still.$$eval('img', (images) =>
    images.map(({ src }) => `https://example.com${new URL(src).pathname}`),
  );
  const inFeeds = ['rss', 'atom'].flatMap((name) => {
    const html = DomUtils.textContent(parseDocument(folder.text(`site/${name}.xml`), { xmlMode: true }));
    return DomUtils.getElementsByTagName('img', parseDocument(html)).map(({ attribs }) => attribs);
  });
  assert.deepEqual(
    inFeeds.map(({ src }) => src),
    posters,
  );
  assert.equal(inFeeds[0].alt, 'A "tile"');

  folder.remove('site');
  for (const entry of Object.entries({ ...files, 'site/two/tile.png': tile(9, 9, 9) }))
    folder.write(...entry);
  assert.match(await folder.succeed('build site --cache kept'), /Posters drawn: 1\./);
  assert.equal(folder.names().filter((name) => name.endsWith('.webp')).length, 8);
});

test('many posters each show their own figure, at the pass that it names', async (t) => {
  const passes = `//! pass[first]\n//! pass[last]\n#ifdef PASS_FIRST\n${solid('1.0')}\n#else
    uniform sampler2D first;\nvoid main() { gl_FragColor = texture2D(first, vec2(0.5)).grba; }\n#endif`;
  const reds = Array.from({ length: 21 }, (_, i) => i / 20);
  const body = reds.map((red) => figure(`src="a.glsl" aspect="20" pass="first" values="red=${red}"`));
  const folder = scratch(t, { 'site/index.html': page(body.join('')), 'site/a.glsl': passes });
  assert.match(await folder.succeed('build site'), /Figures: 21, on pages: 1\..* Posters drawn: 21\./);
  const still = await folder.visit('index.html', { javaScriptEnabled: false, settle: false });
  for (const [i, red] of reds.entries())
    assertColor(decodePng(await still.locator('img').nth(i).screenshot()).at(9, 9), [255 * red, 0, 255], 4);
});

test('a child image is the poster', async (t) => {
  rig.server.files.set('/poster.png', { body: tile(0, 90, 200), type: 'image/png' });
  const waiting = await rig.open(
    t,
    figure('confirm', `<img src="/poster.png" alt="Blue"><pre>${solid('1.0')}</pre>`),
  );
  await waiting.getByRole('img', { name: 'Blue' }).evaluate((image) => image.decode());
  assertColor((await shown(waiting)).at(5, 300), [0, 90, 200]);
});

test('render draws a PNG or a GIF, and writes nothing if it cannot', async (t) => {
  const folder = scratch(t, { 'a.glsl': `uniform float time;\n${solid('-time')}` });
  await folder.succeed('render a.glsl -o out/a.png --values red=0.8 --time -0.4 --width 32 --height 20');
  const png = decodePng(folder.bytes('out/a.png'));
  assert.deepEqual([png.width, png.height], [32, 20]);
  assertColor(png.at(3, 3), [204, 0, 102]);
  await folder.succeed('render a.glsl -o out/a.gif --sweep red --frames 6 --width 16');
  assert.equal(new GifReader(folder.bytes('out/a.gif')).numFrames(), 6);
  const { code, said } = await folder.run('render a.glsl -o out/b.png --width 5000');
  assert.deepEqual([code, /4096/.test(said), folder.names().length], [1, true, 3], said);
});

test('flatten gives a post images for figures, and plain words for the rest', async (t) => {
  const code = '```glsl';
  const post = (...parts) =>
    `---\ntitle: 彩虹\n---\n\n![Mine](mine.png) ![](<图 1.png>) ![](shot(2).png) ![][last]\n\n[last]: last.png\n\n${parts[0]}\n\nIt is ${parts[1]}, or ${parts[2]}.\n\n\`${figure('lesson="fog"')}\`\n`;
  const images = ['mine.png', '图 1.png', 'shot(2).png', 'last.png'];
  const folder = scratch(t, {
    'my.md': post(
      `<fogbow-figure values="red=0.6" alt="A [red]" listing="2">\n\n${code}\n${solid('0.0')}\n\`\`\`\n\n</fogbow-figure>`,
      '<fogbow-value name="red"></fogbow-value>',
      '<fogbow-set values="red=1">*full*</fogbow-set>',
    ),
    ...Object.fromEntries(images.map((name) => [name, tile(1, 2, 3)])),
  });
  await folder.succeed('flatten my.md -o flat --width 32');
  assert.equal(
    folder.text('flat/my.md'),
    post(`![A \\[red\\]](my-1.png)\n\n${code}\n${solid('0.0').split('\n')[1]}\n\`\`\``, '0.6', '*full*'),
  );
  assertColor(decodePng(folder.bytes('flat/my-1.png')).at(3, 3), [153, 0, 0]);
  for (const name of images) assert.deepEqual(folder.bytes(`flat/${name}`), tile(1, 2, 3));
});

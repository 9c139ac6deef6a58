// Shaders as authors write them, each of which must draw the picture that a formula gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertColor, exported, useBrowser } from './harness.mjs';

const rig = useBrowser();
const [WIDTH, HEIGHT] = [64, 32];

const QUAD = `//! vertex[-1, -1]
//! vertex[1, -1]
//! vertex[-1, 1]
//! vertex[1, 1]
//! indices[0, 1, 2, 2, 1, 3]
`;

const stages = (vertex, fragment) => `${QUAD}#ifdef VERTEX\n${vertex}\n#else\n${fragment}\n#endif\n`;

const EFFECT = `CCEffect %{
  techniques:
  - passes:
    - vert: vs
      frag: fs
      properties:
        texture: { value: white }
        blue: { value: 0.25, editor: { displayName: Blue, range: [0, 2] } }
}%
CCProgram vs %{
  #include <cc-global>
  in vec3 a_position;
  in vec4 a_color;
  in vec2 a_uv0;
  out vec4 v_color;
  out vec2 v_uv0;
  void main() { v_uv0 = a_uv0; v_color = a_color; gl_Position = cc_matViewProj * vec4(a_position, 1); }
}%
CCProgram fs %{
  in vec4 v_color;
  in vec2 v_uv0;
  #if USE_BLUE
  uniform Look {
    float blue;
  };
  #endif
  void main() {
    gl_FragColor = v_color * vec4(v_uv0.x, 1.0 - v_uv0.y, 0, 1);
    #if USE_BLUE
    gl_FragColor.b = blue;
    #endif
  }
}%`;

const channel = (number, ctype, id) => ({
  channel: number,
  ctype,
  id,
  sampler: { filter: 'linear', wrap: 'clamp' },
});
const tab = (type, id, inputs, body) => ({
  type,
  inputs,
  outputs: [{ id }],
  code: `void mainImage(out vec4 c, vec2 p) {\n  ${body}\n}`,
});
// Buffer B runs after A although it is listed first, and A counts the frames.
const SHADERTOY_JSON = JSON.stringify({
  Shader: {
    info: { name: 'Gradient' },
    renderpass: [
      tab(
        'image',
        37,
        [channel(0, 'buffer', 258), channel(1, 'keyboard', 33)],
        'c = AT(iChannel0) + AT(iChannel1);',
      ),
      tab(
        'buffer',
        258,
        [channel(3, 'buffer', 257)],
        'c = vec4(p / iResolution.xy, AT(iChannel3).a / 484.0, 1);',
      ),
      tab('buffer', 257, [channel(0, 'buffer', 257)], 'c = AT(iChannel0) + 1.0;'),
      { type: 'common', inputs: [], code: '#define AT(channel) texture(channel, p / iResolution.xy)' },
    ],
  },
});

// Red is u, green is v and blue is a quarter, with the clock at 2 seconds.
const GRADIENTS = {
  'ES 1.00 with no precision': `uniform vec2 resolution;
    void main() { gl_FragColor = vec4(gl_FragCoord.xy / resolution, 0.25, 1.0); }`,
  'ES 1.00 with extensions, its own built-ins and reserved names': `#extension GL_OES_standard_derivatives : enable
    #ifdef GL_ES
    precision mediump float;
    #endif
    uniform vec2 u_resolution; // a drawing: \\
    float round(float sample) { return floor(sample + 0.25); }
    int max(int a, int b) { return a > b ? a : b; }
    void main() {
      vec2 smooth = gl_FragCoord.xy / u_resolution;
    #ifdef GL_OES_standard_derivatives
      gl_FragData[0] = vec4(smooth, fwidth(gl_FragCoord.x) / round(4.6) * float(max(0, 1)), 1.0);
    #endif
    }`,
  'ES 1.00 in two stages': stages(
    'attribute vec2 p; varying vec2 at; void main() { at = p * 0.5 + 0.5; gl_Position = vec4(p, 0, 1); }',
    'precision highp float; varying vec2 at; void main() { gl_FragColor = vec4(at, 0.25, 1); }',
  ),
  'a varying that both stages share': `varying vec2 at;\n${stages(
    'attribute vec2 p; void main() { at = p * 0.5 + 0.5; gl_Position = vec4(p, 0, 1); }',
    'void main() { gl_FragColor = vec4(at, 0.25, 1); }',
  )}`,
  'desktop 330 after blank lines': stages(
    '\n\n#version 330 core\nin layout(location=0) vec2 p; out vec2 at; void main() { at = p * 0.5f + 0.5f; gl_Position = vec4(p, 0, 1); }',
    '\n#version 330 core\nin vec2 at; out vec4 FragColor; void main() { FragColor = vec4(at, 0.25f, 1f); }',
  ),
  'desktop 460 with blocks, layouts, doubles and braces': stages(
    `#version 460
     layout(location = 0) in vec2 p;
     layout(location = 0) out VS_OUT { vec2 at; flat float blue; } vs_out;
     void main() { vs_out.at = p * 0.5 + 0.5; vs_out.blue = 0.5; gl_Position = vec4(p, 0, 1); }`,
    `#version 460
     layout(location = 0) in VS_OUT { vec2 at; flat float blue; } fs_in;
     layout(location = 3) uniform float gain = 0.5;
     layout(location = 0) out vec4 color;
     void main() {
       vec2 at = vec2(0);
       double weights[2] = {1.0lf, gain,};
       color = vec4(at + fs_in.at, fs_in.blue * weights[1], 1);
     }`,
  ),
  Shadertoy: `#if HW_PERFORMANCE == 0
    float blue = iTime / 8.0, unused = 1.0;
    #endif
    #define R iResolution.xy
    vec2 size = R;
    void mainImage(out vec4 O, in vec2 U) {
      float none = iMouse.x + float(iFrame - 120) + iTimeDelta * iFrameRate - 1.0 + iDate.w - iChannelTime[0];
      O = vec4(U / size, blue + none * texture(iChannel0, U / iChannelResolution[0].xy).a, 0);
    }`,
  glslCanvas: `precision mediump float;
    uniform vec2 u_resolution, u_mouse, u_tex0Resolution; uniform float u_time; uniform sampler2D u_tex0;
    void main() {
      float one = texture2D(u_tex0, u_mouse).a * step(1.0, u_tex0Resolution.x);
      gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, one * u_time / 8.0, 1.0);
    }`,
  'GLSL Sandbox': `precision mediump float;
    uniform float time; uniform vec2 mouse; uniform vec2 resolution; varying vec2 surfacePosition;
    void main(void) {
      gl_FragColor = vec4(surfacePosition / vec2(resolution.x / resolution.y, 1) + 0.5, time / 8.0 + 0.0 * mouse.x, 1.0);
    }`,
  'Cocos Creator': `#include <alpha-test>
    uniform sampler2D texture;
    void main() {
      vec4 o = v_color * vec4(v_uv0.x, 1.0 - v_uv0.y, 0.0, 1.0);
    #if USE_TEXTURE
      o.b = texture2D(texture, v_uv0).a * CC_Time.y / 8.0;
    #endif
      ALPHA_TEST(o);
      gl_FragColor = o;
    }`,
  'gl-transitions': `uniform vec2 scale /* = vec2(1.0) */, shift /* = vec2(0) */;
    uniform float part; // = 0.25
    vec4 transition(vec2 uv) {
      return vec4(uv * scale + shift, part * progress * ratio * getFromColor(uv).a * getToColor(uv).a, 1.0);
    }`,
  'implicit conversions, in macros too': `#version 330
    #define SATURATE(x) clamp(x, 0, 1)
    uniform sampler2D map; uniform vec2 resolution; out vec4 color;
    float quarter() { return 1 / 2 + 1 / 4.0; }
    void main() {
      vec2 size = textureSize(map, 0);
      color = vec4(SATURATE(gl_FragCoord.xy / resolution), quarter() * step(1, size.x), 1);
    }`,
  'array textures, whose layers all hold the image': `#version 300 es
    precision highp float; precision highp sampler2DArray;
    uniform sampler2DArray layers; //! texture[white]
    uniform highp sampler2DArrayShadow cascades;
    uniform vec2 resolution; out vec4 color;
    float red(sampler2DArray from, int layer) { return texelFetch(from, ivec3(0, 0, layer), 0).r; }
    void main() {
      vec2 uv = gl_FragCoord.xy / resolution;
      float one = red(layers, 3) * texture(cascades, vec4(uv, 7.0, 0.5)) * float(textureSize(layers, 0).z);
      color = vec4(uv, 0.25 * one, 1.0) * texture(layers, vec3(uv, 0.0) + 2.0);
    }`,
  'functions of later versions': `#version 450
    uniform vec2 resolution; out vec4 color;
    void main() {
      const int eight = bitCount(0xF0F) * findMSB(2u) + findLSB(12) + bitfieldExtract(0xE0, 4, 4);
      float blue = ldexp(eight.x, -5) * unpackUnorm4x8(packUnorm4x8(vec4(0, 0, 1, 0))).z;
      color = vec4(fma(gl_FragCoord.xy, 1 / resolution, vec2(0)), blue, 1);
    }`,
  "OpenGL's fixed pipeline": `#version 120
    #ifdef VERTEX
    void main() { gl_TexCoord[0] = gl_MultiTexCoord0; gl_Position = gl_Vertex; }
    #else
    void main() { gl_FragColor = vec4(gl_TexCoord[0].st, 0.25, 1); }
    #endif`,
  'what only a whole preprocessor can read': `#define iTime (iTime * 0.5)
    #define N 2
    #define JOIN(a, b) a ## b
    void mainImage(out vec4 c, vec2 p) {
    #if N > 1
      {
    #endif
    #if N > 1
      }
    #endif
      c = JOIN(vec, 4)(p / iResolution.xy, iTime / 4.0, 1);
    }
    #ifdef OTHER_HOST
    void main() {}
    #endif`,
  'an overload of a built-in': `uniform vec2 resolution;
    float cross(vec2 a, vec2 b) { return cross(vec3(a, 0), vec3(b, 0)).z; }
    void main() { gl_FragColor = vec4(gl_FragCoord.xy / resolution, cross(vec2(0.5, 0), vec2(0, 0.5)), 1); }`,
  'a pair in C strings': String.raw`${QUAD}const char *vertex = "#version 330 core\n"
      "layout (location = 0) in vec2 p; out vec2 at;\n"
      "void main() { at = p * 0.5 + 0.5; gl_Position = vec4(p, 0, 1); }\0";
    const char *fragment = "#version 330 core\n" \
      "in vec2 at; out vec4 color; // it's a comment\n" \
      "void main() { color = vec4(at, 0.25f, 1); }\n\0";`,
  'a whole Cocos effect': EFFECT,
  "cocos2d-x's clocks": `void main() {
      float none = length(CC_SinTime - vec4(0.25, 0.5, 1, sin(2.0))) + length(CC_CosTime - vec4(0.25, 0.5, 1, cos(2.0)));
      gl_FragColor = vec4(v_texCoord, 0.25 + none, 1);
    }`,
  "Shadertoy's JSON": SHADERTOY_JSON,
  "glslCanvas's buffers": `uniform vec2 u_resolution;
    uniform sampler2D u_buffer0;
    uniform sampler2D u_doubleBuffer0;
    void main() {
      vec2 st = gl_FragCoord.xy / u_resolution;
    #if defined(BUFFER_0)
      gl_FragColor = vec4(st, 0, 0);
    #elif defined(DOUBLE_BUFFER_0)
      gl_FragColor = texture2D(u_doubleBuffer0, st) + vec4(0, 0, 1.0 / 484.0, 0);
    #else
      gl_FragColor = texture2D(u_buffer0, st) + texture2D(u_doubleBuffer0, st);
    #endif
    }`,
  "GLSL Sandbox's backbuffer": `uniform vec2 resolution; uniform sampler2D backbuffer;
    void main() {
      vec2 st = gl_FragCoord.xy / resolution;
      gl_FragColor = vec4(st, min(texture2D(backbuffer, st).b + 0.01, 0.25), 1);
    }`,
  'text copied from a blog':
    '\uFEFF// 渐变，从左下角开始。\r\nuniform\u00A0vec2\u3000reso\u200Blution;\r\nvoid main() {\r\n\u00A0\u00A0gl_FragColor = vec4(gl_FragCoord.xy / resolution, 0.25, 1.0);\r\n}',
};

function show(page, source) {
  return page.evaluate(async (source) => {
    figure.source = source;
    figure.time = 2;
    await figure.settled();
    return figure.diagnostics;
  }, source);
}

async function assertGradient(page) {
  const picture = await exported(page, WIDTH, HEIGHT);
  for (const [x, y] of [
    [3, 4],
    [50, 9],
    [20, 29],
  ]) {
    assertColor(
      picture.at(x, y),
      [(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT, 0.25].map((share) => 255 * share),
    );
  }
}

const BLACK = '<fogbow-figure paused><pre>void main() { gl_FragColor = vec4(0); }</pre></fogbow-figure>';

test('each dialect draws the same gradient, says what was rewritten, and can be probed', async (t) => {
  const page = await rig.open(t, BLACK);
  for (const [name, source] of Object.entries(GRADIENTS)) {
    await t.test(name, async () => {
      const diagnostics = await show(page, source);
      assert.deepEqual(
        diagnostics.filter(({ severity }) => severity !== 'note'),
        [],
      );
      assert.ok(diagnostics.length > 0);
      await assertGradient(page);
      const { color } = await page.evaluate(() => figure.probe(0.25, 0.75));
      assertColor(
        color.map((channel) => 255 * channel),
        [0.25 * 255, 0.75 * 255],
        1,
      );
    });
  }
  assert.deepEqual(page.errors, []);
});

test('a file in UTF-16 draws the same', async (t) => {
  rig.server.files.set('/utf16.frag', { body: Buffer.from(GRADIENTS['text copied from a blog'], 'utf16le') });
  await assertGradient(await rig.open(t, '<fogbow-figure src="/utf16.frag"></fogbow-figure>'));
});

test("a mistake is shown at the author's line, with its cause, over the last good picture", async (t) => {
  const page = await rig.open(t, BLACK);
  await show(page, GRADIENTS.Shadertoy);
  const image = (line) => `void mainImage(out vec4 color, vec2 p) {\n  color = vec4(iTime);\n  ${line}\n}`;
  for (const [line, cause] of [
    ['color.r = nothing;', /nothing/],
    ['float x = 1;', /implicit conversion/],
    ['color.r = p.x * 2;', /implicit conversion/],
    ['color.r = pow(p.x, 2);', /implicit conversion/],
    ['color.r = 1.0；', /full-width/],
    ['EmitVertex();', /geometry shader/],
  ]) {
    const error = (await show(page, image(line))).find(({ severity }) => severity === 'error');
    assert.equal(error.line, 3, line);
    assert.match(error.message, cause);
    assert.match(await page.locator('[part~=message]').innerText(), /Line 3/);
  }
  await assertGradient(page);
});

test('what compiles but is likely wrong is a warning at its line', async (t) => {
  const page = await rig.open(t, BLACK);
  const source =
    'uniform mat2x3 unset;\nvarying float unfed[2];\nvoid main() {\ngl_FragColor = vec4(smoothstep(1.0, 0.0, unset[0].x + unfed[0])); }';
  const warnings = (await show(page, source)).filter(({ severity }) => severity === 'warning');
  assert.deepEqual(warnings.map(({ line }) => line).sort(), [1, 2, 4]);
});

test('defaults become controls, under the names that the author gave', async (t) => {
  const page = await rig.open(t, BLACK);
  await show(
    page,
    `uniform float sample; // = 2.5
     uniform bool flip = true;
     uniform vec3 tint; // = vec3(1.0, 0.0, 0.2)
     uniform float filter; //! slider[0, 1, 2]
     void main() { gl_FragColor = vec4(flip ? tint : vec3(sample, filter, 0), 1); }`,
  );
  const params = await page.evaluate(() => figure.params.map(({ name, value }) => [name, value]));
  assert.deepEqual(Object.fromEntries(params), { sample: 2.5, flip: true, tint: '#ff0033', filter: 1 });
});

const colorOf = async (page) => (await exported(page, 8, 8)).at(4, 4);
const set = (page, values) =>
  page.evaluate(async (values) => {
    for (const [name, value] of Object.entries(values)) figure.set(name, value);
    await figure.settled();
  }, values);

test('a macro or a const with an annotation is a control, even one that #if or a length reads', async (t) => {
  const page = await rig.open(t, BLACK);
  const diagnostics = await show(
    page,
    `//! step[first]
     //! step[second] values="COUNT=4"
     #define RED 0.2 //! slider[0, 0.2, 1]
     #define COUNT 2 //! slider[1, 2, 5]
     const float twice = 2.0 * RED;
     void main() {
       const float green = 0.6; //! slider[0, 0.6, 1]
       float list[COUNT];
       gl_FragColor = vec4(twice, green, float(list.length()) / 5.0, 1);
     #if COUNT == 5
       gl_FragColor.r = 0.0;
     #endif
     }`,
  );
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity !== 'note'),
    [],
  );
  assert.deepEqual(await page.evaluate(() => figure.params.map(({ name }) => name)), [
    'RED',
    'COUNT',
    'green',
  ]);
  assertColor(await colorOf(page), [102, 153, 102]);
  await page.evaluate(() => (figure.step = 'second'));
  assertColor(await colorOf(page), [102, 153, 204]);
  await set(page, { RED: 0.5, green: 0, COUNT: 3 });
  assertColor(await colorOf(page), [255, 0, 153]);
  await set(page, { COUNT: 5 });
  assertColor(await colorOf(page), [0, 0, 255]);
});

test("a Cocos effect's feature macro is a checkbox, which takes its properties with it", async (t) => {
  const page = await rig.open(t, BLACK);
  await show(page, EFFECT);
  const controls = () =>
    page.evaluate(() => figure.params.map(({ label, value, max }) => [label, value, max]));
  assert.deepEqual(await controls(), [
    ['USE_BLUE', true, undefined],
    ['Blue', 0.25, 2],
  ]);
  await page.getByLabel('USE_BLUE').click();
  await page.evaluate(() => figure.settled());
  assert.deepEqual(await controls(), [['USE_BLUE', false, undefined]]);
  assert.equal((await colorOf(page))[2], 0);
});

test("the editor shows Shadertoy's JSON as the GLSL that it stands for", async (t) => {
  rig.server.files.set('/toy.json', { body: SHADERTOY_JSON });
  const page = await rig.open(t, '<fogbow-figure src="/toy.json" time="2" paused editable></fogbow-figure>');
  await page.getByText('pass[a] format=rgba32f').waitFor();
  await assertGradient(page);
});

test('included files are read once, relative to their own, and a mistake in one names it', async (t) => {
  const { files, requests } = rig.server;
  const main = '#include "lib/shade.glsl"\n#include "lib/blue.glsl"\nvoid main() { gl_FragColor = shade(); }';
  files.set('/post/main.frag', { body: main });
  files.set('/post/lib/shade.glsl', {
    body: '#include "blue.glsl"\r\nvec4 shade() { return vec4(gl_FragCoord.xy / iResolution.xy, blue, 1); }',
  });
  files.set('/post/lib/blue.glsl', {
    body: '\uFEFF#pragma once\nuniform float blue; //! slider[0, 0.25, 1]',
  });
  files.set('/post/lib/wrong.glsl', { body: '\n\nfloat f() { return nothing; }' });
  files.set('/post/lib/loop.glsl', { body: '\nfloat f() { return f(); }' });
  const page = await rig.open(t, '<fogbow-figure src="/post/main.frag"></fogbow-figure>');
  await assertGradient(page);
  assert.equal(requests.filter((path) => path.endsWith('/blue.glsl')).length, 1);
  assert.equal(await page.evaluate(() => figure.get('blue')), 0.25);

  const errorWith = async (name) =>
    (await show(page, `\n#include "lib/${name}.glsl"\n${main}`)).find(({ severity }) => severity === 'error');
  const wrong = await errorWith('wrong');
  assert.deepEqual([wrong.file, wrong.line], ['lib/wrong.glsl', 3]);
  assert.match((await errorWith('loop')).message, /recursion/);
  const absent = await errorWith('absent');
  assert.deepEqual([absent.file, absent.line], [undefined, 2]);
  assert.match(absent.message, /absent\.glsl.*404|404.*absent\.glsl/);
  await assertGradient(page);
});

test('an aid sees a global that is computed from a slider', async (t) => {
  const page = await rig.open(t, BLACK);
  await show(
    page,
    `uniform float a; //! slider[0, 0.1, 1]
     float k = a * 3.0;
     vec3 f() { return vec3(0.5, 0.5, k); }
     //! label[f] en="k is {}" digits=1
     void main() { gl_FragColor = vec4(k); }`,
  );
  await page.getByText('k is 0.3').waitFor();
});

test('a block of C++ beside the shader is no stage and gets a warning, but GLSL may be marked as C++', async (t) => {
  const block = (text) => `<pre><code class="language-cpp">${text}</code></pre>`;
  const page = await rig.open(
    t,
    `<fogbow-figure>${block(GRADIENTS['ES 1.00 with no precision'])}${block('glUseProgram(program);')}</fogbow-figure>`,
  );
  await assertGradient(page);
  const { message } = await page.evaluate(() =>
    figure.diagnostics.find(({ severity }) => severity === 'warning'),
  );
  assert.match(message, /left unread: 1/);
});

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
    'uniform float unset;\nvarying float unfed;\nvoid main() {\ngl_FragColor = vec4(smoothstep(1.0, 0.0, unset + unfed)); }';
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

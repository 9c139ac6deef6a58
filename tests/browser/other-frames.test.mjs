// Passes, objects and assets in Firefox and WebKit, on the screen, against the same formulas as in Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { COUNTER, ES3, figureOf } from './frames.mjs';
import { assertColor, decodePng, pageHtml, startServer } from './harness.mjs';
import { OTHER_BROWSERS } from './other-browsers.mjs';

/** Each source, with the colour in the middle of its picture. */
const CASES = {
  'a simulation in floats': [COUNTER, [31, 0, 0]],
  'two outputs, depth and mipmaps': [
    `#version 300 es
precision highp float;
//! camera[0, 0, 1]
//! pass[both]
//! pass[show]
layout(location = 0) out vec4 color;
#ifdef PASS_BOTH
//! object[wall, plane] scale=4
layout(location = 1) out vec4 more;
void main() { color = vec4(4); more = vec4(gl_FragCoord.x < 16.0); gl_FragDepth = 0.75; }
#else
uniform sampler2D first; //! buffer[both]
uniform sampler2D second; //! buffer[both] output=1 filter=mipmap
uniform sampler2D depth; //! buffer[both] depth
void main() { color = vec4(texture(first, vec2(0.5)).r / 8.0, textureLod(second, vec2(0.5), 9.0).r, texture(depth, vec2(0.5)).r, 1); }
#endif`,
    [127.5, 64, 191],
  ],
  'a shadow map, blending and a smoothed pass': [
    `${ES3}//! camera[0, 0, 1]
//! light[0, 0, 1]
//! pass[map] width=64 height=64 camera=light
//! pass[scene] antialias
//! pass[show]
#ifndef PASS_SHOW
//! object[wall, plane]
//! object[pane, plane] position="0, 0, 0.5"
//! blend[one, one]
#endif
uniform highp sampler2DShadow map; //! buffer[map]
uniform sampler2D scene; //! buffer[scene]
uniform mat4 lightMatrix;
in vec3 position;
void main() {
#if defined(PASS_SCENE)
  color = vec4(0.25, 0.5 * texture(map, (lightMatrix * vec4(position, 1)).xyz * 0.5 + vec3(0.5, 0.5, 0.49)), 0, 1);
#elif defined(PASS_SHOW)
  color = texture(scene, vec2(0.5));
#endif
}`,
    [127.5, 127.5, 0],
  ],
  "a model with an image's own bytes, upright": [
    `#version 300 es
precision highp float;
//! camera[0, 0, 1]
//! scene["square.obj"]
uniform sampler2D map;
out vec4 color;
void main() { color = textureLod(map, vec2(0.5, 0.25), 0.0); }`,
    [128, 40, 255],
  ],
  'a panorama in half floats, and a volume': [
    `${ES3}uniform samplerCube around; //! cubemap["light.hdr"]
uniform highp sampler3D fog;
void main() { color = vec4(texture(around, vec3(1)).rg / 4.0, textureLod(fog, vec3(0.5), 9.0).r, 1); }`,
    [191, 48, 127.5],
  ],
  'a transparent picture': [
    `${ES3}//! background[transparent]\nvoid main() { color = vec4(1, 0, 0, 0.25); }`,
    [64, 0, 191],
  ],
};

const image = Object.assign(new PNG({ width: 1, height: 2 }), { gamma: 1 });
image.data.set([0, 0, 0, 255, 128, 40, 255, 0]);

const FILES = {
  '/square.obj': 'mtllib square.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nusemtl m\nf 1 2 3 4\n',
  '/square.mtl': 'newmtl m\nmap_Kd clear.png\n',
  '/clear.png': PNG.sync.write(image),
  '/light.hdr': Buffer.concat([
    Buffer.from('#?RADIANCE\n\n-Y 2 +X 4\n'),
    Buffer.alloc(32, Uint8Array.of(192, 48, 0, 130)),
  ]),
};

function keepContexts() {
  const { getContext } = HTMLCanvasElement.prototype;
  window.contexts = new Set();
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    const context = getContext.call(this, type, options);
    if (type === 'webgl2' && context) contexts.add(context);
    return context;
  };
}

for (const { name, missing, launch } of OTHER_BROWSERS) {
  test(`${name} draws whole frames`, { skip: !process.env.CI && missing }, async (t) => {
    assert.ok(!missing, missing);
    const server = await startServer();
    t.after(server.close);
    const browser = await launch();
    t.after(browser.close);
    for (const [path, body] of Object.entries(FILES)) server.files.set(path, { body });
    const figures = Object.values(CASES).map(([source]) =>
      figureOf(source, 'paused time="0.5" controls="none"'),
    );
    const body = `<script>(${keepContexts})()</script>
      <div style="position: absolute; inset: 0; display: flex; background: #00f">${figures.join('')}</div>`;
    server.files.set('/page.html', { body: pageHtml(body), type: 'text/html' });
    await browser.goto(`${server.origin}/page.html`);
    const errors = await browser.evaluate(async () => {
      await customElements.whenDefined('fogbow-figure');
      const all = [...document.querySelectorAll('fogbow-figure')];
      await Promise.all(all.map((each) => each.settled()));
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const said = all.flatMap((each) => each.diagnostics.filter(({ severity }) => severity !== 'note'));
      return [...said, ...[...contexts].map((gl) => gl.getError()).filter(Boolean)];
    });
    assert.deepEqual(errors, []);
    const screen = decodePng(await browser.screenshot());
    for (const [i, [what, [, color]]] of Object.entries(CASES).entries())
      assertColor(screen.at(64 * i + 32, screen.height - 32), color, 4, what);
  });
}

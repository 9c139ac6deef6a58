// Traces against values that are worked out here, for any browser. Each case takes `open(source)`, which gives a
// page whose `figure` is paused on that shader.
import assert from 'node:assert/strict';

export const near = (actual, expected, tolerance = 1e-5) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `got ${actual}, expected ${expected}`);

const call = (page, method, ...args) =>
  page.evaluate(([method, args]) => figure[method](...args), [method, args]);
const valuesOf = ({ events }, name) => events.filter((each) => each.name === name).map(({ value }) => value);
const listed = ({ events }) =>
  events.map((each) => `${each.line} ${each.function} ${each.name}=${each.value}`);

/** The picture's own bytes at the pixels that `u` and `v` fall in. */
function pictureAt(page, places) {
  return page.evaluate(async (places) => {
    const { width, height } = figure.shadowRoot.querySelector('canvas');
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    context.drawImage(await createImageBitmap(await figure.toBlob({ width, height })), 0, 0);
    const at = (u, v) =>
      context.getImageData(Math.floor(u * width), height - 1 - Math.floor(v * height), 1, 1);
    return places.map(([u, v]) => [...at(u, v).data].slice(0, 3));
  }, places);
}

async function assertLikePicture(page, places) {
  const picture = await pictureAt(page, places);
  for (const [i, place] of places.entries()) {
    const { color } = await call(page, 'trace', ...place);
    for (const [channel, byte] of picture[i].entries()) near(255 * color[channel], byte, 1);
  }
}

export const CASES = {
  async 'a trace has every declaration, assignment, argument and returned value, in order'(open) {
    const page = await open(`struct Hit { float t; ivec2 cell; };
      int calls = 0;
      float twice(float x) { calls++; return 2.0 * x; }
      bool split(float x, out float half_, inout int count) { half_ = x / 2.0; count += 10; return true; }
      Hit hit(void) { return Hit(7.0, ivec2(-1, 2)); }
      #define BUMP(n) n += 100
      void main() {
        const float k = 1.5; float a = twice(twice(k)), b, c = a + 1.0;
        int n = 0;
        if (a < 0.0 && split(1.0, b, n) || split(a, b, n)) BUMP(n);
        for (int i = 0, j = 5; i < 9; i++, --j) { if (i == 1) break; }
        vec2 p = vec2(b); p.y = c = 4.0;
        int list[3] = int[](0, 0, 0); list[calls--] = n++;
        Hit h = hit(); h.cell.x *= 3;
        bool yes = n > 0 ? (b = 9.0) > 0.0 : (b = -9.0) > 0.0; mat2 m = mat2(1, 2, 3, 4); uint big = 4294967295u;
        gl_FragColor = vec4(list[2], n, b, calls);
        if (yes) return;
        a = 0.0;
      }`);
    const trace = await call(page, 'trace', 0.5, 0.5);
    const expected = `2  calls=0|8 main k=1.5|3 twice x=1.5|3 twice calls=1|3 twice return=3|3 twice x=3
      |3 twice calls=2|3 twice return=6|8 main a=6|8 main c=7|9 main n=0|4 split x=6|4 split count=0|4 split half_=3
      |4 split count=10|4 split return=true|10 main n=110|11 main i=0|11 main j=5|11 main i=1|11 main j=4
      |12 main p=3,3|12 main c=4|12 main p=3,4|13 main list=0,0,0|13 main calls=1|13 main n=111|13 main list[2]=110
      |5 hit return.t=7|5 hit return.cell=-1,2|14 main h.t=7|14 main h.cell=-1,2|14 main h.cell=-3,2|15 main b=9
      |15 main yes=true|15 main m=1,2,3,4|15 main big=4294967295|16 main gl_FragColor=110,111,9,1`;
    assert.deepEqual(listed(trace), expected.split(/\s*\|/));
    assert.deepEqual([trace.color, trace.truncated], [[110, 111, 9, 1], false]);
    assert.deepEqual(trace.events.at(-4), {
      line: 15,
      function: 'main',
      name: 'yes',
      type: 'bool',
      value: true,
    });
  },

  async 'a long run has every turn of its loop, bit for bit, and a longer one is cut'(open) {
    const page = await open(`uniform int turns; //! slider[0, 5000, 20000]
      void mainImage(out vec4 color, in vec2 pixel) {
        uint state = uint(pixel.x);
        if (pixel.y < 1.0) for (int i = 0; i < turns; i++) state = state * 1664525u + 1013904223u;
        color = vec4(state & 255u, state >> 24, 0, 1);
      }`);
    const states = [0];
    while (states.length <= 20000) states.push((Math.imul(states.at(-1), 1664525) + 1013904223) >>> 0);
    const whole = await call(page, 'trace', 0, 0);
    assert.deepEqual(valuesOf(whole, 'state'), states.slice(0, 5001));
    assert.deepEqual([whole.events.length, whole.truncated], [2 * 5000 + 4, false]);

    await call(page, 'set', 'turns', 20000);
    const cut = await call(page, 'trace', 0, 0);
    assert.ok(cut.truncated && cut.events.length >= 10000);
    assert.deepEqual(valuesOf(cut, 'state'), states.slice(0, valuesOf(cut, 'state').length));
    assert.deepEqual(cut.color, [states[20000] & 255, states[20000] >>> 24, 0, 1]);
    const { values } = await call(page, 'probe', 0, 0);
    assert.equal(values.find(({ name }) => name === 'state').value, states[20000]);
  },

  async 'a replay has the very coordinates of its pixel'(open) {
    const page = await open('void mainImage(out vec4 color, in vec2 pixel) { color = vec4(pixel, 0, 1); }');
    for (const [x, y] of [
      [256, 128],
      [257, 129],
      [258, 0],
      [1, 130],
    ])
      assert.deepEqual((await call(page, 'trace', (x + 0.5) / 320, (y + 0.5) / 180)).color, [
        x + 0.5,
        y + 0.5,
        0,
        1,
      ]);
  },

  async 'hash noise, derivatives and mipmaps are those of the picture, in each lane of a quad'(open) {
    const page = await open(`uniform sampler2D map; //! texture[noise]
      float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }
      void mainImage(out vec4 color, in vec2 pixel) {
        vec2 slope = vec2(dFdx(3.0 * pixel.x + 7.0 * pixel.y), dFdy(pixel.y * pixel.y));
        float grain = hash(pixel);
        color = vec4(grain, abs(dFdx(hash(floor(pixel.xx)))), texture(map, pixel / 90.0).r, 1.0);
      }`);
    const [width, height] = await page.evaluate(() => {
      const canvas = figure.shadowRoot.querySelector('canvas');
      return [canvas.width, canvas.height];
    });
    const pixels = [20, 21].flatMap((x) => [40, 41].map((y) => [x, y]));
    const places = pixels.map(([x, y]) => [(x + 0.5) / width, (y + 0.5) / height]);
    for (const place of places)
      assert.deepEqual(valuesOf(await call(page, 'trace', ...place), 'slope'), [[3, 41.5 ** 2 - 40.5 ** 2]]);
    await assertLikePicture(page, places);
  },

  async 'a sliver of a triangle has its varyings and their derivatives, and its vertices can be traced'(
    open,
  ) {
    const page = await open(`//! vertex[-1, -1, 0]
      //! vertex[1, -1, 8]
      //! vertex[1, 1, 8]
      varying float level;
      #ifdef VERTEX
      attribute vec2 position; attribute float height;
      float raised(float h) { for (int i = 0; i < 2; i++) h += 0.5; return h; }
      void main() { level = raised(height); gl_Position = vec4(position, 0.0, 1.0); }
      #else
      uniform vec2 resolution;
      void main() {
        float here = level, expected = 1.0 + 8.0 * gl_FragCoord.x / resolution.x, slope = dFdx(level) * resolution.x;
        gl_FragColor = vec4(here / 9.0);
      }
      #endif`);
    // Along the diagonal, most of a quad lies outside.
    let drawn = 0;
    for (let i = 0; i < 6; i++) {
      const trace = await call(page, 'trace', 0.5 + i / 400, 0.497 + i / 500);
      if (!trace.events.length) continue;
      drawn++;
      near(valuesOf(trace, 'here')[0], valuesOf(trace, 'expected')[0], 1e-3);
      near(valuesOf(trace, 'slope')[0], 8, 1e-2);
    }
    assert.ok(drawn >= 3);
    assert.deepEqual(await call(page, 'trace', 0.1, 0.9), {
      color: [0, 0, 0, 1],
      events: [],
      truncated: false,
    });

    const vertex = await call(page, 'traceVertex', 1);
    const expected = `7 raised h=8|7 raised i=0|7 raised h=8.5|7 raised i=1|7 raised h=9|7 raised i=2|7 raised return=9
      |8 main level=9|8 main gl_Position=1,-1,0,1`;
    assert.deepEqual(listed(vertex), expected.split(/\s*\|/));
    await assert.rejects(call(page, 'traceVertex', 3), /no vertex 3/);
    await assert.rejects(call(page, 'traceVertex', 0.5), /no vertex 0.5/);
  },

  async 'a discard ends the trace, even within a function in a loop'(open) {
    const page = await open(`//! background[0, 0, 1]
      float checked(float x) { if (x > 2.0) discard; return x; }
      void main() {
        float x = 0.0;
        while (gl_FragCoord.x < 9.0 && x < 50.0) x = checked(x + 1.0);
        gl_FragColor = vec4(1, 0, 0, 1);
      }`);
    const trace = await call(page, 'trace', 0, 0.5);
    assert.deepEqual(
      [valuesOf(trace, 'x'), trace.color],
      [
        [0, 1, 1, 2, 2, 3],
        [0, 0, 1, 1],
      ],
    );
    assert.deepEqual((await call(page, 'trace', 0.5, 0.5)).color, [1, 0, 0, 1]);
  },

  async 'any pass can be traced, and a simulation is left as it was'(open) {
    const page = await open(`//! pass[state] width=4 height=2 format=rgba32f
      //! pass[show]
      uniform sampler2D last; //! buffer[state] nearest
      void mainImage(out vec4 color, in vec2 pixel) {
      #ifdef PASS_STATE
        float before = texelFetch(last, ivec2(pixel), 0).r;
        color = vec4(before + pixel.x);
      #else
        float sum = texelFetch(last, ivec2(3, 0), 0).r;
        color = vec4(sum / 100.0);
      #endif
      }`);
    await page.evaluate(() => Object.assign(figure, { time: 0.101 }).settled());
    // Frames 0 to 6 have run.
    for (let round = 0; round < 2; round++) {
      const state = await call(page, 'trace', 0.9, 0.9, { pass: 'state' });
      assert.deepEqual([valuesOf(state, 'pixel'), valuesOf(state, 'before')], [[[3.5, 1.5]], [6 * 3.5]]);
      assert.deepEqual(valuesOf(await call(page, 'trace', 0.5, 0.5), 'sum'), [7 * 3.5]);
    }
    await assert.rejects(call(page, 'trace', 0, 0, { pass: 'stat' }), /state, show/);
  },

  async 'the nearest object is traced unless another is named, and so is any instance of a vertex'(open) {
    const page = await open(`//! object[big, sphere]
      //! object[small, cube] scale=0.2 instances=3
      varying vec3 place;
      #ifdef VERTEX
      attribute vec3 position; uniform mat4 mvp;
      void main() { place = position; int copy = gl_InstanceID; gl_Position = mvp * vec4(position, 1.0); }
      #else
      void main() {
      #ifdef OBJECT_BIG
        float radius = length(place);
      #else
        float side = max(abs(place.x), max(abs(place.y), abs(place.z)));
      #endif
        gl_FragColor = vec4(0.5 + 0.4 * place, 1.0);
      }
      #endif`);
    const sphere = valuesOf(await call(page, 'traceVertex', 5), 'place')[0];
    near(valuesOf(await call(page, 'trace', 0.5, 0.5), 'radius')[0], Math.hypot(...sphere), 0.02);
    await assertLikePicture(page, [[0.52, 0.47]]);
    const corner = await call(page, 'traceVertex', 0, { object: 'small', instance: 2 });
    assert.deepEqual(valuesOf(corner, 'copy'), [2]);
    const hidden = await call(page, 'trace', 0.5, 0.5, { object: 'small' });
    near(valuesOf(hidden, 'side')[0], Math.abs(valuesOf(corner, 'place')[0][0]));
  },
};

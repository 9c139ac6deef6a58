// Small figures for the tests of passes, objects and assets.

/** A figure of `width` by `height` pixels that holds `source`. */
export const figureOf = (source, attributes = '', [width, height] = [64, 64]) =>
  `<fogbow-figure ${attributes} aspect="${width}/${height}" style="width: ${width}px">
    <script type="x-shader/x-fragment">${source}</script></fogbow-figure>`;

export const ES3 = '#version 300 es\nprecision highp float;\nout vec4 color;\n';

/** Counts its frames in a float, and shows the count in red and green, and a slider in blue. */
export const COUNTER = `//! pass[state] width=4 height=4 format=rgba32f
//! pass[show]
uniform sampler2D last; //! buffer[state] nearest
uniform float rate; //! slider[0, 1, 9]
uniform float blue; //! slider[0, 0, 1]
void mainImage(out vec4 color, in vec2 pixel) {
#ifdef PASS_STATE
  color = texelFetch(last, ivec2(pixel), 0) + rate;
#else
  float count = texture(last, vec2(0.5)).r;
  color = vec4(mod(count, 256.0) / 255.0, floor(count / 256.0) / 255.0, blue, 1.0);
#endif
}`;

export const countIn = (picture) => picture.at(2, 2)[0] + 256 * picture.at(2, 2)[1];

/** A camera on the z axis, 4 units away, sees a point of the plane z = 0 at this pixel of a square picture. */
export const pixelOf = (x, y, side = 64) =>
  [x, y].map((each) => (side / 2) * (1 + each / (4 * Math.tan((21 * Math.PI) / 180))));

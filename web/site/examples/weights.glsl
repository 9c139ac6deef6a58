#version 300 es
// Barycentric coordinates as areas. Points run from 0 to 1 across and up the picture.
precision highp float;

uniform vec2 resolution;
uniform float x; //! slider[0, 0.56, 1]
uniform float y; //! slider[0, 0.4, 1]
//! handle[x, y]
out vec4 fragColor;

const vec2 RED = vec2(0.5, 0.86), GREEN = vec2(0.78, 0.14), BLUE = vec2(0.22, 0.14);
const vec2 SWATCH = vec2(0.14, 0.74);

// Negative if the corners run anticlockwise.
float area(vec2 a, vec2 b, vec2 c) { return 0.5 * determinant(mat2(c - a, b - a)); }

// Each corner's share is the area of the piece opposite it, as a fraction of the whole.
vec3 shares(vec2 p, vec2 a, vec2 b, vec2 c) {
  return vec3(area(p, b, c), area(a, p, c), area(a, b, p)) / area(a, b, c);
}

vec3 sharesOfPoint() { return shares(vec2(x, y), RED, GREEN, BLUE); }

vec3 red() { return vec3(RED + vec2(0.11, 0.0), 100.0 * sharesOfPoint().r); }     //! label[red] en="{}%" digits=0
vec3 green() { return vec3(GREEN + vec2(0.11, 0.0), 100.0 * sharesOfPoint().g); } //! label[green] en="{}%" digits=0
vec3 blue() { return vec3(BLUE - vec2(0.11, 0.0), 100.0 * sharesOfPoint().b); }   //! label[blue] en="{}%" digits=0

// Paints a see-through triangle with a white outline.
vec3 piece(vec3 under, vec3 tint, vec2 p, vec2 a, vec2 b, vec2 c) {
  if (abs(area(a, b, c)) < 1e-6) return under;
  vec3 w = shares(p, a, b, c), pixelsInside = w / fwidth(w);
  float inside = min(pixelsInside.x, min(pixelsInside.y, pixelsInside.z));
  vec3 filled = mix(under, tint, 0.4 * step(0.0, inside));
  return mix(filled, vec3(0.85), 1.0 - smoothstep(0.3, 1.2, abs(inside)));
}

vec3 disc(vec3 under, vec3 color, vec2 p, vec2 center, float radius) {
  float pixelsInside = radius * resolution.y - length((p - center) * resolution);
  return mix(mix(under, vec3(1.0), clamp(pixelsInside + 2.0, 0.0, 1.0)), color, clamp(pixelsInside, 0.0, 1.0));
}

void main() {
  vec2 p = gl_FragCoord.xy / resolution, point = vec2(x, y);
  vec3 color = vec3(0.08, 0.1, 0.13);
  color = piece(color, vec3(1.0, 0.15, 0.1), p, point, GREEN, BLUE);
  color = piece(color, vec3(0.1, 0.9, 0.2), p, RED, point, BLUE);
  color = piece(color, vec3(0.15, 0.3, 1.0), p, RED, GREEN, point);
  color = disc(color, vec3(1.0, 0.0, 0.0), p, RED, 0.035);
  color = disc(color, vec3(0.0, 1.0, 0.0), p, GREEN, 0.035);
  color = disc(color, vec3(0.0, 0.0, 1.0), p, BLUE, 0.035);
  vec3 blend = max(sharesOfPoint(), 0.0);
  color = disc(color, blend, p, SWATCH, 0.13); // clear of the handle, which covers the point itself
  fragColor = vec4(disc(color, blend, p, point, 0.075), 1.0);
}

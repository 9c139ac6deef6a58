#version 300 es
// Which drops of a shower light up for one person, seen from the side. The unit is the picture's width.
precision highp float;

uniform vec2 resolution;
uniform float walk; //! slider[0, 0.3, 1] en="Walk" zh="往前走"
uniform float sun;  //! slider[0, 14, 50] unit="°" en="Sun height" zh="太阳高度"
out vec4 fragColor;

const float BOW = 42.0, GROUND = 0.04, RAIN_FROM = 0.45, DROP_GAP = 0.016;
const vec3 SUNLIGHT = vec3(1.0, 0.8, 0.45);

vec2 heading(float angle) { return vec2(cos(radians(angle)), sin(radians(angle))); }
vec2 eye() { return vec2(0.12 + 0.26 * walk, GROUND + 0.075); }

// Degrees between the way from the eye to p and the way that sunlight travels.
float fromAntisolar(vec2 p) { return degrees(acos(min(dot(normalize(p - eye()), heading(-sun)), 1.0))); }

vec3 bowLabel() {
  vec2 p = eye() + 0.17 * heading(0.5 * BOW - sun);
  return vec3(p * resolution.x / resolution, BOW);
}
//! label[bowLabel] en="{}°" digits=0

// How much of a pixel lies within `radius` of something that is `away`.
float cover(float away, float radius) { return clamp((radius - away) * resolution.x + 0.5, 0.0, 1.0); }

float toSegment(vec2 p, vec2 a, vec2 b) {
  return distance(p, mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

float person(vec2 p) {
  vec2 q = vec2(abs(p.x - eye().x), p.y - eye().y), hip = vec2(0.0, -0.044);
  float limbs = min(toSegment(q, hip, vec2(0.008, -0.075)), toSegment(q, vec2(0.0, -0.014), vec2(0.013, -0.04)));
  return max(cover(length(q), 0.009), cover(min(limbs, toSegment(q, vec2(0.0), hip)), 0.0025));
}

void main() {
  vec2 p = gl_FragCoord.xy / resolution.x;
  vec3 color = mix(vec3(0.09, 0.12, 0.17), vec3(0.06, 0.07, 0.11), p.x);

  // Sunlight, in parallel rays. The one past the eye points at the shadow of the head.
  float along = dot(p - eye(), heading(-sun)), across = dot(p - eye(), heading(90.0 - sun));
  color += 0.16 * SUNLIGHT * cover(abs(mod(across + 0.03, 0.06) - 0.03), 0.0007);
  color = mix(color, SUNLIGHT, cover(abs(across), 0.001) * step(0.4, fract(along / 0.016)));

  float angle = fromAntisolar(p);
  float arc = cover(abs(distance(p, eye()) - 0.12), 0.0007) * step(0.0, across) * step(angle, BOW);
  float sight = cover(toSegment(p, eye(), eye() + 2.0 * heading(BOW - sun)), 0.0008);
  color = mix(color, vec3(0.75, 0.8, 0.9), 0.7 * max(arc, sight));

  // One drop to each cell of a grid. Every one is in the sun, but few send their bright edge to this eye.
  vec2 cell = floor(p / DROP_GAP);
  vec2 jitter = fract(sin(cell * mat2(12.9, 78.2, 39.3, 11.1)) * 437.58);
  vec2 drop = (cell + 0.3 + 0.4 * jitter) * DROP_GAP;
  float shine = 1.0 - smoothstep(0.9, 1.4, abs(fromAntisolar(drop) - BOW));
  float shown = step(RAIN_FROM, drop.x) * cover(distance(p, drop), 0.0018 + 0.0022 * shine);
  color = mix(color, mix(vec3(0.2, 0.31, 0.47), vec3(1.0), shine), shown);

  color = mix(color, vec3(0.13, 0.19, 0.14), cover(p.y, GROUND));
  fragColor = vec4(mix(color, vec3(0.93), person(p)), 1.0);
}

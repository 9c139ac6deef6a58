#version 300 es
// Why 42°: sunlight traced through one round drop, by Snell's law and Fresnel's equations.
// The drop is a circle of radius 1 about the origin, y is up, and the sun is far away on the left.
precision highp float;
precision highp int;

//! lesson adaptive en="Why 42°" zh="为什么是 42°"
//! step[ray] en="One ray" zh="一条光线" values="impact=0.7"
//!   caption.en="A ray bends on its way in, reflects off the back and bends again on its way out, losing light at every surface."
//!   caption.zh="光线折射进入水滴，在背面反射，再折射出来；每遇到一次表面，都会分走一部分光。"
//! step[fan] en="Many rays" zh="一束光线"
//!   caption.en="Evenly spaced rays leave at any angle up to about 42° and none beyond, and they crowd together at that limit."
//!   caption.zh="等间距射入的光线，出射角最大只到 42° 左右，并且在这个极限附近挤在一起。"
//! step[colors] showpiece en="Colours" zh="色散"
//!   caption.en="Water bends violet a little more than red, so each colour has its own limit: 42.4° for red, 40.6° for violet."
//!   caption.zh="水对紫光的偏折比红光略强，所以各色光的极限角不同：红光 42.4°，紫光 40.6°。"
//! step[secondary] en="The second bow" zh="霓"
//!   caption.en="Light reflected twice leaves at 50° or more with its colours reversed, and the sky between the two bows stays dark."
//!   caption.zh="反射两次的光以 50° 以上的角度射出，颜色顺序相反；虹与霓之间因此留下一条暗带。"

uniform vec2 resolution;
#ifdef STEP_FAN
uniform int count; //! slider[4, 30, 50] en="Rays" zh="光线数"
#else
// How far above the drop's centre the ray arrives, in radii.
uniform float impact; //! slider[0, 0.86, 0.99] en="Height" zh="入射高度"
#endif
#if defined(STEP_RAY)
//! drag[impact, impact] x=0 y=4.2
const int REFLECTIONS = 1;
#elif defined(STEP_SECONDARY)
//! drag[impactBelow, impactBelow] x=0 y=-4.2
uniform float impactBelow; //! slider[0.75, 0.95, 0.99] en="Lower ray" zh="下方光线"
#endif
#ifdef FROM_COLORS
uniform float dispersion; //! slider[1, 1, 6] unit="×" en="Dispersion" zh="夸大色散"
#else
uniform float wavelength; //! slider[400, 600, 700] step=1 unit="nm" en="Colour" zh="波长"
#endif
out vec4 fragColor;

const float PI = 3.14159265, RED = 700.0, GREEN = 550.0, VIOLET = 400.0;

// ---- The physics ----

// Water at 20 °C (Daimon and Masumura, Appl. Opt. 46, 3811, 2007).
float waterIndex(float nm) {
  const vec4 B = vec4(5.684027565e-1, 1.726177391e-1, 2.086189578e-2, 1.130748688e-1);
  const vec4 C = vec4(5.101829712e-3, 1.821153936e-2, 2.620722293e-2, 1.069792721e1);
  float squared = nm * nm * 1e-6; // µm²
  return sqrt(1.0 + dot(B, squared / (squared - C)));
}

float indexAt(float nm) {
#ifdef FROM_COLORS
  return mix(waterIndex(GREEN), waterIndex(nm), dispersion);
#else
  return waterIndex(nm);
#endif
}

// Fresnel: the share that a surface reflects, for each of the two polarisations. In a sphere a ray meets
// every surface at the same pair of angles, so this holds for its whole path.
vec2 reflectance(float height, float index) {
  float cosOut = sqrt(1.0 - height * height), cosIn = sqrt(1.0 - height * height / (index * index));
  vec2 a = vec2(cosOut, cosIn), b = index * vec2(cosIn, cosOut);
  return (a - b) * (a - b) / ((a + b) * (a + b));
}

// Degrees between the way out and the way back to the sun. Snell's law gives the two angles; entering and
// leaving each turn the ray by their difference, and a reflection by 180° less twice the inner one.
// After one reflection the angle has a sign: a ray can be turned past the way back.
float exitAngle(float height, float index, int reflections) {
  float incidence = asin(height), refraction = asin(height / index);
  float turn = 2.0 * (incidence - refraction) + float(reflections) * (PI - 2.0 * refraction);
  return degrees(reflections == 1 ? PI - turn : abs(PI - mod(turn, 2.0 * PI)));
}

// The share of a ray's light that goes in, is reflected so many times, and comes out.
float exitPower(float height, float index, int reflections) {
  vec2 mirrored = reflectance(height, index), power = (1.0 - mirrored) * (1.0 - mirrored);
  for (int i = 0; i < reflections; i++) power *= mirrored;
  return 0.5 * (power.x + power.y);
}

// A ray that starts on the drop's surface, where the outward normal is the point itself.
struct Ray { vec2 from, along; };

Ray arriving(float height) { return Ray(vec2(-sqrt(1.0 - height * height), height), vec2(1.0, 0.0)); }
Ray entering(Ray ray, float index) { return Ray(ray.from, refract(ray.along, ray.from, 1.0 / index)); }
Ray crossed(Ray ray) { return Ray(ray.from - 2.0 * dot(ray.from, ray.along) * ray.along, ray.along); }
Ray reflected(Ray ray) { return Ray(ray.from, reflect(ray.along, ray.from)); }
Ray leaving(Ray ray, float index) { return Ray(ray.from, refract(ray.along, -ray.from, index)); }

Ray wayOut(float height, float index, int reflections) {
  Ray ray = crossed(entering(arriving(height), index));
  for (int i = 0; i < reflections; i++) ray = crossed(reflected(ray));
  return leaving(ray, index);
}

// The share of white light's red, green and blue that lies below a wavelength: a sketch of the eye's response.
vec3 spectrumBelow(float nm) {
  vec4 lobes = smoothstep(vec4(545.0, 475.0, 400.0, 392.0), vec4(690.0, 615.0, 515.0, 455.0), vec4(nm));
  return vec3(mix(lobes.r, lobes.a, 0.07), lobes.gb);
}

// ---- Drawing ----

float radiusInPixels() { return min(resolution.y / 4.2, resolution.x / 4.6); }
vec2 centerInPixels() { return 0.5 * resolution + vec2(0.6, 0.7) * radiusInPixels(); }
float pixelSize() { return 1.0 / radiusInPixels(); }

float sideOf(Ray ray, vec2 p) { return dot(p - ray.from, vec2(-ray.along.y, ray.along.x)); }
float ahead(Ray ray, vec2 p) { return smoothstep(-0.04, 0.0, dot(p - ray.from, ray.along)); }
float insideDrop(vec2 p) { return clamp((1.0 - length(p)) / pixelSize() + 0.5, 0.0, 1.0); }

// How much of a pixel a line covers, `offset` from its middle.
float stroke(float offset, float width) {
  return clamp((0.5 * width - abs(offset)) / pixelSize() + 0.5, 0.0, min(width / pixelSize(), 1.0));
}

// Faint rays are drawn brighter than they are, or the few per cent that make the bow would not show.
float shown(vec2 power) { return sqrt(sqrt(0.5 * (power.x + power.y))); }

#ifdef STEP_FAN
// The light at p from one ray of sunlight, along the path that makes the bow.
float trace(float height, float index, vec2 p) {
  vec2 mirrored = reflectance(height, index), through = 1.0 - mirrored;
  Ray sun = arriving(height), first = entering(sun, index), second = reflected(crossed(first));
  Ray last = leaving(crossed(second), index);
  const float WIDTH = 0.012;
  // Only the ray that leaves is at full strength, so that the eye follows it.
  float within = 0.15 * stroke(sideOf(first, p), WIDTH) * shown(through);
  within += 0.35 * stroke(sideOf(second, p), WIDTH) * shown(through * mirrored);
  float without = 0.15 * stroke(sideOf(sun, p), WIDTH) * step(p.x, 0.0);
  float offset = sideOf(last, p), glow = 0.025 / (1.0 + 250.0 * offset * offset);
  without += (stroke(offset, WIDTH) + glow) * ahead(last, p) * shown(through * mirrored * through);
  return mix(without, within, insideDrop(p));
}
#else
// A beam of light between the paths of its reddest and its most violet part, with a little glow.
vec3 beam(Ray red, Ray violet, vec2 p) {
  float width = max(0.018, 1.3 * pixelSize());
  float fromRed = sideOf(red, p), gap = fromRed - sideOf(violet, p), offset = fromRed - 0.4 * gap;
  vec3 light = vec3(stroke(offset, width));
#ifdef FROM_COLORS
  // The index is nearly linear in 1/λ², so a pixel's place between the paths tells which wavelengths cross it.
  vec2 place = clamp((fromRed + vec2(-0.5, 0.5) * width) / (abs(gap) < 1e-6 ? 1e-6 : gap), -0.1, 1.2);
  vec2 nm = inversesqrt(mix(vec2(1.0 / (RED * RED)), vec2(1.0 / (VIOLET * VIOLET)), place));
  vec3 split = abs(spectrumBelow(nm.x) - spectrumBelow(nm.y)) * (1.0 + 0.7 * abs(gap) / width);
  light = mix(light, split, smoothstep(0.0, 2.0 * pixelSize(), abs(gap)));
#endif
  return light + 0.025 / (1.0 + 900.0 * offset * offset);
}

// The light at p from one ray of sunlight. `index` holds its least and its greatest refractive index.
// `stray` weighs the light that leaves before the last reflection.
vec3 trace(float height, vec2 index, int reflections, float stray, vec2 p) {
  float inside = insideDrop(p), outside = 1.0 - inside;
  vec2 mirrored = reflectance(height, index.x), power = 1.0 - mirrored;
  Ray sun = arriving(height), glint = reflected(sun);
  float arrow = stroke(abs(p.y - height) + 0.35 * (p.x + 2.7), 0.12) * stroke(p.x + 2.62, 0.18);
  vec3 light = outside * step(p.x, 0.0) * max(beam(sun, sun, p), arrow);
  light += outside * ahead(glint, p) * beam(glint, glint, p) * stray * shown(mirrored);

  Ray red = entering(sun, index.x), violet = entering(sun, index.y);
  for (int i = 0; i <= reflections; i++) {
    light += inside * beam(red, violet, p) * shown(power);
    red = crossed(red);
    violet = crossed(violet);
    Ray redOut = leaving(red, index.x), violetOut = leaving(violet, index.y);
    float weight = shown(power * (1.0 - mirrored)) * (i == reflections ? 1.0 : stray);
    light += outside * ahead(redOut, p) * beam(redOut, violetOut, p) * weight;
    red = reflected(red);
    violet = reflected(violet);
    power *= mirrored;
  }
  return light;
}
#endif

// The mark of an angle at `corner`, from direction a to direction b: a dashed line along a, an arc and a tint.
float angleMark(vec2 corner, vec2 a, vec2 b, float radius, vec2 p) {
  vec2 q = p - corner, middle = normalize(a + b);
  float within = clamp((dot(q, middle) - length(q) * dot(a, middle)) / (0.4 * pixelSize()), 0.0, 1.0);
  float dash = stroke(mod(dot(q, a), 0.08) - 0.04, 0.045) * step(abs(dot(q, a) - 0.7 * radius), 0.7 * radius);
  float arc = stroke(length(q) - radius, 0.009) + 0.05 * step(length(q), radius);
  return max(within * arc, dash * stroke(sideOf(Ray(corner, a), p), 0.008));
}

const vec2 TO_SUN = vec2(-1.0, 0.0);
const float MARK_START = 0.55, MARK_RADIUS = 0.75;

float exitMark(Ray ray, vec2 p) {
  return angleMark(ray.from + MARK_START * ray.along, TO_SUN, ray.along, MARK_RADIUS, p);
}

// The drop itself: brighter towards its rim, as water is.
vec3 backdrop(vec2 p) {
  float r = length(p);
  float rim = 1.0 - sqrt(max(1.0 - r * r, 0.0));
  vec3 air = vec3(0.0035, 0.0055, 0.0110) * (1.0 + 1.5 / (1.0 + 0.5 * r * r));
  vec3 water = vec3(0.008, 0.022, 0.050) * (1.0 + 3.0 * rim * rim * (1.0 - 0.5 * p.x));
  return mix(air, water, insideDrop(p)) + vec3(0.10, 0.20, 0.34) * stroke(r - 1.0, 0.011);
}

#ifdef STEP_COLORS
// A loupe at LOUPE shows the spot `focus` of the beam enlarged.
const vec2 LOUPE = vec2(0.8, -1.95);
const float LOUPE_RADIUS = 0.7;

float loupeMarks(vec2 focus, float zoom, vec2 p) {
  float toLoupe = distance(p, LOUPE) - LOUPE_RADIUS, toFocus = distance(p, focus) - LOUPE_RADIUS / zoom;
  Ray link = Ray(focus, normalize(LOUPE - focus));
  float between = step(0.0, min(toLoupe, toFocus)) * step(dot(p - focus, p - LOUPE), 0.0);
  float line = between * stroke(sideOf(link, p), 0.008);
  return stroke(toLoupe, 0.012) + step(0.0, toLoupe) * stroke(toFocus, 0.009) + 0.3 * line;
}
#endif

// ---- Labels and plots ----

// A label stays inside the picture, wherever its ray has gone.
vec3 labelAt(vec2 p, float value) {
  return vec3(clamp((centerInPixels() + p * radiusInPixels()) / resolution, 0.04, 0.96), value);
}

vec3 exitLabel(float height, float nm, int reflections) {
  Ray ray = wayOut(height, indexAt(nm), reflections);
  vec2 p = ray.from + MARK_START * ray.along + MARK_RADIUS * normalize(ray.along + TO_SUN);
  return labelAt(p + vec2(-0.7, -0.03), exitAngle(abs(height), indexAt(nm), reflections));
}

// Descartes: the exit angle after one reflection peaks for the ray at this height.
float bowHeight(float index) { return sqrt((4.0 - index * index) / 3.0); }

#if defined(STEP_RAY)
vec3 incidenceLabel() {
  vec2 entry = arriving(impact).from;
  return labelAt(entry + vec2(-0.85, 0.22), degrees(asin(impact)));
}
vec3 refractionLabel() {
  return labelAt(0.3 * arriving(impact).from + vec2(0.15, -0.1), degrees(asin(impact / indexAt(wavelength))));
}
vec3 angleLabel() { return exitLabel(impact, wavelength, REFLECTIONS); }
vec3 powerLabel() {
  float index = indexAt(wavelength);
  Ray ray = wayOut(impact, index, REFLECTIONS);
  return labelAt(ray.from + 1.5 * ray.along + vec2(0.8, -0.45), 100.0 * exitPower(impact, index, REFLECTIONS));
}
//! label[incidenceLabel] en="{}°" zh="{}°" digits=1
//! label[refractionLabel] en="{}°" zh="{}°" digits=1
//! label[angleLabel] en="{}°" zh="{}°" digits=1
//! label[powerLabel] en="{}% of the light" zh="剩下 {}% 的光" digits=1
#elif defined(STEP_FAN)
vec3 limitLabel() {
  float index = indexAt(wavelength);
  Ray ray = wayOut(bowHeight(index), index, 1);
  return labelAt(ray.from + 1.6 * ray.along + vec2(1.1, -0.3), exitAngle(bowHeight(index), index, 1));
}
//! label[limitLabel] en="at most {}°" zh="最大 {}°" digits=1
#elif defined(STEP_COLORS)
vec3 redLabel() { return labelAt(LOUPE - vec2(1.25, 0.65), exitAngle(impact, indexAt(RED), 1)); }
vec3 violetLabel() { return exitLabel(impact, VIOLET, 1); }
//! label[redLabel] en="red {}°" zh="红 {}°" digits=1
//! label[violetLabel] en="violet {}°" zh="紫 {}°" digits=1
#else
vec3 firstLabel() { return exitLabel(impact, RED, 1); }
vec3 secondLabel() { return exitLabel(-impactBelow, RED, 2); }
//! label[firstLabel] en="red {}°" zh="红 {}°" digits=1
//! label[secondLabel] en="red {}°" zh="红 {}°" digits=1
#endif

vec3 exitAngles(float height, int reflections) {
  return vec3(exitAngle(height, indexAt(RED), reflections), exitAngle(height, indexAt(GREEN), reflections),
              exitAngle(height, indexAt(VIOLET), reflections));
}

#if defined(STEP_RAY)
float curve(float height) { return exitAngle(height, indexAt(wavelength), REFLECTIONS); }
//! plot[curve, 0, 1] marker=impact
//!   x.en="Impact height (radii)" x.zh="入射高度 / 半径" y.en="Exit angle (°)" y.zh="出射角（°）"
#elif defined(STEP_FAN)
float curve(float height) { return exitAngle(height, indexAt(wavelength), 1); }
//! plot[curve, 0, 1] min=0 max=50
//!   x.en="Impact height (radii)" x.zh="入射高度 / 半径" y.en="Exit angle (°)" y.zh="出射角（°）"
#elif defined(STEP_COLORS)
vec3 curves(float height) { return exitAngles(height, 1); }
//! plot[curves, 0.5, 1] min=30 max=46 marker=impact
//!   x.en="Impact height (radii)" x.zh="入射高度 / 半径" y.en="Exit angle (°)" y.zh="出射角（°）"
#else
vec3 curves(float height) { return exitAngles(height, 2); }
//! plot[curves, 0.75, 1] min=44 max=72 marker=impactBelow x.en="Impact height (radii)" x.zh="入射高度 / 半径"
//!   y.en="Exit angle after two reflections (°)" y.zh="反射两次后的出射角（°）"
#endif

// ---- The picture ----

#include "../lib/dither.glsl"

// The colour of light of one wavelength, as bright as the screen can show it.
vec3 tintOf(float nm) {
  vec3 band = spectrumBelow(min(nm, 660.0) + 12.0) - spectrumBelow(min(nm, 660.0) - 12.0);
  return mix(band / max(band.r, max(band.g, band.b)), vec3(1.0), 0.05);
}

void main() {
  vec2 p = (gl_FragCoord.xy - centerInPixels()) / radiusInPixels();

#if defined(STEP_RAY)
  vec2 index = vec2(indexAt(wavelength));
  float incidence = degrees(asin(impact)), refraction = degrees(asin(impact / index.x)); // for the inspector
  float angle = exitAngle(impact, index.x, REFLECTIONS);
  vec3 light = tintOf(wavelength) * trace(impact, index, REFLECTIONS, 1.0, p);
  Ray inner = entering(arriving(impact), index.x);
  float marks = exitMark(wayOut(impact, index.x, REFLECTIONS), p);
  marks += angleMark(inner.from, inner.from, TO_SUN, 0.42, p);
  marks += angleMark(inner.from, -inner.from, inner.along, 0.42, p);
#elif defined(STEP_FAN)
  float index = indexAt(wavelength), rays = 0.0;
  for (int i = 0; i < count; i++) rays += trace((float(i) + 0.5) / float(count), index, p);
  vec3 light = tintOf(wavelength) * rays;
  float marks = exitMark(wayOut(bowHeight(index), index, 1), p);
#elif defined(STEP_COLORS)
  Ray middle = wayOut(impact, indexAt(500.0), 1);
  vec2 focus = middle.from + 2.25 * middle.along;
  float zoom = max(8.0 / dispersion, 2.0);
  float marks = loupeMarks(focus, zoom, p);
  if (distance(p, LOUPE) < LOUPE_RADIUS) p = focus + (p - LOUPE) / zoom;

  vec2 index = vec2(indexAt(RED), indexAt(VIOLET));
  float angle = exitAngle(impact, index.x, 1);
  vec3 light = trace(impact, index, 1, 0.05, p); // the stray rays are dimmed, to leave the bow clear
  marks += exitMark(wayOut(impact, index.x, 1), p);
#else
  vec2 index = vec2(indexAt(RED), indexAt(VIOLET));
  float angle = exitAngle(impact, index.x, 1), secondAngle = exitAngle(impactBelow, index.x, 2);
  vec3 light = trace(impact, index, 1, 0.05, p) + trace(-impactBelow, index, 2, 0.0, p);
  float marks = exitMark(wayOut(impact, index.x, 1), p) + exitMark(wayOut(-impactBelow, index.x, 2), p);
#endif

  vec3 color = mix(backdrop(p), vec3(0.30, 0.36, 0.45), min(marks, 1.0)) + light;
  fragColor = vec4(pow(min(color, 1.0), vec3(1.0 / 2.2)) + dither(gl_FragCoord.xy), 1.0);
}

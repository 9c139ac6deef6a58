#version 300 es
// From rainbow to fogbow. One medium of water drops gives both the haze and the bow: it dims what lies
// behind it, and scatters sunlight towards the eye by Mie's phase function.
// Idealised: round drops, sunlight that reaches every drop and scatters once.
// Lengths are in metres, y is up, and radiance is in 1/sr: a share of the sun's irradiance.
precision highp float;
precision highp sampler2D;

//! lesson adaptive en="From rainbow to fogbow" zh="从彩虹到雾虹"
//! step[rainbow] showpiece en="Rainbow" zh="彩虹"
//!   caption.en="Shrink the drops, and the double rainbow grows fringes, pales and widens into a white fogbow."
//!   caption.zh="把水滴调小，双彩虹会先长出条纹，再褪色、变宽，最后成为白色的雾虹。"
//! step[supernumeraries] en="Supernumeraries" zh="附属虹" values="radius=200&spread=0.04&yaw=-27&pitch=18&fov=29"
//!   caption.en="Light waves interfere just inside the bow, but only drops of nearly one size put their fringes in the same place."
//!   caption.zh="光波在主虹内侧干涉出条纹；水滴大小一旦参差不齐，条纹就会彼此错开、消失。"
//! step[fogbow] en="Fogbow" zh="雾虹" values="radius=10"
//!   caption.en="In drops of 10 µm, diffraction smears each colour's bow so widely that they all overlap into white."
//!   caption.zh="水滴半径只有 10 µm 时，衍射把各色的虹展得很宽，叠在一起就成了白色。"
//! step[glory] en="Glory" zh="宝光" values="radius=10&spread=0.06&density=1&sunElevation=7.5&pitch=-3&fov=32&exposure=-0.7"
//!   caption.en="From above the fog, rings surround the point opposite the sun, and smaller drops make larger rings."
//!   caption.zh="从雾的上方望去，对日点周围环绕着彩色光环；水滴越小，光环越大。"
//! step[bow] en="The light alone" zh="只看散射光" values="radius=200"
//!   caption.en="This is all that the drops add to the sky: a brightness and a colour for each angle from the antisolar point."
//!   caption.zh="水滴给天空添上的只有这些：偏离对日点的每个角度，各有一种亮度和颜色。"
//! step[chart] en="Every size" zh="所有尺寸"
//!   caption.en="Each row is one drop size, from fog at the bottom to rain at the top, where the bows settle near 42° and 51°."
//!   caption.zh="每一行是一种水滴半径：下方是雾，上方是雨，虹与霓逐渐收拢到 42° 和 51° 附近。"

uniform vec2 resolution;
#ifndef STEP_CHART
uniform float radius; //! slider[3, 400, 1000] log unit="µm" en="Radius" zh="水滴半径"
#endif
//! slider[0.01, 0.1, 0.5] name=spread en="Spread" zh="离散度"
#ifndef FROM_BOW
// The optical depth of the rain or fog, straight up from the ground.
uniform float density;      //! slider[0.15, 0.45, 1.5] log en="Density" zh="浓度"
uniform float sunElevation; //! slider[0, 11, 55] unit="°" en="Sun height" zh="太阳高度"
uniform float yaw;          //! slider[-60, 0, 60] more unit="°" en="Look right" zh="方位角"
uniform float pitch;        //! slider[-45, 0, 45] more unit="°" en="Look up" zh="俯仰角"
uniform float fov;          //! slider[15, 90, 110] more unit="°" en="Field of view" zh="视野"
#if defined(STEP_SUPERNUMERARIES) || defined(STEP_GLORY)
//! drag[yaw, pitch] x=-40 y=-22
#else
//! drag[yaw, pitch] x=-110 y=-65
#endif
#endif
uniform float exposure; //! slider[-3, 0, 3] unit="EV" en="Exposure" zh="曝光"
layout(location = 0) out vec4 fragColor;

#include "../lib/color.glsl"
#include "../lib/dither.glsl"
#include "../lib/noise.glsl"
#include "../lib/phase.glsl"
#include "../lib/srgb.glsl"

#ifndef STEP_CHART
// ---- What one drop does to light, and what a polarising filter does ----

uniform bool filtered;     //! checkbox[false] name=filter more en="Polarising filter" zh="偏振片"
uniform float filterAngle; //! slider[0, 0, 180] step=1 more unit="°" en="Filter angle" zh="偏振片角度"
uniform sampler2D bow;     //! table[polarized, radius, spread]

#ifdef STEP_BOW
float degreesPerPixel() { return 120.0 / min(resolution.x, resolution.y); }
#else
float degreesPerPixel() { return fov / sqrt(resolution.x * resolution.y); }
#endif

// The phase function in 1/sr: where a drop sends the light it scatters. Degrees from the antisolar point.
// `passed` weighs the light that vibrates along the bow, and the light that vibrates across it.
vec3 phaseAt(float angle, vec2 passed) {
  float total = passed.x + passed.y, row = passed.y / max(total, 1e-6);
  float blur = 0.25 * min(degreesPerPixel(), 1.0);
  if (blur < 0.05) return total * toRgb(mie(bow, angle, row));
  return total * toRgb(0.5 * (mie(bow, angle - blur, row) + mie(bow, angle + blur, row))); // smooth, however small
}

// The vibration that the filter passes, as parts to the right and upwards.
vec2 filterAxis() { return vec2(cos(radians(filterAngle)), sin(radians(filterAngle))); }

// Malus's law: a filter passes the square of a vibration's part along its axis. `outwards` points across the bow.
vec2 passedBy(vec2 axis, vec2 outwards) {
  float along = dot(axis, vec2(outwards.y, -outwards.x)), across = dot(axis, outwards);
  return filtered ? (vec2(along * along, across * across) + 1e-9) / (dot(outwards, outwards) + 2e-9) : vec2(1.0);
}
#endif

#ifndef FROM_BOW
// ---- The weather ----

#if defined(STEP_GLORY)
const float EYE_HEIGHT = 300.0, FOG_THICKNESS = 2.0, LENS_CENTER = 0.5;
#elif defined(STEP_SUPERNUMERARIES)
const float EYE_HEIGHT = 2.0, FOG_THICKNESS = 110.0, LENS_CENTER = 0.5;
#else
const float EYE_HEIGHT = 2.0, FOG_THICKNESS = 110.0, LENS_CENTER = 0.27;
#endif
const float RAIN_THICKNESS = 1000.0;

struct Weather {
  vec3 toSun, sunlight, skylight;
  float fog;       // 0 for rain under a storm cloud, 1 for fog under a blue sky
  float thickness; // half of the drops are below this height
};

// Large drops fall from a high cloud, and small ones hang near the ground. A low sun is golden.
Weather weather() {
#ifdef STEP_GLORY
  float fog = 1.0;
#else
  float fog = 1.0 - smoothstep(3.0, 7.6, log2(radius));
#endif
  float up = sin(radians(sunElevation));
  vec3 sunlight = 1.0 / (1.0 + vec3(0.0, 0.11, 0.34) * (1.0 - 0.7 * fog) / (up + 0.09));
  vec3 skylight = mix(vec3(0.0005, 0.0019, 0.0042), vec3(0.0040, 0.0075, 0.0125), fog * fog);
  float thickness = 1.0 / mix(1.0 / RAIN_THICKNESS, 1.0 / FOG_THICKNESS, fog * fog);
  return Weather(vec3(0.0, up, -sqrt(1.0 - up * up)), sunlight, skylight, fog, thickness);
}

// ---- The camera and the lake ----

// A stereographic lens, which keeps every circle in the sky a circle in the picture. `pixel` is in radians.
vec3 cameraRay(out float pixel) {
  float scale = 2.0 * tan(radians(fov) / 4.0) / sqrt(resolution.x * resolution.y);
  vec2 p = (gl_FragCoord.xy - vec2(0.5, LENS_CENTER) * resolution) * scale;
  vec3 ray = vec3(2.0 * p, 1.0 - dot(p, p)) / (1.0 + dot(p, p));
  pixel = 2.0 * scale / (1.0 + dot(p, p));
  vec2 s = sin(radians(vec2(yaw, pitch))), c = sqrt(1.0 - s * s);
  ray.yz *= mat2(c.y, s.y, -s.y, c.y);
  ray.xz *= mat2(c.x, s.x, -s.x, c.x);
  return ray;
}

// A ray's rise for each metre along the ground, and how far along the ground it meets the lake.
float slopeOf(vec3 ray) { return ray.y / max(length(ray.xz), 1e-4); }
float lakeRange(float slope) { return EYE_HEIGHT / max(-slope, 1e-6); }

// Where a ray goes after the lake, whose ripples tilt it a little. A ray that points up goes straight on.
vec3 offTheLake(vec3 ray, vec2 ripple) {
  return normalize(vec3(ray.x + 0.002 * ripple.x, abs(ray.y) * (1.0 + 0.04 * ripple.y), ray.z));
}

//! pass[land]
//! pass[picture]
#ifdef PASS_LAND
// ---- First pass: the landscape in clear air. It is kept while only the drops change. ----

#include "../scenery/valley.glsl"

layout(location = 1) out vec4 farSurface;
layout(location = 2) out vec4 details;

void main() {
  Weather w = weather();
  float pixel;
  vec3 ray = cameraRay(pixel);
  vec2 ripple = rippleSlopes(ray.xz / max(length(ray.xz), 1e-4), lakeRange(slopeOf(ray)), pixel);
  vec3 bounce = offTheLake(ray, ripple);
  vec3 cloud = cloudAt(ray, bounce, pixel);
  Sight sight = sightAlong(w, slopeOf(ray), bounce, skyColor(w, bounce.y, cloud), pixel);

  fragColor = vec4(sight.near, sight.nearRange);
  farSurface = vec4(sight.far, sight.farRange);
  details = vec4(sight.nearShare, patchinessAt(w, bounce, cloud.x), ripple.y, whitenessAt(ray, cloud));
}

#else
// ---- Second pass: the drops between that landscape and the eye ----

uniform sampler2D nearSurfaces; //! buffer[land] nearest
uniform sampler2D farSurfaces;  //! buffer[land] nearest output=1
uniform sampler2D landDetails;  //! buffer[land] nearest output=2

// Extinction is density * thickness / (thickness + height)^2. This is its integral along a straight path.
float opticalDepth(Weather w, float fromHeight, float toHeight, float path) {
  return density * w.thickness * path / ((w.thickness + fromHeight) * (w.thickness + toHeight));
}

// Beer and Lambert: the light that the drops take out of a ray, they replace with their own glow.
vec3 throughDrops(vec3 behind, vec3 glow, float depth) { return mix(glow, behind, exp(-depth)); }

float angleFromAntisolar(Weather w, vec3 ray) { return degreesBetween(ray, -w.toSun); }

// Which way the sun lies from a ray, to the right and upwards: straight across the bow.
vec2 acrossBow(Weather w, vec3 ray) {
  return vec2(dot(w.toSun.xz, vec2(ray.z, -ray.x)), w.toSun.y - ray.y * dot(w.toSun, ray));
}

// Water mirrors 2% of the light from above, and most of it at a glance.
float lakeReflectance(vec3 ray, float ripple) {
  float grazing = 1.0 - abs(ray.y);
  return 0.02 + 0.8 * grazing * grazing * grazing * (1.0 + 0.1 * ripple);
}

// It mirrors an upright vibration less than a level one, by Fresnel's ratio. So for light that is yet to meet the
// lake, the filter has another axis.
vec2 axisBeyondLake(vec2 axis, vec3 ray) {
  float sines = (1.0 - ray.y * ray.y) / 1.333;
  float cosines = abs(ray.y) * sqrt(1.0 - sines / 1.333);
  float ratio = (sines - cosines) / (sines + cosines);
  return axis * vec2(1.0, ratio) * inversesqrt(0.5 + 0.5 * ratio * ratio);
}

// A straight stretch of the way to the eye: how its drops glow, and the share of unpolarised light that is seen.
struct Leg { vec3 glow; float passed; };

// Follows a surface's light: through the drops to the lake, off the water, and through the drops to the eye.
// Alpha is the surface's range.
vec3 lightFrom(vec4 surface, Weather w, vec3 ray, Leg direct, Leg mirrored, vec4 details, float pixel) {
  float slope = slopeOf(ray), patchiness = details.y, ripple = details.z;
  float directRange = min(surface.a, lakeRange(slope)), mirroredRange = surface.a - directRange;
  float stretch = patchiness * sqrt(1.0 + slope * slope);
  float mirroredDepth = opticalDepth(w, 0.0, -slope * mirroredRange, stretch * mirroredRange);
  float depth = opticalDepth(w, EYE_HEIGHT, EYE_HEIGHT + slope * directRange, stretch * directRange);

  vec3 atLake = throughDrops(mirrored.passed * surface.rgb, mirrored.glow, mirroredDepth);
  vec3 water = mix(direct.passed * vec3(0.1, 0.2, 0.2) * w.skylight, atLake, lakeReflectance(ray, ripple));
  float onWater = clamp(0.5 - (EYE_HEIGHT / surface.a + slope) / pixel, 0.0, 1.0);
  return throughDrops(mix(direct.passed * surface.rgb, water, onWater), direct.glow, depth);
}

// The bow is nothing more than this: the drops glow according to the ray's angle from the antisolar point.
Leg legAlong(Weather w, vec3 ray, vec2 axis) {
  vec2 passed = passedBy(axis, acrossBow(w, ray));
  float unpolarized = 0.5 * (passed.x + passed.y);
  float angle = angleFromAntisolar(w, ray);
  vec3 phase = phaseAt(angle, passed);
  vec3 glow = w.sunlight * phase + w.skylight * unpolarized;
  return Leg(glow, unpolarized);
}

void main() {
  Weather w = weather();
  float pixel;
  vec3 ray = cameraRay(pixel);
  ivec2 here = ivec2(gl_FragCoord.xy);
  vec4 details = texelFetch(landDetails, here, 0); // near share, patchiness, ripple, whiteness

  Leg direct = legAlong(w, ray, filterAxis());
  Leg mirrored = direct;
  if (ray.y < 0.0) mirrored = legAlong(w, offTheLake(ray, vec2(0.0, details.z)), axisBeyondLake(filterAxis(), ray));
  direct.glow += direct.passed * w.sunlight * vec3(0.020, 0.014, 0.009) * details.w;
  vec3 near = lightFrom(texelFetch(nearSurfaces, here, 0), w, ray, direct, mirrored, details, pixel);
  vec3 far = lightFrom(texelFetch(farSurfaces, here, 0), w, ray, direct, mirrored, details, pixel);
  vec3 radiance = mix(far, near, details.x);

  vec3 exposed = intoGamut(radiance) * 51.0 * exp2(exposure) * vignette(gl_FragCoord.xy / resolution);
  fragColor = vec4(toDisplay(shoulder(toe(exposed))) + dither(gl_FragCoord.xy), 1.0);
}
#endif

#elif defined(STEP_BOW)
// ---- The scattered light alone: 60° from the centre to the nearer edge ----

// The plot runs to the right of the centre, as the labels do.
vec3 curves(float angle) { return phaseAt(angle, passedBy(filterAxis(), vec2(1.0, 0.0))); }
//! plot[curves, 30, 60] min=0 x.en="Angle from the antisolar point (°)" x.zh="偏离对日点的角度（°）"
//!   y.en="Red, green and blue light (1/sr)" y.zh="红、绿、蓝光的强度（1/sr）"

vec3 onRay(float angle) { return vec3(0.5 + angle / 120.0 * min(resolution.y / resolution.x, 1.0), 0.5, angle); }
vec3 at20() { return onRay(20.0); } //! label[at20] en="{}°" zh="{}°" digits=0
vec3 at60() { return onRay(60.0); } //! label[at60] en="{}°" zh="{}°" digits=0

void main() {
  vec2 outwards = gl_FragCoord.xy - 0.5 * resolution;
  float angle = length(outwards) * degreesPerPixel();
  vec3 phase = phaseAt(angle, passedBy(filterAxis(), outwards));
  float inside = clamp((60.0 - angle) / degreesPerPixel() + 0.5, 0.0, 1.0);
  vec3 exposed = intoGamut(phase) * inside * 8.0 * exp2(exposure); // no tone curve: pixels are measurements
  fragColor = vec4(toDisplay(exposed), 1.0);
}

#else
// ---- A Lee diagram: 0° to 60° across, and 3 to 1,000 µm up, logarithmically ----

uniform sampler2D chart; //! table[chart, spread]

vec3 onAngleAxis(float angle) { return vec3(angle / 60.0, 0.06, angle); }
vec3 onRadiusAxis(float radius) { return vec3(0.11, log(radius / 3.0) / log(1000.0 / 3.0), radius); }
vec3 at20() { return onAngleAxis(20.0); }      //! label[at20] en="{}°" zh="{}°" digits=0
vec3 at30() { return onAngleAxis(30.0); }      //! label[at30] en="{}°" zh="{}°" digits=0
vec3 at40() { return onAngleAxis(40.0); }      //! label[at40] en="{}°" zh="{}°" digits=0
vec3 at50() { return onAngleAxis(50.0); }      //! label[at50] en="{}°" zh="{}°" digits=0
vec3 fog() { return onRadiusAxis(10.0); }      //! label[fog] en="{} µm" zh="{} µm" digits=0
vec3 drizzle() { return onRadiusAxis(100.0); } //! label[drizzle] en="{} µm" zh="{} µm" digits=0
vec3 rain() { return onRadiusAxis(500.0); }    //! label[rain] en="{} µm" zh="{} µm" digits=0

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float angle = 60.0 * uv.x, radius = 3.0 * pow(1000.0 / 3.0, uv.y); // for the pixel inspector
  vec2 entries = vec2(textureSize(chart, 0));
  vec4 entry = texture(chart, (uv * (entries - 1.0) + 0.5) / entries);
  vec3 phase = toRgb(entry.xyz); // 0 in the rows that are still being computed
  vec3 exposed = intoGamut(phase) * 18.0 * exp2(exposure);
  fragColor = vec4(toDisplay(shoulder(exposed)), 1.0);
}
#endif

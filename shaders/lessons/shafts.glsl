#version 300 es
// Light in the fog. Each ray is followed through the fog in steps, and each step asks a shadow map whether the sun
// reaches it. Idealised: even fog, and sunlight that only trees can stop and that scatters once.
// Lengths are in metres, y is up, z is ahead, and radiance is in 1/sr: a share of the sun's irradiance.
precision highp float;
precision highp sampler2D;

//! lesson adaptive en="Light in the fog" zh="雾中的光"
//! step[march] en="March" zh="步进" values="exposure=-0.5"
//!   caption.en="Each step along the ray adds a little glow, and hides a little of what lies behind. Point at a pixel."
//!   caption.zh="沿视线每走一步，就添上一点雾的光，也挡住一点后面的景物。指向某个像素看看。"
//! step[phase] en="Phase" zh="相函数" values="exposure=-2"
//!   caption.en="Drops send most light onwards. One number, g, says how strongly, and the fog blazes towards the sun."
//!   caption.zh="水滴把大部分光送往前方，g 表示这种倾向有多强。迎着太阳，雾便亮了起来。"
//! step[shadow] en="Shadows" zh="阴影" values="steps=48"
//!   caption.en="Only fog that the sun can see glows. The inset is the shadow map: the forest as the sun sees it."
//!   caption.zh="只有太阳照得到的雾才发光。角上的小图是阴影贴图，也就是太阳眼中的树林。"
//! step[jitter] en="Jitter" zh="抖动" values="steps=6"
//!   caption.en="Too few steps leave bands. Start each pixel at a different place, and the bands become a fine grain."
//!   caption.zh="步数太少会出现条带。让每个像素从不同的位置起步，条带就化成了细密的颗粒。"
//! step[half] en="Half resolution" zh="半分辨率"
//!   caption.en="Fog is soft, so fewer rays will do, as long as no pixel borrows light from a neighbour at another depth."
//!   caption.zh="雾是柔和的，少算些视线也够用，只是不能向深度不同的邻居借光。"
//! step[corona] en="Corona" zh="华" values="radius=4&leaves=0&spread=0.05&exposure=-3&density=0.012"
//!   caption.en="Mie's phase function puts coloured rings round the sun. Smaller drops make larger rings."
//!   caption.zh="换上米氏相函数，太阳周围就有了彩色的光环；水滴越小，光环越大。"
//! step[morning] showpiece en="Morning" zh="清晨" values="steps=24"
//!   caption.en="Nobody drew these shafts: they are the fog that the sun reaches. Drag to move the sun."
//!   caption.zh="这些光束不是画上去的，它们就是被太阳照到的那部分雾。拖动画面可以移动太阳。"

uniform vec2 resolution;
uniform float density; //! slider[0.004, 0.025, 0.1] log unit=/m en="Density" zh="浓度"
#ifdef FROM_SHADOW
uniform int steps;     //! slider[2, 16, 64] en="Steps" zh="步数"
#else
const int steps = 16;
#endif
#ifdef STEP_JITTER
uniform bool jitter;   //! checkbox[false] en="Jitter" zh="抖动"
#endif
#ifdef STEP_HALF
//! slider[0.125, 0.5, 1] name=size step=0.125 unit="×" en="Fog resolution" zh="雾的分辨率"
uniform bool mindDepth; //! checkbox[true] en="Mind the depth" zh="考虑深度"
#else
const bool mindDepth = true;
#endif
#if defined(FROM_CORONA)
//! slider[3, 14, 20] name=radius log unit="µm" en="Radius" zh="水滴半径"
//! slider[0.01, 0.3, 0.5] name=spread en="Spread" zh="离散度"
#elif defined(FROM_PHASE)
uniform float g; //! slider[-0.9, 0.6, 0.9] en="Forward bias g" zh="前向程度 g"
#endif
uniform float leaves;       //! slider[0, 0.7, 1] en="Leaves" zh="树叶"
uniform float sunAzimuth;   //! slider[-30, 13, 30] more unit="°" en="Sun to the right" zh="太阳方位"
uniform float sunElevation; //! slider[8, 21, 32] more unit="°" en="Sun height" zh="太阳高度"
uniform float exposure;     //! slider[-5, 0, 2] more unit="EV" en="Exposure" zh="曝光"
//! drag[sunAzimuth, sunElevation] x=70 y=40
out vec4 fragColor;

#include "../lib/color.glsl"
#include "../lib/dither.glsl"
#include "../lib/noise.glsl"
#include "../lib/phase.glsl"
#include "../lib/srgb.glsl"

//! pass[forest]
//! pass[shadow] width=320 height=320
#if defined(STEP_HALF)
//! pass[march] size=size
//! pass[blur] size=size
#elif defined(FROM_HALF)
//! pass[march] size=0.5
//! pass[blur] size=0.5
#endif
//! pass[picture]

// ---- The eye and the sun ----

const vec3 EYE = vec3(0.0, 1.7, 0.0);
const float FAR = 70.0; // where the fog ends
const vec3 SUNLIGHT = vec3(1.0, 0.6, 0.22), SKYLIGHT = vec3(0.0018, 0.0068, 0.0088);

// A pixel's width, and the x and y of its ray, for each metre of z. The horizon is low in the picture.
float pixelWidth() { return 1.08 / sqrt(resolution.x * resolution.y); }
vec2 raySlope() { return (gl_FragCoord.xy - vec2(0.5, 0.25) * resolution) * pixelWidth(); }

// Some drivers' tangents are rough enough to shift the shadows. This fraction is within 1e-4, as far as the sun goes.
vec2 tangent(vec2 x) { return x * (15.0 - x * x) / (15.0 - 6.0 * x * x); }

vec2 sunSlope() {
  vec2 slope = tangent(radians(vec2(sunAzimuth, sunElevation)));
  return slope * vec2(1.0, sqrt(1.0 + slope.x * slope.x));
}

// ---- The shadow map: for each ray of sunlight, the z of the first tree that it meets ----

// A sunbeam is named by where it passes the eye. The map gives most of its texels to the beams that pass close by.
const float MAP_FOCUS = 9.0;

vec2 mapPlaceOf(vec3 point, vec2 sun) {
  vec2 passing = point.xy - point.z * sun - EYE.xy;
  return 0.5 + 0.5 * passing / (abs(passing) + MAP_FOCUS);
}

vec2 beamAt(vec2 place) { return EYE.xy + MAP_FOCUS * (place - 0.5) / (0.5 - abs(place - 0.5)); }

#if defined(PASS_FOREST)
#include "../scenery/forest.glsl"

void main() { fragColor = forestAlong(EYE, raySlope(), leaves, FAR, pixelWidth()); }

#elif defined(PASS_SHADOW)
#include "../scenery/forest.glsl"

void main() {
  vec2 beam = beamAt(gl_FragCoord.xy / resolution), sun = sunSlope();
  float row = ROWS - 1.0;
  while (row >= 0.0 && !blocksSun(row, beam + rowZ(row) * sun, leaves)) row--;
  fragColor = vec4(row < 0.0 ? 0.0 : rowZ(row));
}

#else
uniform sampler2D forest;    //! buffer[forest] nearest clamp
uniform sampler2D shadowMap; //! buffer[shadow] nearest clamp

// Whether the sun reaches a point, blended between four texels so that their squares do not show.
// A surface needs a `margin` over 1, or it would shade itself.
float sunReachesSoftly(vec3 point, vec2 sun, float margin) {
  vec2 texel = mapPlaceOf(point, sun) * vec2(textureSize(shadowMap, 0)) - 0.5;
  ivec2 corner = ivec2(texel);
  vec4 blockers = vec4(texelFetch(shadowMap, corner, 0).r, texelFetch(shadowMap, corner + ivec2(1, 0), 0).r,
                       texelFetch(shadowMap, corner + ivec2(0, 1), 0).r, texelFetch(shadowMap, corner + 1, 0).r);
  vec4 lit = step(blockers, vec4(margin * point.z));
  vec2 rows = mix(lit.xz, lit.yw, fract(texel.x));
  return mix(rows.x, rows.y, fract(texel.y));
}

// 1 if the sun reaches a point, and 0 if a tree stands nearer to the sun.
float sunReaches(vec3 point, vec2 sun) {
#if defined(STEP_JITTER)
  return sunReachesSoftly(point, sun, 1.0); // so few steps would show each texel
#elif defined(FROM_SHADOW)
  float blocker = textureLod(shadowMap, mapPlaceOf(point, sun), 0.0).r;
  return step(blocker, point.z);
#else
  return 1.0;
#endif
}

// ---- The march ----

// Where in each step a pixel takes its sample, from 0 to 1. Any 3 × 3 pixels hold all nine places.
float sampleOffset() {
  vec2 cell = mod(floor(gl_FragCoord.xy), 3.0);
  float ninths = 3.0 * mod(cell.x + cell.y, 3.0) + mod(cell.x + 2.0 * cell.y, 3.0);
#if defined(STEP_JITTER)
  return jitter ? (ninths + 0.5) / 9.0 : 0.5;
#elif defined(FROM_JITTER)
  return (ninths + 0.5) / 9.0;
#else
  return 0.5;
#endif
}

// Of the fog that is seen between the eye and a surface, the share that is in the sun.
float sunlitShare(vec3 surface) {
  vec3 stride = (surface - EYE) / float(steps), point = EYE + sampleOffset() * stride;
  vec2 sun = sunSlope();
  float stopped = 1.0 - exp(-density * length(stride)); // by one step of fog
  float transmittance = 1.0, sunlit = 0.0;
  for (int i = 0; i < steps; i++) {
    sunlit += transmittance * stopped * sunReaches(point, sun);
    transmittance *= 1.0 - stopped;
    point += stride;
  }
  return sunlit / max(1.0 - transmittance, 1e-6);
}

vec3 surfaceAt(float z) { return EYE + z * vec3(raySlope(), 1.0); }

// How far a neighbour's fog can stand in for that of a pixel at depth z.
float likeness(float z, float neighbourZ) {
  float apart = (z - neighbourZ) / (0.15 * z);
  return mindDepth ? 1.0 / (1.0 + apart * apart * apart * apart) : 1.0;
}

#if defined(PASS_MARCH)
void main() {
  float z = texture(forest, gl_FragCoord.xy / resolution).a;
  fragColor = vec4(sunlitShare(surfaceAt(z)), z, 0.0, 1.0);
}

#elif defined(PASS_BLUR)
uniform sampler2D marched; //! buffer[march] nearest clamp

// The mean of 3 × 3 rays is as good as one ray with nine times the steps.
void main() {
  float z = texture(marched, gl_FragCoord.xy / resolution).y;
  vec2 sum = vec2(0.0);
  for (float y = -1.0; y <= 1.0; y++) {
    for (float x = -1.0; x <= 1.0; x++) {
      vec2 neighbour = textureLod(marched, (gl_FragCoord.xy + vec2(x, y)) / resolution, 0.0).xy;
      sum += likeness(z, neighbour.y) * vec2(neighbour.x, 1.0);
    }
  }
  fragColor = vec4(sum.x / sum.y, z, 0.0, 1.0);
}

#else
// ---- The picture ----

#ifdef FROM_HALF
uniform sampler2D blurred; //! buffer[blur] nearest clamp

// Blends the four nearest rays, by how near they are in the picture and in depth.
float shareFor(vec3 surface) {
  vec2 size = vec2(textureSize(blurred, 0)), texel = gl_FragCoord.xy / resolution * size - 0.5, sum = vec2(0.0);
  for (int i = 0; i < 4; i++) {
    vec2 corner = floor(texel) + vec2(i & 1, i >> 1), nearness = 1.001 - abs(texel - corner);
    vec2 ray = textureLod(blurred, (corner + 0.5) / size, 0.0).xy;
    sum += nearness.x * nearness.y * likeness(surface.z, ray.y) * vec2(ray.x, 1.0);
  }
  return sum.x / sum.y;
}
#else
float shareFor(vec3 surface) { return sunlitShare(surface); }
#endif
#ifdef STEP_MARCH
//! watch[transmittance] x.en="Steps along the ray" x.zh="沿视线走过的步数" y.en="Transmittance" y.zh="透射率"
#endif

// The phase function in 1/sr, at so many degrees from the sun.
#if defined(FROM_CORONA)
uniform sampler2D drops; //! table[bow, radius, spread]
vec3 phaseAt(float angle) { return toRgb(mie(drops, 180.0 - angle, 0.0)); }
#elif defined(FROM_PHASE)
vec3 phaseAt(float angle) { return vec3(henyeyGreenstein(cos(radians(angle)), g)); }
#else
vec3 phaseAt(float angle) { return vec3(1.0 / (4.0 * PI)); }
#endif

#if defined(STEP_PHASE) || defined(STEP_CORONA)
#ifdef STEP_PHASE
float curve(float angle) { return phaseAt(angle).g; }
//! plot[curve, 0, 180] min=0 x.en="Angle from the sun (°)" x.zh="偏离太阳的角度（°）" y.en="Phase function (1/sr)" y.zh="相函数（1/sr）"
#else
vec3 curves(float angle) { return log(max(phaseAt(angle), 0.01)) / log(10.0); }
//! plot[curves, 0, 15] min=-1 max=3 x.en="Angle from the sun (°)" x.zh="偏离太阳的角度（°）"
//!   y.en="log₁₀ of red, green and blue light (1/sr)" y.zh="红、绿、蓝光强度（1/sr）的常用对数"
#endif
#endif

// The sky, with the sun's disc in it.
vec3 skyColor(float angle) {
  float disc = clamp((0.27 - angle) / degrees(pixelWidth()) + 0.5, 0.0, 1.0);
  return mix(SKYLIGHT, vec3(0.05, 0.1, 0.16), smoothstep(0.0, 0.45, raySlope().y)) + 1000.0 * disc * SUNLIGHT;
}

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  vec4 seen = texture(forest, uv);
  vec3 surface = surfaceAt(seen.a);
  float angle = degreesBetween(normalize(surface - EYE), normalize(vec3(sunSlope(), 1.0)));

  vec3 behind = seen.rgb * (0.9 * SUNLIGHT * sunReachesSoftly(surface, sunSlope(), 1.02) + 11.0 * SKYLIGHT);
  behind = mix(behind, skyColor(angle), smoothstep(0.93 * FAR, FAR, seen.a));
  float share = shareFor(surface);
  vec3 glow = SUNLIGHT * phaseAt(angle) * share + SKYLIGHT;
  float V = exp(-density * distance(surface, EYE));
  vec3 radiance = mix(glow, behind, V);

  vec3 exposed = intoGamut(radiance) * 17.0 * exp2(exposure) * vignette(uv);
  fragColor = vec4(toDisplay(shoulder(toe(exposed))) + dither(gl_FragCoord.xy), 1.0);
#ifdef STEP_SHADOW

  vec2 inset = gl_FragCoord.xy / (0.4 * min(resolution.x, resolution.y)) - 0.06;
  float blocker = textureLod(shadowMap, inset, 0.0).r; // shown darker the nearer it is to the sun, and white if none
  if (inset == clamp(inset, 0.0, 1.0)) fragColor = vec4(vec3(blocker > 0.0 ? 0.6 - 0.5 * blocker / FAR : 1.0), 1.0);
#endif
}
#endif
#endif

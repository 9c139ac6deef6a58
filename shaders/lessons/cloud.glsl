#version 300 es
// Many bounces. Photons are followed from drop to drop by the throw of dice, and the answers are averaged.
// Idealised: even fog that absorbs nothing. y is up, and radiance is in 1/sr: a share of the sun's irradiance.
precision highp float;
precision highp int;
precision highp sampler2D;

//! lesson adaptive en="Many bounces" zh="多次散射"
//! step[walk] en="One photon" zh="一个光子" values="thickness=4"
//!   caption.en="A photon flies a random distance, turns through a random angle, and goes on until it finds a way out."
//!   caption.zh="光子飞过一段随机的距离，转过一个随机的角度，如此反复，直到走出雾层。"
//! step[slab] en="Many photons" zh="许多光子" values="thickness=1"
//!   caption.en="A few of the photons are drawn, and all are counted. The shares settle as the count grows."
//!   caption.zh="画出来的只是少数几个光子，计数的却是全部。数得越多，比例越稳定。"
//! step[cloud] showpiece en="A cloud" zh="一朵云" values="thickness=30&g=0.3"
//!   caption.en="Each frame sends one more photon through every pixel. Move a slider, and the average starts again."
//!   caption.zh="每一帧都为每个像素多追踪一个光子。一动滑块，平均就从头开始。"
//! step[bow] en="The bow fades" zh="雾虹变淡" values="thickness=0.3"
//!   caption.en="Light that scatters once makes the bow. In thicker fog, light that scatters many times floods it."
//!   caption.zh="雾虹来自只散射一次的光。雾一厚，多次散射的光就把它淹没了。"

uniform vec2 resolution;
uniform int iFrame;
// The fog's optical depth: how many average flights would cross it.
uniform float thickness; //! slider[0.1, 1, 30] log en="Optical depth" zh="光学厚度"
#ifdef STEP_BOW
//! slider[5, 10, 20] name=radius log unit="µm" en="Radius" zh="水滴半径"
#else
uniform float g; //! slider[0, 0, 0.9] en="Forward bias g" zh="前向程度 g"
#endif

#include "../lib/color.glsl"
#include "../lib/dice.glsl"
#include "../lib/dither.glsl"
#include "../lib/noise.glsl"
#include "../lib/phase.glsl"
#include "../lib/srgb.glsl"

// ---- A photon's two random choices, each from numbers between 0 and 1 ----

const vec3 DOWN = vec3(0.0, -1.0, 0.0);
const int MOST_BOUNCES = 4000; // no photon in a million needs more

// The optical depth to the next drop. The chance of getting further than d is exp(-d).
float flight(float dice) { return -log(1.0 - dice); }

// The cosine of a turn, with the odds of Henyey and Greenstein's phase function.
float turnCosine(float g, float dice) {
  if (g < 0.01) return 2.0 * dice - 1.0;
  float root = (1.0 - g * g) / (1.0 - g + 2.0 * g * dice);
  return (1.0 + g * g - root * root) / (2.0 * g);
}

// A direction at that cosine to `heading`, on any side of it.
vec3 turned(vec3 heading, float cosine, float dice) {
  vec3 side = normalize(abs(heading.y) < 0.9 ? vec3(-heading.z, 0.0, heading.x) : vec3(heading.y, -heading.x, 0.0));
  vec3 away = cos(2.0 * PI * dice) * side + sin(2.0 * PI * dice) * cross(heading, side);
  return normalize(cosine * heading + sqrt(max(1.0 - cosine * cosine, 0.0)) * away);
}

#ifndef FROM_CLOUD
// ---- A slab of fog, from y = 0 down to y = -thickness, with the sun overhead ----

struct Photon { vec3 position, heading; int bounces; };

bool inSlab(vec3 position) { return position.y <= 0.0 && position.y >= -thickness; }

// Follows a photon until it has left the slab, or has flown so many times.
Photon walk(uvec4 stream, int flights) {
  Photon photon = Photon(vec3(0.0), DOWN, 0);
  for (; photon.bounces < flights; photon.bounces++) {
    vec4 dice = nextRandom(stream);
    photon.position += flight(dice.x) * photon.heading;
    if (!inSlab(photon.position)) break;
    photon.heading = turned(photon.heading, turnCosine(g, dice.y), dice.z);
  }
  return photon;
}
#endif

// ---- Each step's passes. `trial` throws the dice once for each texel, and `sum` adds that to the frames before. ----

#if defined(STEP_WALK)
uniform int photon; //! slider[1, 1, 50] en="Photon" zh="第几个光子"
//! pass[paths]

#elif defined(STEP_SLAB)
vec4 settings() { return vec4(thickness, g, 0.0, 0.0); }
//! pass[paths]
//! pass[trial] width=64 height=64
//! pass[sum] width=64 height=64 format=rgba32f
//! pass[settings] width=1 height=1 format=rgba32f
//! pass[mean] width=1 height=1 format=rgba32f

#elif defined(STEP_CLOUD)
uniform int bounces;    //! slider[1, 200, 200] log en="Bounces, at most" zh="最多散射次数"
uniform float sunAngle; //! slider[0, 50, 170] unit="°" en="Sun, front to back" zh="太阳从前到后"
vec4 settings() { return vec4(thickness, g, bounces, sunAngle); }
//! pass[shape] width=640 height=360
//! pass[shadow] width=160 height=160
//! pass[trial] width=224 height=126
//! pass[sum] width=224 height=126 format=rgba32f
//! pass[settings] width=1 height=1 format=rgba32f
//! pass[mean] width=224 height=126

#else
uniform sampler2D drops; //! table[bow, radius, 0.1]
vec4 settings() { return vec4(thickness, mie(drops, 38.0, 0.0)); } // a new table, too, makes old trials worthless
//! pass[turns] width=256 height=1 format=rgba32f
//! pass[trial] width=48 height=384
//! pass[sum] width=48 height=384 format=rgba32f
//! pass[settings] width=1 height=1 format=rgba32f
//! pass[mean] width=48 height=1
#endif
//! pass[picture]

#if defined(PASS_PATHS) && !defined(FROM_CLOUD)
// ---- A drawing of some walks: a strip for each flight, and a box of fog round them ----

//! camera[8, 10, 0.85]
//! background[0.004, 0.006, 0.012]
//! object[slab, cube] scale="3, 0.8, 1.4"
#ifdef STEP_WALK
//! object[flights, cube] instances=43
#else
//! object[flights, cube] instances=516
#endif
//! blend[one, one]
//! depth[off]
#include "../scenery/walks.glsl"

#else
out vec4 fragColor;

#if defined(PASS_SUM) || defined(PASS_MEAN)
// ---- The running average ----

uniform sampler2D trials;       //! buffer[trial] nearest
uniform sampler2D sums;         //! buffer[sum] nearest
uniform sampler2D lastSettings; //! buffer[settings] nearest

// The trials so far, and in alpha their number. They are worthless once a slider has moved.
vec4 sumAt(ivec2 texel) {
  bool current = texelFetch(lastSettings, ivec2(0), 0) == settings();
  return current ? texelFetch(sums, texel, 0) : vec4(0.0);
}

vec4 trialAt(ivec2 texel) { return vec4(texelFetch(trials, texel, 0).rgb, 1.0); }
#endif

#if defined(PASS_SUM)
void main() { fragColor = sumAt(ivec2(gl_FragCoord.xy)) + trialAt(ivec2(gl_FragCoord.xy)); }

#elif defined(PASS_SETTINGS)
void main() { fragColor = settings(); }

#elif defined(PASS_MEAN)
// Averages the block of sums under each texel. While the clock is paused, new settings have only their one trial.
void main() {
  ivec2 block = textureSize(sums, 0) / ivec2(resolution), corner = ivec2(gl_FragCoord.xy) * block;
  vec4 total = vec4(0.0);
  for (int y = 0; y < block.y; y++) {
    for (int x = 0; x < block.x; x++) {
      vec4 sum = sumAt(corner + ivec2(x, y));
      total += sum.a > 0.0 ? sum : trialAt(corner + ivec2(x, y));
    }
  }
  fragColor = vec4(total.rgb / total.a, total.a);
}

#elif defined(STEP_CLOUD)
// ---- A cloud, about one unit deep. The eye looks along -z. ----

const vec2 VIEW = vec2(3.2, 1.8); // what the passes cover
const float REACH = 1.5;          // no part of the cloud is further from the origin

// The cloud lies within so far of z = 0. Outside its outline that is negative.
float shapeAt(vec2 p) {
  const vec3 HEAPS[] = vec3[](vec3(-0.15, 0.2, 0.52), vec3(0.42, -0.05, 0.44), vec3(-0.62, -0.2, 0.38),
                              vec3(0.88, -0.33, 0.28), vec3(-1.02, -0.4, 0.2), vec3(0.0, -0.3, 0.55));
  float squared = -1.0;
  for (int i = 0; i < HEAPS.length(); i++) {
    squared = max(squared, HEAPS[i].z * HEAPS[i].z - dot(p - HEAPS[i].xy, p - HEAPS[i].xy));
  }
  float puffs = billows(3.2 * p + 11.0, 0.012, true).x;
  squared = min(squared + 0.06 * puffs, 0.9 * (p.y + 0.56 + 0.05 * puffs));
  if (squared < 0.0) return max(5.0 * squared, -0.17);
  return squared * squared * pow(squared + 0.025, -1.5) * (1.0 + 0.4 * puffs); // a ball, thinning to a wisp at the edge
}

// Columns: two directions across the sunlight, and the direction towards the sun.
mat3 sunFrame() {
  vec3 toSun = vec3(-0.85 * sin(radians(sunAngle)), 0.527, 0.85 * cos(radians(sunAngle)));
  vec3 across = normalize(cross(DOWN, toSun));
  return mat3(across, cross(toSun, across), toSun);
}

#if defined(PASS_SHAPE)
void main() { fragColor = vec4(shapeAt((gl_FragCoord.xy / resolution - 0.5) * VIEW)); }

#else
uniform sampler2D shape; //! buffer[shape] clamp

float inside(vec3 point) { return textureLod(shape, point.xy / VIEW + 0.5, 0.0).r - abs(point.z); }

#if defined(PASS_SHADOW)
// A shadow map: how far towards the sun each beam of sunlight enters the cloud.
void main() {
  mat3 sun = sunFrame();
  vec2 beam = (2.0 * gl_FragCoord.xy / resolution - 1.0) * REACH;
  float along = REACH, nearest = -REACH, bestSoFar = -9.0;
  for (int i = 0; i < 80 && along > -REACH; i++) {
    float depth = inside(sun * vec3(beam, along));
    if (depth > bestSoFar) nearest = along; // a beam that misses keeps its nearest approach, so that the map is smooth
    bestSoFar = max(bestSoFar, depth);
    if (depth > 0.0) break;
    along -= max(-0.5 * depth, 0.025);
  }
  fragColor = vec4(nearest);
}

#elif defined(PASS_TRIAL)
uniform sampler2D shadowMap; //! buffer[shadow] clamp

// The share of the sunlight that gets straight to a point in the cloud.
float sunlightAt(vec3 point, mat3 sun) {
  vec3 inBeam = point * sun;
  float entry = textureLod(shadowMap, 0.5 + 0.5 * inBeam.xy / REACH, 0.0).r;
  return exp(-thickness * max(entry - inBeam.z, 0.0));
}

// One walk, backwards from the eye. It gathers light from the sun, from the sky above, and from the ground below.
void main() {
  uvec4 stream = uvec4(gl_FragCoord.xy, iFrame, 0);
  vec4 dice = nextRandom(stream);
  vec2 p = ((gl_FragCoord.xy + dice.yz - 0.5) / resolution - 0.5) * VIEW;
  float front = inside(vec3(p, 0.0)), opacity = 1.0 - exp(-2.0 * thickness * max(front, 0.01));
  mat3 sun = sunFrame();

  // The first flight is made to end in the cloud. The picture allows for the rays that pass right through.
  vec3 heading = vec3(0.0, 0.0, -1.0), point = vec3(p, max(front, 0.0)) + flight(opacity * dice.x) / thickness * heading;
  vec3 gathered = vec3(0.0);
  for (int bounce = 0; bounce < bounces && front > -0.12; bounce++) {
    gathered.x += sunlightAt(point, sun) * henyeyGreenstein(dot(heading, sun[2]), g);
    dice = nextRandom(stream);
    heading = turned(heading, turnCosine(g, dice.y), dice.z);
    point += flight(dice.x) / thickness * heading;
    if (inside(point) < 0.0) {
      gathered.yz = 0.5 + vec2(0.5, -0.5) * heading.y;
      break;
    }
  }
  fragColor = vec4(gathered, 1.0);
}

#else
uniform sampler2D means; //! buffer[mean] clamp

const vec3 SUNLIGHT = vec3(1.0, 0.88, 0.72), ZENITH = vec3(0.006, 0.024, 0.075), HORIZON = vec3(0.06, 0.105, 0.18);
const vec3 SKYLIGHT = vec3(0.022, 0.042, 0.085), GROUNDLIGHT = vec3(0.018, 0.024, 0.03);

vec3 countLabel() { return vec3(0.5, 0.05, texelFetch(means, ivec2(0), 0).a); }
//! label[countLabel] en="photons a pixel: {}" zh="每个像素 {} 个光子" digits=0

void main() {
  vec2 p = (gl_FragCoord.xy - 0.5 * resolution) * max(VIEW.x / resolution.x, VIEW.y / resolution.y);
  vec3 gathered = textureLod(means, p / VIEW + 0.5, 0.0).rgb;
  vec3 glow = mat3(SUNLIGHT, SKYLIGHT, GROUNDLIGHT) * gathered;
  float height = 1.0 - gl_FragCoord.y / resolution.y;
  vec3 sky = mix(ZENITH, HORIZON, height * height);
  float V = exp(-2.0 * thickness * max(inside(vec3(p, 0.0)), 0.0));
  vec3 radiance = mix(glow, sky, V);
  fragColor = vec4(toDisplay(shoulder(toe(6.0 * radiance))) + dither(gl_FragCoord.xy), 1.0);
}
#endif
#endif

#elif defined(STEP_BOW)
// ---- The slab again, seen from above, with real drops. Columns are angles from the antisolar point. ----

const float WIDEST = 60.0;

#if defined(PASS_TURNS)
// Turns dice into angles: the turn, in degrees, within which a drop sends that share of its light.
void main() {
  float wanted = gl_FragCoord.x / resolution.x, share = 0.0, angle = 0.0;
  while (share < wanted && angle < 180.0) {
    float width = 0.05 + 0.02 * angle, middle = angle + 0.5 * width; // narrow rings in the forward peak
    float ring = mie(drops, 180.0 - middle, 0.0).y * 2.0 * PI * sin(radians(middle)) * radians(width);
    angle += width * min((wanted - share) / max(ring, 1e-9), 1.0);
    share += ring;
  }
  fragColor = vec4(min(angle, 180.0));
}

#elif defined(PASS_TRIAL)
uniform sampler2D turns; //! buffer[turns] nearest clamp

float turnAngle(float dice) { return textureLod(turns, vec2(dice, 0.5), 0.0).r; }

// The light that a photon sends to the eye from its second drop and later ones. A row shares one walk.
void main() {
  uvec4 stream = uvec4(0, gl_FragCoord.y, iFrame, 0);
  float angle = radians(WIDEST * gl_FragCoord.x / resolution.x);
  vec3 toEye = vec3(sin(angle), cos(angle), 0.0), heading = DOWN, gathered = vec3(0.0);

  // The forward peak is spread evenly over a cone, or the rare photon that aims it at the eye would drown the rest.
  const float IN_CONE = 0.7;
  float cone = turnAngle(IN_CONE), inCone = IN_CONE / (2.0 * PI * (1.0 - cos(radians(cone))));

  float y = 0.0;
  for (int bounce = 0; bounce < MOST_BOUNCES; bounce++) {
    vec4 dice = nextRandom(stream);
    y += flight(dice.x) * heading.y;
    if (y > 0.0 || y < -thickness) break;
    float turn = degreesBetween(heading, toEye);
    vec3 phase = turn < cone ? vec3(inCone) : mie(drops, 180.0 - turn, 0.0);
    if (bounce > 0) gathered += phase * exp(y / toEye.y) / toEye.y;
    heading = turned(heading, cos(radians(turnAngle(dice.y))), dice.z);
  }
  fragColor = vec4(gathered, 1.0);
}

#else
uniform sampler2D means; //! buffer[mean] clamp

// CIE XYZ. The light that scatters once needs no dice: its integral down the slab has a closed form.
vec3 scatteredOnce(float angle) {
  float up = cos(radians(angle));
  return mie(drops, angle, 0.0) * (1.0 - exp(-thickness * (1.0 + 1.0 / up))) / (1.0 + up);
}

vec3 scattered(float angle) { return scatteredOnce(angle) + textureLod(means, vec2(angle / WIDEST, 0.5), 0.0).xyz; }

vec2 curves(float angle) { return vec2(scattered(angle).y, scatteredOnce(angle).y); }
//! plot[curves, 10, 60] min=0 x.en="Angle from the antisolar point (°)" x.zh="偏离对日点的角度（°）"
//!   y.en="All light in red; scattered once in green (1/sr)" y.zh="红：全部的光；绿：只散射一次的光（1/sr）"

vec3 contrastLabel() { return vec3(0.5, 0.05, scattered(38.0).y / scattered(50.0).y); }
//! label[contrastLabel] en="38° is {} times as bright as 50°" zh="38° 处的亮度是 50° 处的 {} 倍" digits=2

void main() {
  float degreesPerPixel = 2.3 * WIDEST / min(resolution.x, resolution.y);
  float angle = length(gl_FragCoord.xy - vec2(0.5, 0.54) * resolution) * degreesPerPixel;
  vec3 radiance = toRgb(scattered(min(angle, WIDEST)));
  float inside = clamp((WIDEST - angle) / degreesPerPixel + 0.5, 0.0, 1.0);
  vec3 exposed = 0.7 * intoGamut(radiance) / scattered(38.0).y; // the eye adapts to the bow
  fragColor = vec4(toDisplay(inside * exposed), 1.0);
}
#endif

#elif defined(PASS_TRIAL)
// ---- Counting the slab's photons: reflected, through after scattering, and straight through ----

void main() {
  Photon photon = walk(uvec4(gl_FragCoord.xy, iFrame, 0), MOST_BOUNCES);
  bool reflected = photon.position.y > 0.0;
  fragColor = vec4(reflected, !reflected && photon.bounces > 0, photon.bounces == 0, 1.0);
}

#else
uniform sampler2D paths; //! buffer[paths] clamp

#ifdef STEP_WALK
vec3 bouncesLabel() { return vec3(0.5, 0.05, walk(uvec4(photon, 0, 0, 0), MOST_BOUNCES).bounces); }
//! label[bouncesLabel] en="bounces: {}" zh="散射了 {} 次" digits=0
#else
uniform sampler2D tallies; //! buffer[mean] nearest

vec4 tally() { return texelFetch(tallies, ivec2(0), 0); }
vec3 reflectedLabel() { return vec3(0.2, 0.94, tally().x); }
vec3 scatteredLabel() { return vec3(0.25, 0.06, tally().y); }
vec3 straightLabel() { return vec3(0.75, 0.06, tally().z); }
vec3 countLabel() { return vec3(0.8, 0.94, tally().w); }
//! label[reflectedLabel] en="reflected: {}" zh="反射：{}" digits=3
//! label[scatteredLabel] en="scattered through: {}" zh="散射后透过：{}" digits=3
//! label[straightLabel] en="straight through: {}" zh="直接透过：{}" digits=3
//! label[countLabel] en="{} photons" zh="{} 个光子" digits=0
#endif

void main() { fragColor = vec4(toDisplay(texture(paths, gl_FragCoord.xy / resolution).rgb), 1.0); }
#endif
#endif

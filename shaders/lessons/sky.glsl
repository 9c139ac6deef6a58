#version 300 es
// From rainbow to fogbow. One medium of water drops gives both the haze and the bow: it dims what lies
// behind it, and scatters sunlight towards the eye by Mie's phase function.
// Idealised: round drops, sunlight that reaches every drop and scatters once, no polarisation.
// Lengths are in metres, y is up, and radiance is in 1/sr: a share of the sun's irradiance.
precision highp float;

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
out vec4 fragColor;

const float PI = 3.14159265;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// ---- Colour ----

// CIE XYZ to linear sRGB (IEC 61966-2-1), balanced so that equal-energy light is white.
vec3 toRgb(vec3 xyz) {
  const mat3 M = mat3(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
  return M * xyz / (M * vec3(1.0));
}

// A colour purer than the screen's has a negative channel. Fade it just enough towards its own grey.
vec3 intoGamut(vec3 rgb) {
  float grey = max(dot(rgb, LUMINANCE), 1e-9), lowest = min(min(rgb.r, rgb.g), min(rgb.b, 0.0));
  return max(mix(vec3(grey), rgb, grey / (grey - lowest)), 0.0);
}

vec3 encodeSrgb(vec3 rgb) {
  return mix(12.92 * rgb, 1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, rgb));
}

#ifndef STEP_CHART
uniform sampler2D bow; //! table[bow, radius, spread]

// The phase function in 1/sr: where a drop sends the light it scatters. Degrees from the antisolar point.
// Two samples across the pixel keep a narrow bow smooth in a small picture.
vec3 phaseAt(float angle) {
  float columns = float(textureSize(bow, 0).x);
  vec2 u = ((angle + vec2(-0.25, 0.25) * min(fwidth(angle), 1.0)) / 180.0 * (columns - 1.0) + 0.5) / columns;
  return toRgb(0.5 * (textureLod(bow, u.xx, 0.0) + textureLod(bow, u.yy, 0.0)).xyz);
}
#endif

#ifndef FROM_BOW
// ---- Noise ----

// Four numbers from 0 to 1 that look random, from four whole ones. The first product is exact on any GPU.
vec4 random(vec4 n) {
  n = fract(n * (561.0 / 4096.0));
  return fract(n * (n * 971.3 + 313.7));
}

// Smooth noise from -0.5 to 0.5, then its slopes along x and y.
vec3 noise(vec2 p) {
  vec2 cell = floor(p), f = p - cell, s = f * f * (3.0 - 2.0 * f);
  vec4 r = random(cell.x + 57.0 * cell.y + vec4(0, 1, 57, 58));
  vec2 slope = vec2(mix(r.y - r.x, r.w - r.z, s.y), mix(r.z - r.x, r.w - r.y, s.x));
  return vec3(mix(r.x, r.y, s.x) + slope.y * s.y - 0.5, slope * 6.0 * f * (1.0 - f));
}

// Ever finer noise, down to the size of a pixel: folded into creases, or else curling round itself.
vec3 billows(vec2 p, float pixel, bool fold) {
  vec3 sum = vec3(0.0), n = sum;
  vec2 turn = vec2(1.0, 0.0); // each octave's rotation and scale, as a complex number
  for (float weight = 1.0; weight > 0.02 && pixel < 0.6; weight *= 0.5) {
    mat2 m = mat2(turn, -turn.y, turn.x);
    n = noise(m * p + (fold ? vec2(0.0) : 0.22 * n.yz));
    float side = clamp(n.x * 12.0, -1.0, 1.0);
    vec3 creased = vec3(2.0 * side * n.x - 0.4, side * sqrt(weight) * (n.yz * m));
    sum += weight * min(2.0 - pixel / 0.3, 1.0) * (fold ? creased : vec3(n.x, weight * (n.yz * m)));
    turn = m * vec2(1.8, 1.2);
    pixel *= 2.16;
  }
  return sum;
}

// ---- The weather, and what the drops do to light ----

#if defined(STEP_GLORY)
const float EYE_HEIGHT = 300.0, FOG_THICKNESS = 2.0, RIDGES = 4.0, PEAKS_PER_RADIAN = 10.0, LENS_CENTER = 0.5;
#elif defined(STEP_SUPERNUMERARIES)
const float EYE_HEIGHT = 2.0, FOG_THICKNESS = 110.0, RIDGES = 7.0, PEAKS_PER_RADIAN = 4.0, LENS_CENTER = 0.5;
#else
const float EYE_HEIGHT = 2.0, FOG_THICKNESS = 110.0, RIDGES = 7.0, PEAKS_PER_RADIAN = 4.0, LENS_CENTER = 0.27;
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

// Extinction is density * thickness / (thickness + height)^2. This is its integral along a straight path.
float opticalDepth(Weather w, float fromHeight, float toHeight, float path) {
  return density * w.thickness * path / ((w.thickness + fromHeight) * (w.thickness + toHeight));
}

// Beer and Lambert: the light that the drops take out of a ray, they replace with their own glow.
vec3 throughDrops(vec3 behind, vec3 glow, float depth) { return mix(glow, behind, exp(-depth)); }

float angleFromAntisolar(Weather w, vec3 ray) { return degrees(acos(clamp(-dot(ray, w.toSun), -1.0, 1.0))); }

// ---- The scenery: a sky, and rings of hills round a lake ----

vec3 skyColor(Weather w, float up, vec3 cloud) {
  float lit = smoothstep(-1.3, 1.45, 0.7 * cloud.z - 1.4 * cloud.x); // thick bases are dark, near sides bright
  vec3 storm = lit * (vec3(0.0016, 0.0034, 0.0064) + 0.05 * pow(lit, 4.0) * min(up, 0.5) * w.sunlight);
  vec3 blue = mix(vec3(0.003, 0.012, 0.023), vec3(-0.0008, 0.0010, 0.009), sqrt(up));
  return mix(storm, blue, smoothstep(0.0, 1.0, 2.6 * w.fog - 0.8 - cloud.x * (1.0 - w.fog)));
}

// A ring of hills. It sinks into the lake within `opening` of the azimuth `gap`, both in radians.
struct Ridge { float range, height, gap, opening; };
const float TREE_HEIGHT = 20.0;

// The ridges interlock, left and right, up the valley.
Ridge ridgeNumber(float n) {
  float sway = 4.0 * fract(0.5 * n) - 1.0;
#ifdef STEP_GLORY
  return Ridge(4290.0 + 1900.0 * n, 850.0 + 130.0 * n, 0.1 * sway, 0.06 - 0.17 * n);
#else
  if (n < 1.0) return Ridge(85.0, 4.0, -2.80, 2.97); // so wide an opening that only an island is left
  float range = 210.0 + n * n * (55.0 + 11.0 * n);
  return Ridge(range, range * min(0.015 + 0.062 * n, 0.33 - 0.02 * n), sway * (0.22 - 0.02 * n), 0.80 - 0.21 * n);
#endif
}

float crestHeight(Ridge ridge, float azimuth) {
  vec4 p = (PEAKS_PER_RADIAN * azimuth + 0.1 * ridge.range + 15.0) * vec4(1.0, 2.6, 7.3, 23.0), cell = floor(p), f = p - cell;
  float outline = dot(mix(random(cell), random(cell + 1.0), f), vec4(0.6, 0.36, 0.15, 0.045));
  float rise = min(PI - abs(abs(azimuth - ridge.gap) - PI) - ridge.opening, 1.0);
  return ridge.height * rise * (1.5 - 0.5 * abs(rise)) * (0.45 + outline);
}

// A spruce or a golden larch, of height 1, with its foot at the origin: its colour and its coverage.
vec4 conifer(vec2 p, float pixel, vec4 seed, float sunSide) {
  float sweep = p.y + abs(p.x) * (0.6 - 2.5 * abs(p.x)); // boughs droop, then turn up at the tip
  float boughs = noise(vec2(p.x * 19.0, sweep * 52.0) + 90.0 * seed.xy).x * clamp(1.4 - 20.0 * pixel, 0.0, 1.0);
  float needles = noise(vec2(p.x * 110.0, sweep * 150.0)).x * clamp(1.5 - 70.0 * pixel, 0.0, 1.0);
  float width = (0.13 + 0.06 * seed.x) * (1.0 - p.y) * clamp(9.0 * p.y - 0.4, 0.0, 1.0);
  float edge = max(width * (1.0 + 1.4 * boughs + 1.0 * needles), 0.009 * (1.0 - p.y));
  float cover = clamp(min(edge - abs(p.x) + 0.5 * pixel, 2.0 * edge) / pixel, 0.0, 1.0) * step(0.0, p.y);
  vec3 albedo = mix(vec3(0.018, 0.032, 0.016), vec3(0.17, 0.09, 0.016), clamp(4.0 * seed.w - 2.3, 0.0, 1.0));
  float lit = 0.1 + 0.6 * p.y + 0.7 * boughs + 0.7 * needles + sunSide * p.x / (width + 0.02);
  return vec4(albedo * clamp(lit, 0.08, 1.3), cover);
}

// The radiance of a ridge at an azimuth and a height, times its coverage of the pixel, and that coverage.
vec4 ridgeColor(Weather w, Ridge ridge, vec3 ray, float azimuth, float height, float crest, float pixel) {
  bool island = ridge.range < 100.0;
  vec2 p = vec2(azimuth * ridge.range, height);
  float scale = island ? 2.0 : 0.34 * ridge.range / PEAKS_PER_RADIAN;
  vec3 relief = billows(vec2(p.x, 0.8 * p.y + 0.5 * crest) / scale + 0.01 * ridge.range, pixel / scale, true);
  vec3 normal = normalize(vec3(1.3 * relief.y, 1.0 + 0.8 * relief.z, -0.6));
  float facing = max(dot(normal, vec3(-ray.x * w.toSun.z, w.toSun.y, ray.z * w.toSun.z)), 0.0);

  // The sun breaks through the clouds behind us in patches.
  float sunbeams = noise(vec2(2.0, 9.0) * p / ridge.range + 0.37 * ridge.range + 50.0).x + 0.15 * relief.x;
  float sunny = island ? 1.0 : mix(0.11 + 0.3 * w.fog, 1.0, smoothstep(-0.1, 0.3, sunbeams));
  vec3 sunlight = sunny * w.sunlight / PI;

  // Grass below, then rock, then snow where the slope is gentle enough, and a dark wet line at the shore.
  vec3 albedo = mix(vec3(0.16, 0.095, 0.022), vec3(0.05, 0.052, 0.016), smoothstep(-0.5, 0.3, relief.x));
  albedo = mix(albedo, vec3(0.085, 0.07, 0.07), smoothstep(150.0, 380.0, height - 150.0 * relief.x));
  float snow = smoothstep(0.0, 90.0, min(height, 700.0) - 390.0 + 150.0 * (relief.x + relief.z - abs(relief.y)));
  albedo = mix(albedo, vec3(0.25, 0.22, 0.20), snow) * min(0.2 + height / 3.0, 1.0);
  vec4 color = vec4(albedo * (sunlight * facing + 4.0 * normal.y * w.skylight), 1.0);
  color.rgb = mix(1.6 * w.skylight, color.rgb, exp(-ridge.range / 16000.0)); // the air's own blue haze
  color *= clamp((crest - height) / pixel + 0.5, 0.0, 1.0) * clamp(crest / pixel, 0.0, 1.0);

  // Trees stand on a grid. Those in the four rows below this point may reach it: paint the farthest first.
  const float COLUMN = 7.0, ROW = 5.0;
  for (float i = 0.0; i < 4.0 && height < 170.0 && ridge.range < 2000.0; i++) {
    float row = island ? i : floor(height / ROW) - i, column = floor(p.x / COLUMN + 0.382 * row);
    vec4 seed = random(4.0 * (column + 57.0 * row + 55.0) + vec4(0, 1, 2, 3));
    float x = (column + 0.42 + 0.16 * seed.x - 0.382 * row) * COLUMN;
    float ground = crestHeight(ridge, x / ridge.range), foot = island ? 0.6 * ground : (row + 0.5 * seed.y) * ROW;
    float size = TREE_HEIGHT * (0.5 + 0.45 * seed.y) * (island ? 0.15 + ground : 1.0);
    if (row < 0.0 || ground < max(foot, 0.15) || foot > 150.0 * seed.z || height > foot + size) continue;
    vec4 tree = conifer((p - vec2(x, foot)) / size, pixel / size, seed, 0.6 * ray.x);
    color = mix(color, vec4(tree.rgb * (sunlight + 4.0 * w.skylight), 1.0), tree.a);
  }
  return color;
}

// The slopes of the lake's ripples, `range` away. Ripples too far off to resolve are left out.
vec2 rippleSlopes(vec2 heading, float range, float pixel) {
  float resolved = max(1.0 - pixel * range * range / EYE_HEIGHT, 0.0);
  vec2 fine = noise(heading * range * vec2(0.8, 3.5)).yz, swell = noise(heading * range * vec2(0.1, 0.35)).yz;
  return resolved * fine + min(20.0 * EYE_HEIGHT / range, 1.0) * swell;
}

// A factor on the density, around 1. Rain falls in slanting curtains, and fog drifts in level banks.
// The shadows of clouds are parallel, so like railway lines they seem to meet: at the antisolar point.
float patchinessAt(Weather w, vec3 ray, float cloud) {
  float curtains = noise(vec2(8.0 * ray.x + 2.0 * ray.y, 3.0 * ray.z) + 4.0).x * (1.0 - ray.y);
  vec3 across = cross(ray, w.toSun);
  float spokes = noise(vec2(7.0, 5.0) * across.xy / (length(across) + 0.02)).x;
  float banks = noise(vec2(4.0 * ray.x, 19.0 * ray.y + 2.0 * cloud)).x * max(1.0 - 2.2 * ray.y, 0.0);
  return 1.0 + mix(0.4 * curtains + 0.4 * spokes, 0.35 * cloud + banks, w.fog);
}

// ---- The camera ----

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

// A toe and a shoulder, as film has, and a little vignetting.
vec3 develop(vec3 radiance) {
  vec2 fromCenter = gl_FragCoord.xy / resolution - 0.5;
  vec3 exposed = intoGamut(radiance) * 51.0 * exp2(exposure) * (1.0 - 0.7 * dot(fromCenter, fromCenter));
  exposed *= (exposed + 0.08) / (exposed + 0.16);
  return exposed * inversesqrt(1.0 + exposed * exposed);
}

void main() {
  Weather w = weather();
  float pixel;
  vec3 ray = cameraRay(pixel);

  // The bow is nothing more than this: the drops glow according to the ray's angle from the antisolar point.
  float angle = angleFromAntisolar(w, ray);
  vec3 phase = phaseAt(angle);
  vec3 glow = w.sunlight * phase + w.skylight;

  // A ray that points down meets the lake and goes on as `bounce`, among drops that show a bow of their own.
  float level = max(length(ray.xz), 1e-4), slope = ray.y / level;
  float lakeRange = EYE_HEIGHT / max(-slope, 1e-6);
  vec2 ripple = rippleSlopes(ray.xz / level, lakeRange, pixel);
  float bounceSlope = abs(slope) * (1.0 + 0.04 * ripple.y);
  vec3 bounce = normalize(vec3(ray.x + 0.002 * ripple.x, bounceSlope * level, ray.z));
  vec3 bounceGlow = w.sunlight * phaseAt(angleFromAntisolar(w, bounce)) + w.skylight;
  float grazing = 1.0 - abs(ray.y); // water mirrors 2% of the light from above, and most of it at a glance
  float reflectance = 0.02 + 0.8 * grazing * grazing * grazing * (1.0 + 0.1 * ripple.y);

#ifdef STEP_GLORY
  float far = 1.0 / (abs(ray.y) + 0.12);
  vec3 cloud = billows(ray.xz * vec2(6.0 * sqrt(far), 7.0 * log(1.0 + far)), 6.0 * pixel * far, true);
  // A stand-in for the light that scatters many times, which whitens the top of each row of billows.
  float row = fract(6.0 * log(far) - 0.65 * cloud.x);
  float top = smoothstep(0.0, 0.8, row) * smoothstep(0.0, 0.25, 1.0 - row);
  float sunny = mix(0.7, 0.4 + 0.4 * top + 0.35 * cloud.x + 0.1 * cloud.z, smoothstep(0.0, 0.1, -ray.y));
  glow += w.sunlight * vec3(0.020, 0.014, 0.009) * sunny * sunny;
#else
  float far = 1.0 / (bounce.y + 0.22);
  vec3 cloud = billows(bounce.xz * far * vec2(1.3, 1.7) + vec2(70.0, 15.1), 3.0 * pixel * far * far, false);
#endif
  vec3 sky = skyColor(w, bounce.y, cloud);
  float azimuth = atan(bounce.x, bounce.z);
  float patchiness = patchinessAt(w, bounce, cloud.x);

  // Gather light from the nearest ridge to the sky, until the pixel is full. A steep ray clears every ridge.
  vec3 radiance = vec3(0.0);
  float uncovered = 1.0, depth = 0.0;
  for (float n = slope > 0.41 ? RIDGES : 0.0; n <= RIDGES && uncovered > 0.01; n++) {
    Ridge ridge;
    float height, crest;
    for (; n <= RIDGES; n++) {
      ridge = ridgeNumber(n);
      height = max(EYE_HEIGHT + slope * ridge.range, bounceSlope * (ridge.range - lakeRange));
      crest = crestHeight(ridge, azimuth);
      bool mayHit = crest > -0.05 * ridge.height && height < crest + TREE_HEIGHT + pixel * ridge.range;
      if (mayHit || n == RIDGES) break;
    }
    vec4 surface = vec4(sky, 1.0);
    if (n < RIDGES) surface = ridgeColor(w, ridge, bounce, azimuth, height, crest, pixel * ridge.range);

    // Follow that light back: through the drops to the lake, off the water, and through the drops to the eye.
    float direct = min(ridge.range, lakeRange), mirrored = ridge.range - direct;
    float onWater = clamp(0.5 - (EYE_HEIGHT / ridge.range + slope) / pixel, 0.0, 1.0);
    vec3 light = surface.rgb / max(surface.a, 1e-4);
    light = throughDrops(light, bounceGlow, patchiness * opticalDepth(w, 0.0, height, mirrored / level));
    light = mix(light, mix(vec3(0.1, 0.2, 0.2) * w.skylight, light, reflectance), onWater);
    depth = patchiness * opticalDepth(w, EYE_HEIGHT, EYE_HEIGHT + slope * direct, direct / level);
    radiance += uncovered * surface.a * throughDrops(light, glow, depth);
    uncovered *= 1.0 - surface.a;
  }
  radiance /= 1.0 - uncovered;

  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5; // hides bands in the sky
  fragColor = vec4(encodeSrgb(develop(radiance)) + dither / 255.0, 1.0);
}

#elif defined(STEP_BOW)
// ---- The scattered light alone: 60° from the centre to the nearer edge ----

//! plot[phaseAt, 30, 60] min=0 x.en="Angle from the antisolar point (°)" x.zh="偏离对日点的角度（°）"
//!   y.en="Red, green and blue light (1/sr)" y.zh="红、绿、蓝光的强度（1/sr）"

vec3 onRay(float angle) { return vec3(0.5 + angle / 120.0 * min(resolution.y / resolution.x, 1.0), 0.5, angle); }
vec3 at20() { return onRay(20.0); } //! label[at20] en="{}°" zh="{}°" digits=0
vec3 at60() { return onRay(60.0); } //! label[at60] en="{}°" zh="{}°" digits=0

void main() {
  float degreesPerPixel = 120.0 / min(resolution.x, resolution.y);
  float angle = length(gl_FragCoord.xy - 0.5 * resolution) * degreesPerPixel;
  vec3 phase = phaseAt(angle);
  float inside = clamp((60.0 - angle) / degreesPerPixel + 0.5, 0.0, 1.0);
  vec3 exposed = intoGamut(phase) * inside * 8.0 * exp2(exposure); // no tone curve: pixels are measurements
  fragColor = vec4(encodeSrgb(exposed), 1.0);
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
  vec3 toned = exposed * inversesqrt(1.0 + exposed * exposed);
  fragColor = vec4(encodeSrgb(toned), 1.0);
}
#endif

// The scenery of the sky lesson, all chosen by eye: clouds, and rings of hills round a lake.
// It needs noise.glsl, and the lesson's Weather and EYE_HEIGHT.

#ifdef STEP_GLORY
const float RIDGES = 4.0, PEAKS_PER_RADIAN = 10.0;
#else
const float RIDGES = 7.0, PEAKS_PER_RADIAN = 4.0;
#endif

// The thickness of the clouds in a direction, then its slopes. From above, they are the top of the fog.
vec3 cloudAt(vec3 ray, vec3 bounce, float pixel) {
#ifdef STEP_GLORY
  float far = 1.0 / (abs(ray.y) + 0.12);
  return billows(ray.xz * vec2(6.0 * sqrt(far), 7.0 * log(1.0 + far)), 6.0 * pixel * far, true);
#else
  float far = 1.0 / (bounce.y + 0.22);
  return billows(bounce.xz * far * vec2(1.3, 1.7) + vec2(70.0, 15.1), 3.0 * pixel * far * far, false);
#endif
}

// A stand-in for the light that scatters many times, which whitens the top of each row of billows.
float whitenessAt(vec3 ray, vec3 cloud) {
#ifdef STEP_GLORY
  float row = fract(-6.0 * log(abs(ray.y) + 0.12) - 0.65 * cloud.x);
  float top = smoothstep(0.0, 0.8, row) * smoothstep(0.0, 0.25, 1.0 - row);
  float sunny = mix(0.7, 0.4 + 0.4 * top + 0.35 * cloud.x + 0.1 * cloud.z, smoothstep(0.0, 0.1, -ray.y));
  return sunny * sunny;
#else
  return 0.0;
#endif
}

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

// What a pixel sees, with no drops in the way. At an edge that is two things, each with its range in metres.
struct Sight { vec3 near, far; float nearRange, farRange, nearShare; };

// Gathers light from the nearest ridge to the sky, until the pixel is full. The ray climbs by `slope`, and if it
// meets the lake, goes on as `bounce`.
Sight sightAlong(Weather w, float slope, vec3 bounce, vec3 sky, float pixel) {
  float azimuth = atan(bounce.x, bounce.z), bounceSlope = bounce.y / length(bounce.xz);
  vec4 near = vec4(0.0), far = near; // colour and range, times the share of the pixel
  float nearShare = 0.0, uncovered = 1.0;
  for (float n = slope > 0.41 ? RIDGES : 0.0; n <= RIDGES && uncovered > 0.01; n++) { // a steep ray clears them all
    Ridge ridge;
    float height, crest;
    for (; n <= RIDGES; n++) {
      ridge = ridgeNumber(n);
      height = max(EYE_HEIGHT + slope * ridge.range, bounceSlope * (ridge.range - lakeRange(slope)));
      crest = crestHeight(ridge, azimuth);
      bool mayHit = crest > -0.05 * ridge.height && height < crest + TREE_HEIGHT + pixel * ridge.range;
      if (mayHit || n == RIDGES) break;
    }
    vec4 surface = vec4(sky, 1.0);
    if (n < RIDGES) surface = ridgeColor(w, ridge, bounce, azimuth, height, crest, pixel * ridge.range);

    vec4 seen = uncovered * vec4(surface.rgb, surface.a * ridge.range);
    if (nearShare < 0.01) {
      near += seen;
      nearShare += uncovered * surface.a;
    } else {
      far += seen;
    }
    uncovered *= 1.0 - surface.a;
  }
  near /= nearShare;
  float farShare = 1.0 - uncovered - nearShare;
  far = farShare > 1e-3 ? far / farShare : near;
  return Sight(near.rgb, far.rgb, near.a, far.a, nearShare / (1.0 - uncovered));
}

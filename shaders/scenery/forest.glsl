// The scenery of the shafts lesson, all chosen by eye: rows of flat trees, one behind another as on a stage.
// Lengths are in metres; y is up, and z is away from the eye. It needs noise.glsl.

const float ROWS = 9.0;

float rowZ(float row) { return 7.0 * exp2(0.4 * row); }

// A tree has a cell of the row to itself. `across` is the distance from the middle of its trunk.
struct Tree { float across, radius; vec4 seed; };

Tree treeAt(float row, vec2 p) {
  float spacing = 6.4 + 0.25 * row, x = p.x / spacing + 0.382 * row + 0.09;
  vec4 seed = random(4.0 * (floor(x) + 31.0 * row + 412.0) + vec4(0, 1, 2, 3));
  float sway = abs(fract(0.07 * p.y + seed.z) - 0.5);
  float middle = 2.4 * (seed.x - 0.5) + 0.09 * (seed.y - 0.5) * p.y + sway * sway * (3.0 - 4.0 * sway);
  float girth = 1.0 - p.y / 27.0 + 0.12 / (0.14 + p.y * p.y + 0.3 * abs(p.y)); // roots flare, and the top tapers
  return Tree((fract(x) - 0.5) * spacing - middle, (0.11 + 0.2 * seed.w * seed.w) * girth, seed);
}

// Above 0 among leaves. They hang in level sprays, from well above the head to the top of the crowns.
float foliageAt(float row, vec2 p, float leaves) {
  float crowns = noise(p * vec2(0.27, 0.36) + 9.1 * row + 20.0).x;
  float sprays = noise(vec2(0.8 * p.x + 0.3 * p.y, 1.3 * p.y - 2.0 * crowns) + 5.3 * row).x;
  float twigs = noise(vec2(2.3 * p.x - p.y, 3.9 * p.y + 0.6 * p.x + 3.0 * sprays) + 70.0).x;
  float z = rowZ(row), thickness = smoothstep(1.5, 5.5, row);
  float canopy = min(0.25 * (p.y - 4.2 - 3.0 * thickness + 0.04 * z), 0.06 * (14.0 + 0.03 * z - p.y));
  return 0.55 * crowns + 0.75 * sprays + 0.4 * twigs + min(canopy, 0.0) + 0.7 * leaves - 0.79 + 0.34 * thickness;
}

// Whether a row stops the sun. Shadows have no need of twigs and single leaves.
bool blocksSun(float row, vec2 p, float leaves) {
  Tree tree = treeAt(row, p);
  bool deepWoods = row == ROWS - 1.0 && p.y < 15.5; // the last row stands for all the trees behind it
  return deepWoods || abs(tree.across) < tree.radius || foliageAt(row, p, leaves) > 0.0;
}

// How much of a pixel lies inside a shape, given the distance inside its edge.
float covered(float inside, float pixel) { return clamp(inside / pixel + 0.5, 0.0, 1.0); }

// Branches leave the trunk on either side, rise steeply and level off.
float branchCover(Tree tree, float y, float pixel) {
  float aside = abs(tree.across), side = step(0.0, tree.across);
  float level = (y - 1.9 * aside / (1.0 + 0.7 * aside) - 0.06 * sin(4.0 * aside + 9.0 * tree.seed.x)) / 1.7 + 0.45 * side + tree.seed.y;
  vec4 seed = random(4.0 * (floor(level) + 19.0 * side + floor(99.0 * tree.seed.z)) + vec4(0, 1, 2, 3));
  float reach = (0.4 + 1.6 * seed.x) * step(2.2 + 2.0 * seed.z, floor(level)) * step(0.0, tree.radius - 0.05);
  float radius = 0.028 * (reach - aside), away = 1.2 * abs(fract(level) - 0.5 + 0.3 * (seed.y - 0.5) * aside);
  return covered(radius - away, pixel) * clamp(2.0 * radius / pixel, 0.0, 1.0);
}

// One pointed leaf in each cell of a grid, if the foliage there is thick enough. Then its coverage and a random number.
vec2 leafAt(vec2 p, float foliage, float pixel) {
  vec2 cell = floor(p);
  vec4 seed = random(4.0 * (mod(cell.x, 61.0) + 61.0 * mod(cell.y, 59.0)) + vec4(0, 1, 2, 3));
  vec2 q = p - cell - 0.42 - 0.16 * seed.xy, along = normalize(vec2(seed.z - 0.5, 0.3 * seed.y - 0.2));
  float size = clamp(14.0 * foliage + 1.0 - 3.0 * seed.w * seed.w, 0.0, 1.0), a = dot(q, along);
  float inside = 0.24 * size - 1.3 * a * a - abs(dot(q, vec2(-along.y, along.x)));
  return vec2(covered(inside, pixel) * min(5.0 * size, 1.0), seed.x);
}

// The colour of a surface, and its coverage of the pixel.
vec4 rowColor(float row, vec2 p, float leaves, float pixel) {
  Tree tree = treeAt(row, p);
  float bark = noise(vec2(26.0 * tree.across, 2.5 * p.y) + 40.0).x * max(1.0 - 20.0 * pixel, 0.0);
  float wood = max(covered(tree.radius * (1.0 + 0.07 * bark) - abs(tree.across), pixel), branchCover(tree, p.y, pixel));
  float rim = min(abs(tree.across) / max(tree.radius, 0.01), 1.0);
  vec3 barkColor = mix(vec3(0.02, 0.034, 0.008), vec3(0.04, 0.028, 0.018), smoothstep(0.0, 1.6, p.y + 2.0 * bark));
  vec4 color = wood * vec4(barkColor * (1.0 + 1.6 * bark) * (0.12 + 1.6 * pow(rim, 7.0)), 1.0);

  // Bushes grow at the foot of the row, with the same leaves as the crowns.
  float bushes = 0.5 * (1.7 * noise(vec2(0.6 * p.x, 7.0 * row + 3.0)).x + 0.03 * row - 0.05 - p.y);
  float foliage = max(foliageAt(row, p, leaves), bushes), leafSize = 0.085 + 0.0045 * rowZ(row);
  vec2 grid = p / leafSize + vec2(2.5, 4.0) * foliage + 7.3 * row; // bent, so that its rows do not show
  vec2 lower = leafAt(grid, foliage, pixel / leafSize);
  vec2 upper = leafAt(grid * mat2(1.1, 0.6, -0.6, 1.1), foliage, 1.25 * pixel / leafSize);
  float leaf = max(max(lower.x, upper.x), smoothstep(0.0, 0.04, foliage - 0.3 * exp2(-0.5 * row)));
  float shade = mix(mix(0.3, lower.y, lower.x), upper.y, upper.x) * exp2(-4.0 * max(foliage + 0.04, 0.0));
  vec3 leafColor = mix(vec3(0.004, 0.011, 0.003), vec3(0.2, 0.2, 0.015), shade * shade);
  return mix(color, vec4(leafColor, 1.0), leaf);
}

// Moss and grass, with drifts of last year's leaves. Blades stand upright, so they are not foreshortened.
vec3 groundColor(vec2 xz, float pixel) {
  float drifts = noise(xz * vec2(0.5, 0.7) + 12.0).x + 0.5 * noise(xz * vec2(2.3, 3.1) + 30.0).x;
  vec2 upright = vec2(xz.x, 2.0 * log(xz.y));
  float tufts = noise(upright * vec2(9.0, 17.0) + 50.0).x * max(1.0 - 9.0 * pixel, 0.0);
  float blades = noise(upright * vec2(48.0, 26.0) + 3.0 * tufts).x * max(1.0 - 35.0 * pixel, 0.0);
  vec3 albedo = mix(vec3(0.075, 0.085, 0.014), vec3(0.12, 0.065, 0.022), smoothstep(-0.1, 0.35, drifts + 0.5 * blades));
  return albedo * exp2(2.0 * tufts + 2.6 * blades - 0.8 * drifts - 0.3);
}

// The colour of what a ray from `eye` meets, and how far ahead that is: `far` for the sky, which is left black.
// `slope` is the ray's x and y for each metre of z, and `pixel` a pixel's width likewise.
vec4 forestAlong(vec3 eye, vec2 slope, float leaves, float far, float pixel) {
  // A pixel on an edge has two depths. Their mean is taken as a typical fog would see it, to keep the edge smooth.
  const float FADE = 0.03;
  float groundZ = min(eye.y / max(-slope.y, 1e-4), far), uncovered = 1.0;
  vec4 sum = vec4(0.0);
  for (float row = 0.0; row < ROWS && rowZ(row) < groundZ && uncovered > 0.01; row++) {
    float z = rowZ(row);
    vec4 color = rowColor(row, eye.xy + z * slope, leaves, z * pixel);
    sum += uncovered * exp(-FADE * z) * color;
    uncovered *= 1.0 - color.a;
  }
  vec3 ground = groundZ < rowZ(ROWS - 2.0) ? groundColor(groundZ * vec2(slope.x, 1.0), groundZ * pixel) : vec3(0.0);
  sum += uncovered * exp(-FADE * groundZ) * vec4(ground, 1.0);
  return vec4(sum.rgb / sum.a, -log(sum.a) / FADE);
}

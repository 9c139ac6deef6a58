// The scenery of the screenfog lesson, all chosen by eye: a path through red gates, among pines.
// Each object has a `placed`, for its vertices, and a `material`, which gives its light and its opacity.
// It needs noise.glsl, and the lesson's sun and ground.

#if defined(VERTEX) && defined(OBJECT_GATES)
// Four cubes make a gate: on either side a post, and a rafter that rises from it to the middle.
vec3 placed(vec3 p, int instance) {
  float side = instance % 2 == 0 ? 1.0 : -1.0;
  vec3 corner = sign(p) * vec3(0.11, 1.35, 0.11) + vec3(1.6 * side, 1.35, 0.0);
  if (instance % 4 >= 2) {
    corner = sign(p) * vec3(1.0, 0.12, 0.16) + vec3(side, 3.45, 0.0);
    corner.y -= 0.45 * abs(corner.x);
  }
  return corner + vec3(0.0, GROUND, -4.6 * float(instance / 4));
}

#elif defined(VERTEX) && defined(OBJECT_PINES)
// Five cubes make a pine, each pinched into a pyramid. They stand clear of the path, and of the camera's orbit.
vec3 placed(vec3 p, int instance) {
  float tree = float(instance / 5), tier = float(instance % 5);
  vec4 seed = random(4.0 * tree + vec4(40, 41, 42, 43));
  float range = 17.5 + 0.7 * tree, bearing = radians(137.5 * tree), size = 0.8 + 0.6 * seed.x + 0.01 * range;
  vec2 foot = range * vec2(sin(bearing), cos(bearing));
  foot.x += foot.x > -0.01 ? 4.5 : -4.5; // not sign(): on the path itself, rounding would pick the side
  float turn = 6.0 * seed.y + tier;
  vec2 spread = p.y > 0.0 ? vec2(0.0) : mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * sign(p.xz);
  spread *= size * (1.25 - 0.21 * tier);
  return vec3(foot.x + spread.x, GROUND + size * (1.1 * tier + (p.y > 0.0 ? 2.6 - 0.15 * tier : 0.0)), foot.y + spread.y);
}

#elif defined(VERTEX) && defined(OBJECT_GROUND)
// 16 × 16 tiles, smallest in the middle. Across one huge triangle, depth would be blended too roughly.
vec3 placed(vec3 p, int instance) {
  vec2 at = (vec2(instance % 16, instance / 16) + step(0.0, p.xz)) / 8.0 - 1.0;
  return vec3(100.0 * at.x * abs(at.x), GROUND, 100.0 * at.y * abs(at.y));
}

#elif defined(VERTEX)
vec3 placed(vec3 p, int instance) { return p; }

#else
vec3 lit(vec3 albedo, vec3 normal) {
  return albedo * (SUNLIGHT * max(dot(normal, TO_SUN), 0.0) + SKYLIGHT * (1.9 + 0.8 * normal.y + 0.4 * normal.x));
}

#if defined(OBJECT_KNOT)
// Brass, which mirrors the sky, the ground and the sun.
vec4 material(vec3 p, vec3 normal) {
  vec3 mirrored = reflect(normalize(p - cameraPosition), normalize(normal));
  vec3 around = mix(vec3(0.06), vec3(0.9), smoothstep(-0.5, 0.7, mirrored.y));
  return vec4(vec3(0.95, 0.6, 0.16) * (around + 2.0 * SUNLIGHT * pow(max(dot(mirrored, TO_SUN), 0.0), 12.0)), 1.0);
}

#elif defined(OBJECT_GATES)
// Red lacquer, on black feet.
vec4 material(vec3 p, vec3 normal) {
  return vec4(lit(p.y < GROUND + 0.3 ? vec3(0.025) : vec3(1.0, 0.06, 0.015), normalize(normal)), 1.0);
}

#elif defined(OBJECT_PINES)
vec4 material(vec3 p, vec3 normal) {
  return vec4(lit(vec3(0.025, 0.07, 0.035), normalize(cross(dFdx(p), dFdy(p)))), 1.0);
}

#elif defined(OBJECT_GROUND)
// Flagstones across grass.
vec4 material(vec3 p, vec3 normal) {
  vec2 stones = vec2(p.x / 0.8 + 0.5 * floor(p.z / 0.55), p.z / 0.55);
  vec2 fromJoint = 0.5 - abs(fract(stones) - 0.5);
  vec3 stone = vec3(0.3, 0.27, 0.23) * (0.7 + 0.5 * random(vec4(dot(floor(stones), vec2(1.0, 37.0)))).x);
  vec3 grass = vec3(0.06, 0.11, 0.025) * (1.0 + 0.6 * noise(0.9 * p.xz).x + 0.7 * noise(vec2(14.0, 6.0) * p.xz).x);
  return vec4(lit(abs(p.x) < 1.2 && min(fromJoint.x, fromJoint.y) > 0.03 ? stone : grass, vec3(0.0, 1.0, 0.0)), 1.0);
}

#else
// A round window of tinted glass, in a dark frame.
vec4 material(vec3 p, vec3 normal) {
  float fromMiddle = distance(p.xy, vec2(1.0, 0.4));
  if (fromMiddle > 0.85) discard;
  return fromMiddle > 0.8 ? vec4(0.03, 0.02, 0.015, 1.0) : vec4(0.0, 0.35, 0.15, 0.35);
}
#endif
#endif

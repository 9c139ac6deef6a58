// Numbers that look random, and patterns made of them.

// Four numbers from 0 to 1, from four whole ones. The first product is exact on any GPU.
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

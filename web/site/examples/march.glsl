// Sphere tracing: a ray leaps forward by its distance from the nearest surface, until that is nothing.
//! watch[gap] x.en="Leaps of the ray" x.zh="光线跳了几步" y.en="Distance left" y.zh="离表面还有多远"

float scene(vec3 p) {
  float near = distance(p, vec3(-0.85, 0.0, 4.0)) - 0.8;
  float far = distance(p, vec3(0.55, 0.0, 7.0)) - 0.8;
  return min(min(near, far), p.y + 0.8);
}

void mainImage(out vec4 color, in vec2 pixel) {
  vec3 ray = normalize(vec3(pixel - 0.5 * iResolution.xy, 1.8 * iResolution.y));
  float t = 0.0, leaps = 0.0;
  for (; leaps < 32.0 && t < 30.0; leaps++) {
    float gap = scene(t * ray);
    if (gap < 0.003) break;
    t += gap;
  }
  float light = scene(t * ray + vec3(-0.2, 0.25, -0.15)) / 0.35;
  vec3 surface = mix(vec3(0.1, 0.12, 0.3), vec3(1.0, 0.6, 0.3), clamp(light, 0.0, 1.0));
  color = vec4(mix(vec3(0.08, 0.1, 0.2), surface, exp(-0.012 * t * t)), 1.0);
}

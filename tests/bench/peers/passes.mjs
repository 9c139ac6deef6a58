// The fragment shaders that Fogbow and three.js both draw with, less their declarations.

export const SURFACE = `void main() {
  vec3 n = normalize(normal);
  fragColor = vec4((0.5 + 0.5 * n) * (0.3 + 0.7 * max(dot(n, vec3(0.36, 0.8, 0.48)), 0.0)), 1.0);
}`;

/** Nine taps, as three.js's own blurs have. */
export const BLUR = (texel) => `void main() {
  vec4 sum = vec4(0.0);
  for (float i = -4.0; i <= 4.0; i++) sum += (5.0 - abs(i)) / 25.0 * texture(source, uv + i * vec2(${texel}));
  fragColor = sum;
}`;

export const TONE = 'void main() { fragColor = vec4(1.0 - exp(-exposure * texture(source, uv).rgb), 1.0); }';

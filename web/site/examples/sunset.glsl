// Shadertoy's names work as they are. Only the comments after the uniforms are Fogbow's.
uniform float sun;  //! slider[-0.1, 0.16, 0.4] en="Sun's height" zh="太阳高度"
uniform float haze; //! slider[0.05, 0.25, 1] log en="Haze" zh="雾气"

float ridge(float x) {
  return 0.05 * sin(2.3 * x) + 0.025 * sin(5.9 * x + 1.0) + 0.008 * sin(17.0 * x);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
  float pixel = 1.0 / iResolution.y;
  float fromSun = distance(p, vec2(0.3, sun));
  vec3 air = mix(vec3(0.9, 0.35, 0.15), vec3(0.08, 0.1, 0.3), smoothstep(-0.3, 0.6, p.y));
  air += vec3(0.6, 0.35, 0.1) * exp(-5.0 * fromSun);
  vec3 light = air + 1.0 - smoothstep(0.06, 0.06 + pixel, fromSun);

  // Six ridges, from the farthest to the nearest.
  for (float d = 6.0; d > 0.0; d--) {
    float crest = 0.1 - 0.45 / d + ridge(p.x * (0.7 + 0.2 * d) + 0.2 * iTime / d + 7.0 * d);
    vec3 hill = mix(air, vec3(0.005, 0.005, 0.02), exp(-haze * d * d / 6.0));
    light = mix(hill, light, smoothstep(0.0, pixel, p.y - crest));
  }
  fragColor = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}

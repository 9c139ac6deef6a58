// From measured light to what a screen can show. Colours are linear sRGB.

// From CIE XYZ (IEC 61966-2-1), balanced so that equal-energy light is white.
vec3 toRgb(vec3 xyz) {
  const mat3 M = mat3(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
  return M * xyz / (M * vec3(1.0));
}

// A colour purer than the screen's has a negative channel. Fade it just enough towards its own grey.
vec3 intoGamut(vec3 rgb) {
  float grey = max(dot(rgb, vec3(0.2126, 0.7152, 0.0722)), 1e-9);
  float lowest = min(min(rgb.r, rgb.g), min(rgb.b, 0.0));
  return max(mix(vec3(grey), rgb, grey / (grey - lowest)), 0.0);
}

// As film does, deepens the shadows, and lets any amount of light come out below 1.
vec3 toe(vec3 light) { return light * (light + 0.08) / (light + 0.16); }
vec3 shoulder(vec3 light) { return light * inversesqrt(1.0 + light * light); }

// A lens passes less light towards the corners. `uv` runs from 0 to 1.
float vignette(vec2 uv) { return 1.0 - 0.7 * dot(uv - 0.5, uv - 0.5); }

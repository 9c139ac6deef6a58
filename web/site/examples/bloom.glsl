#version 300 es
// A screen cannot show light brighter than white, but it can show the glow that such light leaves in a lens:
// keep what is brightest, blur it across and then down, and add it back. The menu shows each pass.
//! lesson period=12 en="Bloom" zh="泛光"
//! pass[scene] antialias
//! pass[bright] size=0.25
//! pass[across] size=0.25
//! pass[down] size=0.25
//! pass[picture]
precision highp float;
out vec4 fragColor;
in vec2 uv;

#if defined(PASS_SCENE)
//! scene[knot] spin=30
//! background[0.004, 0.005, 0.012]
uniform float power; //! slider[0, 6, 20] en="Power" zh="发光强度"
uniform vec3 lightDirection;
in vec3 normal;

void main() {
  float ring = 1.0 - smoothstep(0.05, 0.07, abs(fract(uv.x * 2.0) - 0.5));
  vec3 glow = mix(vec3(1.0, 0.12, 0.3), vec3(0.05, 0.5, 1.0), mod(floor(uv.x * 2.0), 2.0));
  vec3 body = vec3(0.05, 0.055, 0.08) * (0.25 + max(dot(normalize(normal), lightDirection), 0.0));
  fragColor = vec4(body + power * ring * glow, 1.0);
}

#elif defined(PASS_BRIGHT)
uniform sampler2D scene; //! buffer[scene] filter=mipmap clamp
uniform float threshold; //! slider[0, 0.5, 4] en="Threshold" zh="阈值"

void main() { fragColor = max(texture(scene, uv) - threshold, 0.0); }

#elif defined(PASS_PICTURE)
uniform sampler2D scene; //! buffer[scene]
uniform sampler2D glow;  //! buffer[down] clamp
uniform float amount;    //! slider[0, 0.8, 2] en="Bloom" zh="泛光量"

void main() {
  vec3 light = texture(scene, uv).rgb + amount * texture(glow, uv).rgb;
  fragColor = vec4(pow(1.0 - exp(-light), vec3(1.0 / 2.2)), 1.0);
}

#else
// A Gaussian is the product of one across and one down, so 2 × 25 samples do the work of 625.
#ifdef PASS_ACROSS
uniform sampler2D source; //! buffer[bright] clamp
#else
uniform sampler2D source; //! buffer[across] clamp
#endif
uniform float radius; //! slider[0.01, 0.1, 0.15] en="Radius" zh="半径"
uniform float ratio;

void main() {
#ifdef PASS_ACROSS
  vec2 reach = vec2(radius / ratio, 0.0);
#else
  vec2 reach = vec2(0.0, radius);
#endif
  vec4 sum = vec4(0.0);
  for (int i = -12; i <= 12; i++) {
    float t = float(i) / 12.0;
    sum += exp(-6.0 * t * t) * vec4(texture(source, uv + t * reach).rgb, 1.0);
  }
  fragColor = sum / sum.a;
}
#endif

#version 300 es
precision highp float;
uniform vec2 resolution;
uniform float time;
uniform float waves; //! slider[10, 60, 120]
uniform float gap;   //! slider[0, 0.3, 1]
uniform vec3 water;  //! color[0.15, 0.5, 0.8]
out vec4 fragColor;

void main() {
  vec2 p = (gl_FragCoord.xy - 0.5 * resolution) / resolution.y;
  vec2 source = vec2(0.5 * gap, 0.0);
  float phase = radians(180.0) * time;
  float left = cos(waves * distance(p, -source) - phase);
  float right = cos(waves * distance(p, source) - phase);
  float height = 0.5 + 0.25 * (left + right);
  fragColor = vec4(water * (0.3 + height) + 0.4 * pow(height, 6.0), 1.0);
}

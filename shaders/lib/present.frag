#version 300 es
precision highp float;
uniform highp sampler2D source;
uniform vec3 view;
out vec4 color;
void main() {
  color = texture(source, gl_FragCoord.xy / view.xy);
  int mode = int(view.z);
  if (mode == 1) color.rgb /= max(color.a, 1e-4);
  else color.a = 1.0;
  if (mode == 2) color.rgb = color.rrr;
  if (mode == 3) color.rgb = vec3(0.03125 / max(1.0 - color.r, 1e-6));
}

#version 300 es
in vec3 fogbow_position, fogbow_normal, fogbow_color;
in vec2 fogbow_uv;
uniform mat4 fogbow_model, fogbow_mvp;
{0}
void main() {
  vec4 fogbow_fields[] = vec4[](
    fogbow_model * vec4(fogbow_position, 1.0),
    fogbow_model * vec4(fogbow_normal, 0.0),
    vec4(fogbow_uv, 0.0, 1.0),
    vec4(fogbow_color, 1.0));
  {1}
  gl_Position = fogbow_mvp * vec4(fogbow_position, 1.0);
}

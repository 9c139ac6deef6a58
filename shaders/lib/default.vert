#version 300 es
in vec3 fogbow_position, fogbow_normal, fogbow_bitangent;
in vec2 fogbow_uv;
in vec4 fogbow_color, fogbow_tangent;
uniform mat4 fogbow_model, fogbow_mvp, fogbow_worldNormalMatrix;
{0}
void main() {
  {1}
  gl_PointSize = 3.0;
  gl_Position = fogbow_mvp * vec4(fogbow_position, 1.0);
}

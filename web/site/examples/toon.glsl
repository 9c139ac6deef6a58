#version 300 es
// With a scene, the shader colours a model instead of the whole picture. Drag to orbit.
precision highp float;

//! scene[knot] spin=30
//! background[0.1, 0.12, 0.16]
uniform int tones;     //! slider[2, 4, 12] en="Tones" zh="色阶"
uniform float outline; //! slider[0, 0.3, 0.6] en="Outline" zh="描边"
uniform vec3 paint;    //! color[1.0, 0.6, 0.3] en="Paint" zh="颜色"
uniform vec3 cameraPosition;
uniform vec3 lightDirection;

in vec3 position;
in vec3 normal;
out vec4 fragColor;

void main() {
  vec3 n = normalize(normal);
  float lit = 0.5 + 0.5 * dot(n, lightDirection);
  float tone = ceil(lit * float(tones)) / float(tones);
  float facing = dot(n, normalize(cameraPosition - position));
  fragColor = vec4(paint * tone * step(outline, facing), 1.0);
}

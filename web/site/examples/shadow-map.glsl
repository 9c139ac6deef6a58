#version 300 es
// The first pass keeps only depth, as the light sees it. A point is in shadow if the light saw something nearer.
// Drag the sun, and look at "map · depth" in the menu.
//! lesson en="Shadow map" zh="阴影贴图"
//! slider[64, 1024, 2048] name=side log step=1 en="Side of the map" zh="贴图边长"
//! pass[map] width=side height=side format=rgba8 camera=light
//! pass[picture]
//! object[floor, cube] position="0, -0.8, 0" scale="2.4, 0.08, 2.4"
//! object[knot, knot] position="0, 0.1, 0" scale=0.62 spin=25
//! object[ball, sphere] position="1.15, -0.42, 0.6" scale=0.32
//! object[box, cube] position="-1.15, -0.48, 0.7" rotation="0, 25, 0" scale=0.34
//! camera[25, 27, 0.78]
//! light[-1.5, 1.6, 0.9]
//! background[0.13, 0.15, 0.2]
precision highp float;

#ifdef PASS_MAP
void main() {}
#else
uniform highp sampler2DShadow map; //! buffer[map] depth
uniform float bias;     //! slider[0, 0.005, 0.05] en="Bias" zh="深度偏移"
uniform float softness; //! slider[0, 1.2, 3] unit=px en="Softness" zh="柔和度"
uniform mat4 lightMatrix;
uniform vec3 lightDirection;
in vec3 position, normal;
out vec4 fragColor;

// The share of nine nearby texels that see this point. Without the bias, a surface shadows itself.
float visibility() {
  vec3 inMap = (lightMatrix * vec4(position, 1.0)).xyz * 0.5 + 0.5;
  vec2 texel = softness / vec2(textureSize(map, 0));
  float sum = 0.0;
  for (int i = 0; i < 9; i++) sum += texture(map, inMap + vec3(texel * vec2(i % 3 - 1, i / 3 - 1), -bias));
  return sum / 9.0;
}

void main() {
#if defined(OBJECT_KNOT)
  vec3 albedo = vec3(0.9, 0.2, 0.08);
#elif defined(OBJECT_FLOOR)
  vec3 albedo = vec3(0.72, 0.7, 0.66);
#else
  vec3 albedo = vec3(0.08, 0.4, 0.75);
#endif
  vec3 n = normalize(normal);
  vec3 sun = vec3(1.25, 1.12, 0.92) * max(dot(n, lightDirection), 0.0) * visibility();
  vec3 sky = vec3(0.13, 0.16, 0.24) * (1.0 + 0.5 * n.y);
  fragColor = vec4(pow(albedo * (sun + sky), vec3(1.0 / 2.2)), 1.0);
}
#endif

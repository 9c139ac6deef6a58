#version 300 es
// The first pass writes down what each pixel sees: its colour, normal and position. The second lights that once,
// however many objects there are. Only the second reads the clock, so the first is drawn only when the camera moves.
//! lesson en="Deferred shading" zh="延迟着色"
//! pass[surfaces]
//! pass[picture]
//! camera[25, 30, 0.85]
precision highp float;

#ifdef PASS_SURFACES
//! object[floor, plane] position="0, -0.6, 0" rotation="-90, 0, 0" scale=9
//! object[knot, knot] position="0, 0.1, 0" scale=0.58
//! object[ball, sphere] position="1.4, -0.2, 0.2" scale=0.4
//! object[ring, torus] position="-1.2, -0.43, 0.7" scale=0.45
//! object[box, cube] position="0.9, -0.25, -1.5" scale=0.47
in vec3 position, normal;
layout(location = 0) out vec4 outAlbedo;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outPosition;

void main() {
#ifdef OBJECT_FLOOR
  outAlbedo = vec4(0.4 + 0.12 * mod(floor(2.0 * position.x) + floor(2.0 * position.z), 2.0));
#else
  outAlbedo = vec4(0.85);
#endif
  outNormal = vec4(normalize(normal), 0.0);
  outPosition = vec4(position, 1.0);
}

#else
uniform sampler2D albedos;   //! buffer[surfaces]
uniform sampler2D normals;   //! buffer[surfaces] output=1
uniform sampler2D positions; //! buffer[surfaces] output=2
uniform int lamps;           //! slider[1, 12, 48] en="Lamps" zh="光源数量"
uniform float time;
uniform vec3 cameraPosition;
in vec2 uv;
out vec4 fragColor;

// On a spiral, by the golden angle.
vec3 lampPosition(float i) {
  float angle = 2.4 * i + time * (0.15 + 0.3 * fract(0.37 * i));
  float radius = 0.9 + 0.42 * sqrt(i);
  return vec3(radius * cos(angle), 0.1 + 0.35 * sin(time + 1.7 * i), radius * sin(angle));
}

vec3 lampColor(float i) { return pow(0.55 + 0.45 * cos(1.1 * i + vec3(0.0, 2.1, 4.2)), vec3(2.0)); }

void main() {
  vec3 albedo = texture(albedos, uv).rgb, n = texture(normals, uv).xyz, p = texture(positions, uv).xyz;
  vec3 toEye = normalize(cameraPosition - p);
  vec3 radiance = 0.012 * albedo;
  for (float i = 0.0; i < float(lamps); i++) {
    vec3 toLamp = lampPosition(i) - p, l = normalize(toLamp);
    float spread = 1.0 + 2.0 * dot(toLamp, toLamp);
    float gloss = pow(max(dot(n, normalize(l + toEye)), 0.0), 60.0);
    radiance += 4.0 * lampColor(i) / (spread * spread) * max(dot(n, l), 0.0) * (albedo + gloss);
  }
  fragColor = vec4(pow(1.0 - exp(-radiance), vec3(1.0 / 2.2)), 1.0);
}
#endif

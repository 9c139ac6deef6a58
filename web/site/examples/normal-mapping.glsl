#version 300 es
// Each face of this cube is flat. A texture tilts its normal, pixel by pixel, and the light does the rest.
// Drag the sun to move the light.
//! lesson en="Normal mapping" zh="法线贴图"
//! combobox[0, cube, sphere, torus, plane] name=shape en="Shape" zh="形状"
//! scene[shape] scale=1.1
//! camera[32, 20, 1]
//! light[-0.3, 1, 1.7]
//! background[0.07, 0.07, 0.09]
precision highp float;

uniform sampler2D colors;  //! texture[bricks]
uniform sampler2D normals; //! texture[normals]
uniform float strength;    //! slider[0, 1, 3] en="Relief" zh="凹凸强度"
uniform bool textured;     //! checkbox[true] en="Colours" zh="颜色贴图"
uniform vec3 lightPosition, cameraPosition;
in vec3 position, normal, tangent, bitangent;
in vec2 uv;
out vec4 fragColor;

// The map's x runs along the texture's u, its y along v, and its z out of the surface.
vec3 mappedNormal() {
  vec3 tilt = texture(normals, uv).xyz * 2.0 - 1.0;
  return normalize(mat3(tangent, bitangent, normal) * (tilt * vec3(strength, strength, 1.0)));
}

void main() {
  vec3 n = mappedNormal();
  vec3 toLight = lightPosition - position;
  vec3 l = normalize(toLight);
  vec3 halfway = normalize(l + normalize(cameraPosition - position));
  vec3 light = vec3(4.2, 3.7, 3.0) / (1.0 + dot(toLight, toLight)) * max(dot(n, l), 0.0);
  vec3 sky = vec3(0.09, 0.11, 0.16) * (1.0 + 0.9 * n.y + 0.5 * n.x);

  vec3 albedo = textured ? pow(texture(colors, uv).rgb, vec3(2.2)) : vec3(0.45);
  vec3 radiance = albedo * (light + sky) + 0.2 * light * pow(max(dot(n, halfway), 0.0), 40.0);
  fragColor = vec4(pow(radiance, vec3(1.0 / 2.2)), 1.0);
}

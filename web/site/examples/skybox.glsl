#version 300 es
// A cubemap is looked up by direction. The sky looks along each pixel's ray; the model looks along the ray that it
// reflects, and the one that it bends. For a sky of your own, write cubemap["panorama.hdr"].
//! lesson en="Skybox" zh="天空盒"
//! combobox[0, knot, sphere, torus, cube] name=shape en="Shape" zh="形状"
//! object[sky, screen]
//! object[model, shape] spin=12
//! camera[20, 4, 0.9]
precision highp float;

uniform samplerCube sky; //! cubemap[sky]
uniform float glass;     //! slider[0, 0, 1] en="Mirror to glass" zh="从镜面到玻璃"
uniform float index;     //! slider[1, 1.5, 2.4] en="Refractive index" zh="折射率"
uniform mat4 viewMatrix, projectionMatrix;
uniform vec3 cameraPosition;
in vec3 position, normal;
out vec4 fragColor;

void main() {
#ifdef OBJECT_SKY
  // On the screen, position runs from -1 to 1. Undo the projection, and then the camera's turn.
  vec3 inView = vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0);
  fragColor = texture(sky, transpose(mat3(viewMatrix)) * inView);
#else
  vec3 ray = normalize(position - cameraPosition);
  vec3 n = normalize(normal);
  // Schlick's approximation: every surface is a mirror at a grazing angle.
  float headOn = mix(1.0, pow((index - 1.0) / (index + 1.0), 2.0), glass);
  float reflectance = mix(headOn, 1.0, pow(1.0 - abs(dot(ray, n)), 5.0));
  fragColor = mix(texture(sky, refract(ray, n, 1.0 / index)), texture(sky, reflect(ray, n)), reflectance);
#endif
}

#version 300 es
// A model from a file, in a mist that lies low. Drag to orbit.
precision highp float;

//! scene["lighthouse.obj"] scale=1.35
//! camera[25, 8, 1]
//! background[0.78, 0.86, 0.92]
uniform float mist; //! slider[0, 0.3, 1] en="Mist" zh="雾气"
in vec3 position, color;
out vec4 fragColor;

void main() {
  vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
  vec3 light = vec3(0.5, 0.56, 0.68) + vec3(0.62, 0.52, 0.36) * max(dot(facet, vec3(0.74, 0.5, 0.45)), 0.0);
  float V = exp(-5.0 * exp(-(position.y + 1.35) / (0.05 + 0.6 * mist)));
  fragColor = vec4(mix(vec3(0.78, 0.86, 0.92), color * light, V), 1.0);
}

// The values of the uniforms that a figure sets.
#pragma once

#include <glm/mat4x4.hpp>

#include "figure/figure.h"
#include "scenes/scenery.h"

namespace fogbow {

// A scalar or a vector. In doubles, which hold every int and uint.
glm::dvec4 vector_value(const Uniform& uniform, const Figure& figure, glm::vec2 size, const Scenery& scenery);

glm::mat4 matrix_value(Input input, const Camera& camera, const glm::mat4& model);

}  // namespace fogbow

// The values of the uniforms that a figure sets.
#pragma once

#include <glm/mat4x4.hpp>

#include "figure/figure.h"
#include "scenes/scenery.h"

namespace fogbow {

// A matrix, or a scalar or vector in the first column.
glm::mat4 uniform_value(const Uniform& uniform, const Figure& figure, glm::vec2 size, const Scenery& scenery,
                        const Part& part);

}  // namespace fogbow

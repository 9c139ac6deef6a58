// Where a figure's objects stand, and how the reader and the light see them.
#pragma once

#include <glm/mat4x4.hpp>

#include "figure/figure.h"
#include "geometry/orbit.h"

namespace fogbow {

// Its matrices are the identity in a flat figure.
Camera reader_camera(const Figure& figure, glm::vec2 size);

glm::vec3 light_direction(const Figure& figure);  // towards it, from the middle of the scene
glm::vec3 light_position(const Figure& figure);

// Looks along the light's direction, without perspective, and just holds every object.
Camera light_camera(const Figure& figure);

glm::mat4 model_matrix(const Figure& figure, const Object& object, double time_s);

}  // namespace fogbow

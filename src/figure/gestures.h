// What handles and drags do to a figure's parameters. Positions run from 0 to 1, from the bottom left.
#pragma once

#include <glm/vec2.hpp>

#include "figure/figure.h"

namespace fogbow {

glm::dvec2 handle_position(const Figure& figure, const Aid& handle);
void move_handle(Figure& figure, const Aid& handle, glm::dvec2 position);

// Applies every drag of the lesson. A parameter whose range is a full turn wraps round.
void drag(Figure& figure, glm::dvec2 movement);

}  // namespace fogbow

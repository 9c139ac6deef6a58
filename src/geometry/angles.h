// Angles, measured in turns.
#pragma once

#include <cmath>
#include <glm/vec3.hpp>
#include <numbers>

namespace fogbow {

// The point `turns` of the way round a unit circle about the y axis, anticlockwise from +z seen from above.
inline glm::vec3 around_y(float turns) {
  constexpr float kTurn = 2 * std::numbers::pi_v<float>;
  return {std::sin(turns * kTurn), 0, std::cos(turns * kTurn)};
}

}  // namespace fogbow

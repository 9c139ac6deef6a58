// Smooth noise that tiles.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "geometry/patterns.h"

namespace fogbow {

// From 0 to 1, with `cells` random values across each unit, after which it repeats.
inline float value_noise(glm::vec2 at, int cells) {
  const glm::vec2 scaled = glm::fract(at) * static_cast<float>(cells);
  const glm::ivec2 cell = scaled;
  const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, scaled - glm::vec2(cell));
  const auto corner = [&](int x, int y) {
    return scatter((cell.x + x) % cells + (cell.y + y) % cells * 1021 + cells * 7919);
  };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), share.x),
                  glm::mix(corner(0, 1), corner(1, 1), share.x), share.y);
}

// Each octave has twice the cells of the last, and half the weight.
inline float fractal_noise(glm::vec2 at, int cells, int octaves) {
  float sum = 0, weights = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += value_noise(at, cells << octave) / (1 << octave);
    weights += 1.0F / (1 << octave);
  }
  return sum / weights;
}

}  // namespace fogbow

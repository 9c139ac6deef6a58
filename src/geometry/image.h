// Pictures for samplers: supplied by the page, or generated.
#pragma once

#include <glm/vec2.hpp>
#include <string>

namespace fogbow {

struct Image {
  glm::ivec2 size{};
  bool floating = false;  // a texel is RGBA in four floats rather than four bytes
  std::string bytes;      // row after row; the first is at v = 0
};

enum class Pattern { card, checks, lawn, paving, stripes, palette, black };

// The palette's columns. Each runs from shade at v = 0 to light at v = 1.
enum class Swatch { pine, larch, stone, hill, mountain, shadow, sky };

glm::vec2 swatch_uv(Swatch swatch, float lightness);

Image generate_image(Pattern pattern);

// A repeatable number from 0 to 1.
float scatter(unsigned seed);

}  // namespace fogbow

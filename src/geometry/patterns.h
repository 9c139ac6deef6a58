// The textures of the field scene.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace fogbow {

inline constexpr int kPatternSide = 128;

enum class Pattern { lawn, paving, stripes, palette };

// The palette's columns. Each runs from shade at v = 0 to light at v = 1.
enum class Swatch { pine, larch, stone, hill, mountain, shadow, sky };

glm::vec2 swatch_uv(Swatch swatch, float lightness);

// RGBA, row after row; the first is at v = 0.
std::vector<uint8_t> pattern_texels(Pattern pattern);

// A repeatable number from 0 to 1.
float scatter(unsigned seed);

}  // namespace fogbow

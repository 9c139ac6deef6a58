#include "textures/image.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

namespace fogbow {
namespace {

// A finite half that is not negative is a float with 13 bits fewer in its mantissa, and 112 less in the bias
// of its exponent. glm's conversions also handle all other halves, and take several times as long.
constexpr unsigned kLostBits = 13;
constexpr float kBiasScale = 0x1p112F;
constexpr float kLargestHalf = 65504;

glm::vec4 from_halves(glm::u16vec4 halves) {
  return std::bit_cast<glm::vec4>(glm::uvec4(halves) << kLostBits) * kBiasScale;
}

glm::u16vec4 to_halves(glm::vec4 color) {
  const auto bits = std::bit_cast<glm::uvec4>(glm::clamp(color, 0.0F, kLargestHalf) / kBiasScale);
  return (bits + (1U << (kLostBits - 1))) >> kLostBits;
}

}  // namespace

Image::Image(glm::ivec3 size, bool halves)
    : size(size), halves(halves), bytes(static_cast<size_t>(size.x) * size.y * size.z * (halves ? 8 : 4)) {}

glm::vec4 Image::get(size_t texel) const {
  if (!halves) {
    const uint8_t* at = &bytes[4 * texel];
    return glm::vec4(at[0], at[1], at[2], at[3]) / 255.0F;
  }
  glm::u16vec4 bits;
  std::memcpy(&bits, &bytes[8 * texel], 8);
  return from_halves(bits);
}

void Image::set(size_t texel, glm::vec4 color) {
  if (!halves) {
    for (int i = 0; i < 4; ++i)
      bytes[4 * texel + i] = static_cast<uint8_t>(std::nearbyint(glm::clamp(color[i], 0.0F, 1.0F) * 255));
    return;
  }
  const glm::u16vec4 bits = to_halves(color);
  std::memcpy(&bytes[8 * texel], &bits, 8);
}

void Image::flip_rows() {
  const ptrdiff_t row = std::ssize(bytes) / size.y;
  for (auto low = bytes.begin(), high = bytes.end() - row; low < high; low += row, high -= row)
    std::swap_ranges(low, low + row, high);
}

}  // namespace fogbow

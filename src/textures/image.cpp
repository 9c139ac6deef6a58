#include "textures/image.h"

#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/gtc/packing.hpp>

namespace fogbow {

Image::Image(glm::ivec3 size, bool halves)
    : size(size), halves(halves), bytes(static_cast<size_t>(size.x) * size.y * size.z * (halves ? 8 : 4)) {}

glm::vec4 Image::get(size_t texel) const {
  if (!halves) {
    const uint8_t* at = &bytes[4 * texel];
    return glm::vec4(at[0], at[1], at[2], at[3]) / 255.0F;
  }
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes[8 * texel], 8);
  return glm::unpackHalf4x16(bits);
}

void Image::set(size_t texel, glm::vec4 color) {
  if (!halves) {
    for (int i = 0; i < 4; ++i)
      bytes[4 * texel + i] = static_cast<uint8_t>(std::nearbyint(glm::clamp(color[i], 0.0F, 1.0F) * 255));
    return;
  }
  constexpr float kLargestHalf = 65504;
  const uint64_t bits = glm::packHalf4x16(glm::min(color, kLargestHalf));
  std::memcpy(&bytes[8 * texel], &bits, 8);
}

}  // namespace fogbow

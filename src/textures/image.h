// Texels in memory. The first row is at v = 0, and a cube's faces or a volume's slices follow one another.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace fogbow {

struct Image {
  glm::ivec3 size{};
  bool halves = false;  // a texel is RGBA in four half floats rather than four bytes
  std::vector<uint8_t> bytes;

  Image() = default;
  Image(glm::ivec3 size, bool halves);

  // Bytes hold 0 to 1, and halves 0 to 65,504.
  glm::vec4 get(size_t texel) const;
  void set(size_t texel, glm::vec4 color);

  // Of a flat image, for a shader whose origin is at the top left.
  void flip_rows();
};

}  // namespace fogbow

// The pixels that a GIF frame is made from.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

namespace fogbow {

// Display values. Pictures are opaque, which leaves alpha free to mark the pixels that a frame does not
// paint.
using Pixel = glm::u8vec4;

inline constexpr Pixel kUnpainted = {0, 0, 0, 0};

constexpr bool is_painted(Pixel pixel) { return pixel.a != 0; }

}  // namespace fogbow

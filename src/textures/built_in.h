// The textures that need no file.
#pragma once

#include <string_view>

#include "textures/image.h"

namespace fogbow {

// One of card, sprite, checks, white, noise, noise64, stone, bricks, and normals, which are those of the
// bricks. With `top_first` its top is at v = 0, as an image file's then is. Noise has no top.
Image built_in_texture(std::string_view name, bool top_first = false);

Image noise_volume();

}  // namespace fogbow

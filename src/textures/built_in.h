// The textures that need no file. Each tiles.
#pragma once

#include <string_view>

#include "textures/image.h"

namespace fogbow {

// One of card, checks, white, noise, noise64, stone, bricks, and normals, which are those of the bricks.
Image built_in_texture(std::string_view name);

Image noise_volume();

}  // namespace fogbow

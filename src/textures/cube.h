// Cubemaps. Their faces are numbered and laid out as GL has them: +x, -x, +y, -y, +z, -z.
#pragma once

#include "textures/image.h"

namespace fogbow {

// The unit vector through a texel. `row` counts on through the faces.
glm::vec3 cube_direction(int side, int column, int row);

// Of an equirectangular image, whose middle lies towards -z, as the camera first looks.
glm::vec4 panorama_color(const Image& panorama, glm::vec3 direction);

// About as sharp as the panorama, up to 1,024 texels a side.
Image cube_from(const Image& panorama);

// A fair day over a lake, as displayed (sRGB).
Image sky_cube();

}  // namespace fogbow

// Cubemaps. Their faces are numbered and laid out as GL has them: +x, -x, +y, -y, +z, -z.
#pragma once

#include <glm/vec2.hpp>

#include "textures/image.h"

namespace fogbow {

// The unit vector through a texel. `row` counts on through the faces.
glm::vec3 cube_direction(int side, int column, int row);

// Of an equirectangular image, whose middle lies towards -z, as the camera first looks.
glm::vec4 panorama_color(const Image& panorama, glm::vec3 direction);

// A fair day over a lake, as displayed (sRGB).
glm::vec4 sky_color(glm::vec3 direction);

Image make_cube(int side, bool halves, auto color_towards) {
  Image cube({side, side, 6}, halves);
  for (int i = 0; i < 6 * side * side; ++i)
    cube.set(i, color_towards(cube_direction(side, i % side, i / side)));
  return cube;
}

}  // namespace fogbow

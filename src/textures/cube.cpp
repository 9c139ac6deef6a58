#include "textures/cube.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "textures/noise.h"

namespace fogbow {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr glm::vec3 kSun{-0.62F, 0.26F, -0.74F};

// From 0 to 1, once round the horizon.
float longitude(glm::vec3 direction) { return 0.5F + std::atan2(direction.x, -direction.z) / (2 * kPi); }

glm::vec3 above_horizon(glm::vec3 direction) {
  const float sun = std::max(glm::dot(direction, kSun), 0.0F);
  const glm::vec3 haze = glm::mix(glm::vec3(0.80F, 0.87F, 0.94F), glm::vec3(1.0F, 0.88F, 0.70F), sun * sun);
  glm::vec3 color = glm::mix(glm::vec3(0.13F, 0.34F, 0.74F), haze, std::exp(-3.5F * direction.y));
  color += glm::vec3(1.0F, 0.8F, 0.5F) * (0.25F * std::pow(sun, 48.0F) + std::pow(sun, 1500.0F));

  const glm::vec2 overhead = glm::vec2(direction.x, direction.z) / (direction.y + 0.18F);
  const float cloud = fractal_noise(overhead * 0.09F, 16, 5);
  const glm::vec3 lit = glm::mix(glm::vec3(1.0F, 0.98F, 0.95F), glm::vec3(0.74F, 0.77F, 0.85F),
                                 glm::smoothstep(0.6F, 0.8F, cloud));
  color =
      glm::mix(color, lit, glm::smoothstep(0.52F, 0.66F, cloud) * glm::smoothstep(0.0F, 0.2F, direction.y));

  // Three ranges of hills, the farthest first.
  for (int range = 0; range < 3 && direction.y < 0.25F; ++range) {
    const float top = (0.24F - 0.075F * range) *
                      (1.3F * fractal_noise({longitude(direction), 0.31F * range}, 12, 5) - 0.25F);
    const glm::vec3 hill = glm::mix(haze, glm::vec3(0.10F, 0.22F, 0.28F), 0.3F + 0.27F * range);
    color = glm::mix(hill, color, glm::smoothstep(-0.003F, 0.003F, direction.y - top));
  }
  return color;
}

glm::vec4 sky_color(glm::vec3 direction) {
  const float dip = -direction.y;
  const glm::vec3 seen = above_horizon({direction.x, std::abs(dip), direction.z});
  if (dip < 0) return {seen, 1};
  // Water mirrors less the more steeply it is seen.
  return {glm::mix(glm::vec3(0.04F, 0.13F, 0.20F), seen, 0.18F + 0.68F * std::exp(-3 * dip)), 1};
}

Image make_cube(int side, bool halves, auto color_towards) {
  Image cube({side, side, 6}, halves);
  for (int row = 0; row < 6 * side; ++row) {
    for (int column = 0; column < side; ++column)
      cube.set(row * side + column, color_towards(cube_direction(side, column, row)));
  }
  return cube;
}

}  // namespace

// Table 3.21 of the OpenGL ES 3.0 specification, turned round.
glm::vec3 cube_direction(int side, int column, int row) {
  const float s = 2 * (column + 0.5F) / side - 1, t = 2 * (row % side + 0.5F) / side - 1;
  const glm::vec3 by_face[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
  return glm::normalize(by_face[row / side]);
}

glm::vec4 panorama_color(const Image& panorama, glm::vec3 direction) {
  const glm::ivec2 size = panorama.size;
  const float latitude = 0.5F + std::asin(std::clamp(direction.y, -1.0F, 1.0F)) / kPi;
  const glm::vec2 at = glm::vec2(longitude(direction), latitude) * glm::vec2(size) - 0.5F;
  const glm::ivec2 low = glm::floor(at);
  const glm::vec2 share = at - glm::vec2(low);
  const int left = low.x < 0 ? size.x - 1 : low.x, right = low.x + 1 < size.x ? low.x + 1 : 0;
  const auto along = [&](int y) {
    const size_t row = std::clamp(y, 0, size.y - 1) * size.x;
    return glm::mix(panorama.get(row + left), panorama.get(row + right), share.x);
  };
  return glm::mix(along(low.y), along(low.y + 1), share.y);
}

Image cube_from(const Image& panorama) {
  // A face spans a quarter of it.
  const int side = static_cast<int>(std::bit_ceil(std::clamp(panorama.size.x / 4U, 16U, 1024U)));
  return make_cube(side, panorama.halves, [&](glm::vec3 to) { return panorama_color(panorama, to); });
}

Image sky_cube() { return make_cube(512, false, sky_color); }

}  // namespace fogbow

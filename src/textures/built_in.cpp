#include "textures/built_in.h"

#include <glm/geometric.hpp>

#include "textures/noise.h"

namespace fogbow {
namespace {

Image painted(int side, auto color_at) {
  Image image({side, side, 1}, false);
  for (int i = 0; i < side * side; ++i) image.set(i, color_at(i % side, i / side));
  return image;
}

bool is_light_square(int x, int y) { return (x / 16 + y / 16) % 2 == 0; }

// Green and alpha are red and blue moved by (37, 17), as on Shadertoy, whose shaders rely on that to fetch
// two layers of 3D noise at once.
Image noise(int side) {
  const auto value = [side](int x, int y, int channel) {
    return scatter(((y + side) % side * side + (x + side) % side) * 2 + channel);
  };
  return painted(side, [&](int x, int y) {
    return glm::vec4(value(x, y, 0), value(x - 37, y - 17, 0), value(x, y, 1), value(x - 37, y - 17, 1));
  });
}

constexpr int kWallSide = 256;
constexpr glm::vec2 kBricks{4, 8};

// In bricks: every other course is moved by half of one.
glm::vec2 on_wall(glm::vec2 uv) {
  const glm::vec2 at = glm::fract(uv) * kBricks;
  return {glm::mod(at.x + 0.5F * (static_cast<int>(at.y) % 2), kBricks.x), at.y};
}

// From 0 in the mortar to 1 on a brick's face.
float brick_relief(glm::vec2 uv) {
  const glm::vec2 to_edge = (0.5F - glm::abs(glm::fract(on_wall(uv)) - 0.5F)) / kBricks;
  return glm::smoothstep(0.004F, 0.02F,
                         glm::min(to_edge.x, to_edge.y) + 0.006F * (value_noise(uv, 32) - 0.5F));
}

float wall_height(glm::vec2 uv) { return 0.009F * brick_relief(uv) + 0.012F * fractal_noise(uv, 16, 4); }

glm::vec4 wall_color(int x, int y) {
  const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(kWallSide);
  const glm::ivec2 brick = on_wall(uv);
  const glm::vec3 clay = glm::mix(glm::vec3(0.60F, 0.25F, 0.17F), glm::vec3(0.82F, 0.48F, 0.30F),
                                  scatter(brick.x + 8 * brick.y));
  const glm::vec3 color =
      glm::mix(glm::vec3(0.72F, 0.69F, 0.63F), clay, glm::smoothstep(0.0F, 0.3F, brick_relief(uv)));
  return {color * (0.85F + 0.3F * fractal_noise(uv, 16, 4)), 1};
}

// In tangent space with green along v, as OpenGL has it. Alpha is the height.
glm::vec4 wall_normal(int x, int y) {
  constexpr float kStep = 0.5F / kWallSide;
  const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / static_cast<float>(kWallSide);
  const auto slope = [uv](glm::vec2 step) {
    return (wall_height(uv + step) - wall_height(uv - step)) / (2 * kStep);
  };
  const glm::vec3 normal = glm::normalize(glm::vec3(-slope({kStep, 0}), -slope({0, kStep}), 1));
  return {normal * 0.5F + 0.5F, wall_height(uv) / 0.021F};
}

glm::vec4 stone_color(int x, int y) {
  const glm::vec2 uv = glm::vec2(x, y) / 256.0F;
  const glm::vec3 tint =
      glm::mix(glm::vec3(0.50F, 0.47F, 0.44F), glm::vec3(0.66F, 0.52F, 0.36F), fractal_noise(uv, 3, 3));
  return {tint * (2.6F * fractal_noise(uv, 8, 6) - 0.35F), 1};
}

glm::vec4 card_color(int x, int y) {
  const glm::vec3 color(40 + 1.6F * x, 40 + 1.6F * y, 230 - 0.7F * (x + y));
  return {glm::floor(color * (is_light_square(x, y) ? 1 : 0.75F)) / 255.0F, 1};
}

// The card with a ring cut out, so that outlines and glows have an edge to follow, and crops still have
// corners.
glm::vec4 sprite_color(int x, int y) {
  const float from_ring = glm::abs(glm::length(glm::vec2(x, y) - 63.5F) - 32);
  const float alpha = glm::clamp(from_ring - 14, 0.0F, 1.0F);
  return alpha > 0 ? glm::vec4(glm::vec3(card_color(x, y)), alpha) : glm::vec4(0);
}

Image picture(std::string_view name) {
  if (name == "white") return painted(1, [](int, int) { return glm::vec4(1); });
  if (name == "stone") return painted(256, stone_color);
  if (name == "bricks") return painted(kWallSide, wall_color);
  if (name == "normals") return painted(kWallSide, wall_normal);
  if (name == "checks") {
    return painted(128, [](int x, int y) {
      return (is_light_square(x, y) ? glm::vec4(242, 239, 232, 255) : glm::vec4(48, 52, 60, 255)) / 255.0F;
    });
  }
  return painted(128, name == "sprite" ? sprite_color : card_color);
}

}  // namespace

Image built_in_texture(std::string_view name, bool top_first) {
  if (name == "noise") return noise(256);
  if (name == "noise64") return noise(64);
  Image image = picture(name);
  if (top_first) image.flip_rows();
  return image;
}

Image noise_volume() {
  Image image(glm::ivec3(32), false);
  for (unsigned i = 0; uint8_t& byte : image.bytes) byte = static_cast<uint8_t>(256 * scatter(i++));
  return image;
}

}  // namespace fogbow

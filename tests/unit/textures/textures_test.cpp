#include <doctest/doctest.h>

#include <glm/geometric.hpp>
#include <random>
#include <string>

#include "textures/built_in.h"
#include "textures/cube.h"
#include "textures/radiance.h"

using namespace fogbow;
using namespace std::string_literals;

namespace {

// Two rows of eight: (1, 0.5, 0.25) × 4 in runs, over (0.5, 0, 0) plainly.
std::string two_rows() {
  std::string file =
      "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n\2\2\0\x08\x88\x80\x88\x40\x88\x20\x88\x83"s;
  for (int x = 0; x < 8; ++x) file += "\x80\0\0\x80"s;
  return file;
}

}  // namespace

TEST_CASE(
    "a Radiance texel is its mantissas times two to its exponent less 136, and the top row comes first") {
  const Image image = read_radiance(two_rows(), 4096).value_or(Image());
  REQUIRE(image.size == glm::ivec3(8, 2, 1));
  CHECK(image.get(0) == glm::vec4(0.5, 0, 0, 1));
  CHECK(image.get(15) == glm::vec4(4, 2, 1, 1));
  CHECK(read_radiance(two_rows(), 4).value_or(Image()).get(3) == glm::vec4(2.25, 1, 0.5, 1));
}

TEST_CASE("a Radiance file that is cut off is refused, and one that is damaged is never read past its end") {
  const std::string file = two_rows();
  for (size_t length = 0; length < file.size(); ++length) CHECK(!read_radiance(file.substr(0, length), 4096));
  std::mt19937 random(3);
  for (int round = 0; round < 2000; ++round) {
    std::string damaged = file;
    damaged[random() % file.size()] = static_cast<char>(random());
    if (const auto image = read_radiance(damaged, 4096))
      REQUIRE(image->bytes.size() == 8U * image->size.x * image->size.y);
  }
}

TEST_CASE("a cube's faces look along their axes, and the middle of a panorama along -z") {
  for (int face = 0; face < 6; ++face) CHECK(cube_direction(1, 0, face)[face / 2] == (face % 2 ? -1 : 1));
  Image panorama({64, 32, 1}, true);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 64; ++x) panorama.set(64 * y + x, {(x + 0.5F) / 64, (y + 0.5F) / 32, 0, 1});
  }
  CHECK(glm::distance(panorama_color(panorama, {0, 0, -1}), glm::vec4(0.5, 0.5, 0, 1)) < 1e-3F);
  CHECK(glm::distance(panorama_color(panorama, glm::normalize(glm::vec3(1, 1, 0))),
                      glm::vec4(0.75, 0.75, 0, 1)) < 1e-3F);
}

TEST_CASE("a half holds eleven bits of any amount of light, up to the largest") {
  Image image({1, 1, 1}, true);
  for (int step = 0; step <= 2734; ++step) {  // a hundredth at a time, up to the largest half
    const auto light = static_cast<float>(1e-7 * std::pow(1.01, step));
    image.set(0, {light, 0, -light, 1e9F});
    CHECK(std::abs(image.get(0).r - light) <= std::max(light * 0x1p-11F, 0x1p-25F) * 1.001F);
    CHECK(image.bytes[7] * 256 + image.bytes[6] == 0x7BFF);
    CHECK(image.get(0).b == 0);
  }
}

TEST_CASE("noise is even, and its green is its red moved by (37, 17)") {
  const Image noise = built_in_texture("noise");
  glm::vec4 sum(0);
  for (int i = 0; i < 256 * 256; ++i) sum += noise.get(i);
  CHECK(glm::distance(sum / 65536.0F, glm::vec4(0.5F)) < 0.01F);
  for (int i = 0; i < 200; ++i) CHECK(noise.get(i).r == noise.get(i + 37 + 17 * 256).g);
}

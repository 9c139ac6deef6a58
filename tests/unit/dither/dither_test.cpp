#include "dither/dither.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <random>

using namespace fogbow;

namespace {

// The mean colour with which a palette paints a square of 4 by 4 pixels.
glm::vec3 painted(const std::vector<uint8_t>& palette, Pixel color) {
  glm::vec3 sum(0);
  for (const uint8_t index : Dither(palette).indices(std::vector(16, color), 4, 0)) {
    REQUIRE(index != Dither::kTransparent);
    const size_t first = 3 * (index - 1);
    sum += glm::vec3(palette.at(first), palette.at(first + 1), palette.at(first + 2));
  }
  return sum / 16.0F;
}

}  // namespace

TEST_CASE("a colour between two of the palette's is right on average, to half of a sixteenth") {
  for (uint8_t level = 100; level <= 132; ++level) {
    const glm::vec3 mean = painted({100, 7, 7, 0, 255, 0, 132, 7, 7}, {level, 7, 7, 255});
    CHECK(std::abs(mean.r - level) <= 1);
    CHECK(mean.g == 7);
  }
}

TEST_CASE("dithering is never worse on average than the nearest colour, and keeps the palette's own") {
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    std::vector<uint8_t> palette(round == 0 ? 3 * 255 : 3 * (1 + random() % 255));
    std::ranges::generate(palette, std::ref(random));
    const Pixel color(random(), random(), random(), 255);
    float nearest = INFINITY;
    for (size_t i = 0; i < palette.size(); i += 3) {
      const glm::vec3 entry(palette[i], palette[i + 1], palette[i + 2]);
      nearest = std::min(nearest, glm::distance(entry, glm::vec3(color)));
    }
    CHECK(glm::distance(painted(palette, color), glm::vec3(color)) <= nearest + 0.01F);

    const Pixel last(palette.end()[-3], palette.end()[-2], palette.back(), 255);
    CHECK(painted(palette, last) == glm::vec3(last));
  }
}

TEST_CASE("the pattern belongs to the picture, however that is cut into bands") {
  const std::vector<uint8_t> palette = {0, 0, 0, 40, 40, 40};
  std::vector<Pixel> picture(5 * 7, {13, 13, 13, 255});
  picture[21] = kUnpainted;
  Dither dither(palette);
  const std::vector<uint8_t> whole = dither.indices(picture, 5, 0);
  CHECK(whole[21] == Dither::kTransparent);
  CHECK(dither.indices(std::span(picture).subspan(15), 5, 3) == std::vector(whole.begin() + 15, whole.end()));
}

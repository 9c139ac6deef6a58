#include "dither/patch.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <utility>

using namespace fogbow;

namespace {

std::vector<Pixel> painted_over(std::vector<Pixel> picture, const Patch& patch) {
  REQUIRE(patch.pixels().size() == picture.size());
  for (size_t i = 0; i < picture.size(); ++i)
    if (is_painted(patch.pixels()[i])) picture[i] = patch.pixels()[i];
  return picture;
}

}  // namespace

TEST_CASE("patches follow a slow drift without falling behind, and each can be undone") {
  std::mt19937 random(3);
  std::vector<Pixel> picture(50, {128, 0, 0, 255}), seen(picture.size(), kUnpainted);
  Screen screen(picture.size());
  for (int frame = 0; frame < 100; ++frame) {
    const size_t cut = random() % picture.size();
    screen.show(std::span(picture).first(cut));
    screen.show(std::span(picture).subspan(cut));
    const std::vector<Pixel> before = std::exchange(seen, painted_over(seen, screen.forward()));
    CHECK(std::ranges::equal(seen, picture, [](Pixel a, Pixel b) { return std::abs(a.r - b.r) <= 1; }));
    CHECK(is_painted(screen.forward().pixels()[0]) == (frame == 0));
    if (frame > 0) CHECK(painted_over(seen, screen.backward()) == before);
    for (Pixel& pixel : std::span(picture).subspan(1)) pixel.r += random() % 2;
  }
}

TEST_CASE("samples go by area, but one stray pixel is among them") {
  constexpr Pixel kDark = {10, 10, 10, 255}, kLight = {200, 200, 200, 255}, kStray = {255, 0, 0, 255};
  Patch patch(0);
  patch.append(kStray);
  for (int i = 0; i < 50'000; ++i) patch.append(i < 10'000 ? kUnpainted : i < 40'000 ? kDark : kLight);
  const std::vector<Pixel> samples = patch.samples();
  CHECK(std::ranges::contains(samples, kStray));
  CHECK(std::ranges::all_of(samples, is_painted));
  // A quarter of 700, to within three standard deviations.
  CHECK(std::abs(std::ranges::count(samples, kLight) - 175) < 35);
}

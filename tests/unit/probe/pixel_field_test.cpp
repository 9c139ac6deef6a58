// One value over a picture.
#include "probe/pixel_field.h"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>

using namespace fogbow;

namespace {

// The record of pixel i has the number i + 1.
PixelField field_of(const std::vector<float>& values, int width, int unreached = -1) {
  std::vector<uint32_t> words(4 * values.size());
  for (int i = 0; i < std::ssize(values); ++i) {
    words[4UL * i] = i == unreached ? 0 : i + 1;
    words[4UL * i + 1] = std::bit_cast<uint32_t>(values[i]);
  }
  PixelField field(glsl::Base::real, 1, width);
  field.add_rows(words);
  return field;
}

}  // namespace

TEST_CASE("a field's range leaves out what is not reached or not finite, and its picture marks both") {
  const PixelField field = field_of({1, 3, NAN, 99, 2, INFINITY}, 3, 3);
  CHECK((field.least() == 1 && field.most() == 3 && field.mean() == 2 && field.non_finite_pixels() == 2));
  const std::vector<Rgba> picture = field.picture().finish();
  CHECK(picture[0] == kUnreached);
  CHECK(picture[2] == kNotFinite);
  CHECK(picture[3] == Rgba{68, 1, 84, 255});  // the two ends of viridis
  CHECK(picture[4] == Rgba{253, 231, 37, 255});
  CHECK(field.row(1, 0)[1] == 2);
  CHECK(std::isnan(field.row(1, 0)[0]));
  CHECK(field.row(2, 0).empty());
}

TEST_CASE("a range that spans zero is white at zero, blue below and red above") {
  const std::vector<Rgba> picture = field_of({-1, 0, 9}, 3).picture().finish();
  CHECK(picture[0][2] > picture[0][0]);
  CHECK(picture[1] == Rgba{247, 247, 247, 255});
  CHECK(picture[2][0] > picture[2][2]);
}

TEST_CASE("the worst pixel is the nearest that is not finite, or else the nearest of the greatest") {
  CHECK(field_of({1, 3, NAN, 99, 2, INFINITY}, 3).worst_near(0, 1).record == 6);
  CHECK(field_of({5, 3, 5, 1, 2, 1}, 3).worst_near(2, 1).record == 3);
  CHECK(field_of({1}, 1, 0).worst_near(0, 0).x == -1);
}

// One number or vector over the whole picture: its range, its false colours and its rows.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/job.h"
#include "probe/trace.h"

namespace fogbow {

using Rgba = std::array<uint8_t, 4>;

// Where the shader did not reach the variable, and where the variable is NaN or infinite.
constexpr Rgba kUnreached = {0, 0, 0, 0}, kNotFinite = {255, 0, 255, 255};

class PixelField {
 public:
  struct Spot {
    int x = -1, y = -1;
    int record = 0;
  };

  PixelField(glsl::Base base, int components, int width);

  // Adds rows on top. `words` holds each pixel's record; and for four components, each pixel's second after
  // that. A record whose number is 0 was not reached.
  void add_rows(Bits words);

  // Of the finite values of all components; both are 0 if there is none.
  double least() const { return least_; }
  double most() const { return most_; }
  bool has_finite() const { return finite_ > 0; }
  double mean() const { return has_finite() ? sum_ / finite_ : 0; }
  int non_finite_pixels() const { return non_finite_pixels_; }

  // The pixel nearest to (x, y) among those that are not finite, or if there is none, among the greatest.
  Spot worst_near(int x, int y) const;

  // From the top row down, as a canvas wants it. A number goes through `color_of`. A vector's first three
  // components are red, green and blue: as they are if they lie within 0 to 1, else scaled to the range.
  Job<std::vector<Rgba>> picture() const;
  // From dark violet to yellow, or, if the range spans 0, from blue through white at 0 to red.
  Rgba color_of(double value) const;
  // One component along row `y`, from the bottom; NaN where there is no finite value.
  std::vector<double> row(int y, int component) const;

 private:
  double value(size_t pixel, int component) const {
    return decode(words_[pixel * components_ + component], base_);
  }
  bool is_finite(size_t pixel) const;

  glsl::Base base_;
  int components_;
  int width_;
  std::vector<uint32_t> records_;
  std::vector<uint32_t> words_;
  int finite_ = 0;
  double least_ = 0, most_ = 0, sum_ = 0;
  int non_finite_pixels_ = 0;
};

}  // namespace fogbow

// One number or vector over the whole picture: its range, its false colours and its rows.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "probe/reading.h"

namespace fogbow {

using Rgba = std::array<uint8_t, 4>;

// Where the shader did not reach the variable, and where the variable is NaN or infinite.
constexpr Rgba kUnreached = {0, 0, 0, 0}, kNotFinite = {255, 0, 255, 255};

class PixelField {
 public:
  PixelField(NumericType shape, int watch, int width);

  // Adds rows on top. `words` holds two slots: the watch's flag slot, then its value.
  void add_rows(Bits words);

  // Of the finite values of all components; both are 0 if there is none.
  double least() const { return least_; }
  double most() const { return most_; }
  bool has_finite() const { return has_finite_; }
  bool has_non_finite() const { return has_non_finite_; }

  // From the top row down, as a canvas wants it. A number goes through `color_of`. A vector's first three
  // components are red, green and blue: as they are if they lie within 0 to 1, else scaled to the range.
  Job<std::vector<Rgba>> picture() const;
  // From dark violet to yellow, or, if the range spans 0, from blue through white at 0 to red.
  Rgba color_of(double value) const;
  // One component along row `y`, from the bottom; NaN where there is no finite value.
  std::vector<double> row(int y, int component) const;

 private:
  double value(size_t pixel, int component) const {
    return decode(words_[pixel * shape_.rows + component], shape_.scalar);
  }

  NumericType shape_;
  int watch_;
  int width_;
  std::vector<bool> reached_;
  std::vector<uint32_t> words_;
  bool has_finite_ = false;
  double least_ = 0, most_ = 0;
  bool has_non_finite_ = false;
};

}  // namespace fogbow

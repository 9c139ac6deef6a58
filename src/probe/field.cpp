#include "probe/field.h"

#include <algorithm>
#include <cmath>

namespace fogbow {
namespace {

// Evenly spaced samples of viridis (van der Walt and Smith, CC0) and of ColorBrewer's RdBu (Brewer,
// Apache 2.0).
constexpr uint32_t kSequential[] = {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                                    0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
constexpr uint32_t kDiverging[] = {0x2166AC, 0x4393C3, 0x92C5DE, 0xD1E5F0, 0xF7F7F7,
                                   0xFDDBC7, 0xF4A582, 0xD6604D, 0xB2182B};

uint8_t to_byte(double value) { return static_cast<uint8_t>(std::clamp(value + 0.5, 0.0, 255.0)); }

Rgba sample(std::span<const uint32_t> ramp, double fraction) {
  const double place = std::clamp(fraction, 0.0, 1.0) * static_cast<double>(ramp.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), ramp.size() - 2);
  const auto channel = [&](int shift) {
    const double from = ramp[below] >> shift & 0xFF, to = ramp[below + 1] >> shift & 0xFF;
    return to_byte(from + (to - from) * (place - static_cast<double>(below)));
  };
  return {channel(16), channel(8), channel(0), 255};
}

}  // namespace

PixelField::PixelField(NumericType shape, int watch, int width)
    : shape_(shape), watch_(watch), width_(std::max(width, 1)) {}

void PixelField::add_rows(Bits words) {
  const size_t pixels = words.size() / 8 / width_ * width_;
  for (size_t pixel = 0; pixel < pixels; ++pixel) {
    reached_.push_back(is_reached(words.subspan(4 * pixel, 4), watch_));
    for (const uint32_t word : words.subspan(4 * (pixels + pixel), shape_.rows)) {
      words_.push_back(word);
      if (!reached_.back()) continue;
      const double value = decode(word, shape_.scalar);
      has_non_finite_ = has_non_finite_ || !std::isfinite(value);
      if (!std::isfinite(value)) continue;
      least_ = has_finite_ ? std::min(least_, value) : value;
      most_ = has_finite_ ? std::max(most_, value) : value;
      has_finite_ = true;
    }
  }
}

Rgba PixelField::color_of(double value) const {
  if (least_ < 0 && most_ > 0) return sample(kDiverging, 0.5 + 0.5 * value / (value < 0 ? -least_ : most_));
  return sample(kSequential, most_ > least_ ? (value - least_) / (most_ - least_) : 0.5);
}

Job<std::vector<Rgba>> PixelField::picture() const {
  constexpr size_t kPixelsAtOnce = 1 << 15;
  const bool is_color = least_ >= 0 && most_ <= 1;
  const double low = is_color ? 0 : least_ < most_ ? least_ : least_ - 1;
  const double span = is_color ? 1 : most_ - low;
  const size_t height = reached_.size() / width_;
  std::vector<Rgba> picture(reached_.size(), kUnreached);
  for (size_t pixel = 0; pixel < reached_.size(); ++pixel) {
    if (pixel % kPixelsAtOnce == 0) co_await kPause;
    if (!reached_[pixel]) continue;
    std::array<double, 4> values{};
    for (int i = 0; i < shape_.rows; ++i) values[i] = value(pixel, i);
    Rgba& color = picture[(height - 1 - pixel / width_) * width_ + pixel % width_];
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
      color = kNotFinite;
    } else if (shape_.rows == 1) {
      color = color_of(values[0]);
    } else {
      color[3] = 255;
      for (int i = 0; i < std::min(shape_.rows, 3); ++i)
        color[i] = to_byte(span > 0 ? 255 * (values[i] - low) / span : 255);
    }
  }
  co_return picture;
}

std::vector<double> PixelField::row(int y, int component) const {
  std::vector<double> row;
  if (y < 0 || y >= std::ssize(reached_) / width_ || component < 0 || component >= shape_.rows) return row;
  for (int pixel = y * width_; pixel < (y + 1) * width_; ++pixel) {
    const double number = value(pixel, component);
    row.push_back(reached_[pixel] && std::isfinite(number) ? number : NAN);
  }
  return row;
}

}  // namespace fogbow

#include "probe/pixel_field.h"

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

PixelField::PixelField(glsl::Base base, int components, int width)
    : base_(base), components_(std::clamp(components, 1, 4)), width_(std::max(width, 1)) {}

void PixelField::add_rows(Bits words) {
  const size_t pixels = words.size() / (components_ == 4 ? 8 : 4) / width_ * width_;
  for (size_t pixel = 0; pixel < pixels; ++pixel) {
    records_.push_back(words[4 * pixel]);
    for (int i = 0; i < components_; ++i) {
      words_.push_back(words[4 * (i / 3 * pixels + pixel) + 1 + i % 3]);
      const double number = decode(words_.back(), base_);
      if (records_.back() == 0 || !std::isfinite(number)) continue;
      least_ = has_finite() ? std::min(least_, number) : number;
      most_ = has_finite() ? std::max(most_, number) : number;
      sum_ += number;
      ++finite_;
    }
    non_finite_pixels_ += records_.back() != 0 && !is_finite(records_.size() - 1);
  }
}

bool PixelField::is_finite(size_t pixel) const {
  for (int i = 0; i < components_; ++i) {
    if (!std::isfinite(value(pixel, i))) return false;
  }
  return true;
}

PixelField::Spot PixelField::worst_near(int x, int y) const {
  Spot nearest;
  double least_distance = INFINITY;
  for (int pixel = 0; pixel < std::ssize(records_); ++pixel) {
    if (records_[pixel] == 0 || (non_finite_pixels_ > 0 ? is_finite(pixel) : value(pixel, 0) < most_))
      continue;
    const Spot spot{pixel % width_, pixel / width_, static_cast<int>(records_[pixel])};
    const double across = spot.x - x, up = spot.y - y, distance = across * across + up * up;
    if (distance >= least_distance) continue;
    least_distance = distance;
    nearest = spot;
  }
  return nearest;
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
  const size_t height = records_.size() / width_;
  std::vector<Rgba> picture(records_.size(), kUnreached);
  for (size_t pixel = 0; pixel < records_.size(); ++pixel) {
    if (pixel % kPixelsAtOnce == 0) co_await kPause;
    if (records_[pixel] == 0) continue;
    std::array<double, 4> values{};
    for (int i = 0; i < components_; ++i) values[i] = value(pixel, i);
    Rgba& color = picture[(height - 1 - pixel / width_) * width_ + pixel % width_];
    if (!is_finite(pixel)) {
      color = kNotFinite;
    } else if (components_ == 1) {
      color = color_of(values[0]);
    } else {
      color[3] = 255;
      for (int i = 0; i < std::min(components_, 3); ++i)
        color[i] = to_byte(span > 0 ? 255 * (values[i] - low) / span : 255);
    }
  }
  co_return picture;
}

std::vector<double> PixelField::row(int y, int component) const {
  std::vector<double> row;
  if (y < 0 || y >= std::ssize(records_) / width_ || component < 0 || component >= components_) return row;
  for (int pixel = y * width_; pixel < (y + 1) * width_; ++pixel) {
    const double number = value(pixel, component);
    row.push_back(records_[pixel] != 0 && std::isfinite(number) ? number : NAN);
  }
  return row;
}

}  // namespace fogbow

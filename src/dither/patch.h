// What one frame of a GIF paints over the frames before it.
#pragma once

#include <array>
#include <random>
#include <span>
#include <vector>

#include "dither/pixel.h"

namespace fogbow {

// Pixels in reading order, and a small sample of the painted ones from which to choose a palette.
class Patch {
 public:
  // Of each kind. The time that it takes to choose a palette goes as the square of this.
  static constexpr size_t kSamples = 700;

  explicit Patch(size_t area) { pixels_.reserve(area); }

  void clear();
  void append(Pixel pixel);

  std::span<const Pixel> pixels() const { return pixels_; }
  // Some by area, for the gradients, and some by colour, for a thin ray that covers next to none.
  std::vector<Pixel> samples() const;

 private:
  std::vector<Pixel> pixels_;
  size_t painted_ = 0;
  std::vector<Pixel> by_area_;
  std::array<Pixel, 16 * 16 * 16> by_color_{};
  std::minstd_rand random_;
};

// Follows what a viewer of the GIF sees, and finds what each new picture changes.
class Screen {
 public:
  // A pixel is painted again once a channel is further than this from what it shows, out of 255.
  static constexpr int kTolerance = 1;

  explicit Screen(size_t area) : forward_(area), backward_(area), shown_(area, kUnpainted) {}

  // Takes the next pixels of a picture, or once that is whole, the first of another.
  void show(std::span<const Pixel> pixels);

  // The change from the picture before, and the change back to it.
  const Patch& forward() const { return forward_; }
  const Patch& backward() const { return backward_; }

 private:
  Patch forward_, backward_;
  std::vector<Pixel> shown_;
};

}  // namespace fogbow

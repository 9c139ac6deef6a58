// Paints any colour with the few of a palette. The dither is ordered: unlike error diffusion, it stands still
// from frame to frame, and its repeats compress.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dither/pixel.h"

namespace fogbow {

class Dither {
 public:
  // The index of a pixel that is not painted. The palette's colours count from 1.
  static constexpr uint8_t kTransparent = 0;

  // `palette` holds red, green and blue for each of up to 255 colours.
  explicit Dither(std::span<const uint8_t> palette);

  // The indices for whole rows of a picture, of which the first is row `top`.
  std::vector<uint8_t> indices(std::span<const Pixel> rows, size_t width, size_t top);

 private:
  // `color`, as two colours of the palette: the nearest, and another for so many sixteenths of the area.
  struct Mixture {
    Pixel color = kUnpainted;
    uint8_t near, far, sixteenths;
  };

  Mixture mix(Pixel color) const;

  std::vector<float> red_, green_, blue_;  // apart, so that the searches vectorise
  std::vector<Mixture> cache_;
};

}  // namespace fogbow

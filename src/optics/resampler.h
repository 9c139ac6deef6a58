// Evaluates cosine series at any fixed angles: a non-uniform FFT with a Kaiser-Bessel window. Each term is
// first divided by what the window will do to it, so the window's weighted mean of nearby grid values is the
// true value.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "optics/cosine.h"

namespace fogbow {

class Resampler {
 public:
  static constexpr int width = 12;  // grid points under the window

  // Sets out[i] to the sum of the four series' squares at angle i, each times its `scale`. Overwrites the
  // series. The angles are the same in every call.
  void squares_at(std::span<const double> angles_deg, std::span<Quad<double>> series, Quad<double> scale,
                  std::span<double> out);

 private:
  struct Stencil {
    std::array<double, width> weights;
    size_t first;  // in `values_`
  };
  struct Grid {
    std::vector<double> gains;  // for each term
    std::vector<Stencil> stencils;
  };

  static Stencil stencil_at(double angle_deg, size_t size);
  const Grid& prepare(std::span<const double> angles_deg, size_t terms, size_t size);

  CosineTransform<double> transform_;
  std::array<Grid, 32> grids_;        // by log₂ of their size
  std::vector<Quad<double>> values_;  // with half a window mirrored past each end
};

}  // namespace fogbow

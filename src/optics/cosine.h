// Between a cosine series and its values at the angles θⱼ = (j + ½) π / size, by FFT, four series at once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "optics/quad.h"

namespace fogbow {

// Unlike std::complex, this can hold SIMD vectors.
template <class Part>
struct Phasor {
  Part re, im;
};

// A size is a power of two, 8 or more. The tables for each size are made when it is first used.
template <class Real>
class CosineTransform {
 public:
  // values[j] = Σ series[k] cos kθⱼ. The series may be shorter than the values.
  void evaluate(std::span<const Quad<Real>> series, std::span<Quad<Real>> values);

  // The inverse: replaces values by the series of the same size that takes them.
  void fit(std::span<Quad<Real>> values);

 private:
  struct Packing {
    Phasor<Real> low, high;  // the weights of terms k and k + size / 2 in point k of the FFT
    uint32_t reversed;       // where the FFT leaves its result k
  };
  struct Twiddles {
    Phasor<Real> once, twice, thrice;
  };

  std::span<const Packing> prepare(size_t size);
  void fft(Phasor<Quad<Real>>* points, size_t count) const;

  std::vector<std::vector<Packing>> packings_;   // by log₂ of the number of points
  std::vector<std::vector<Twiddles>> twiddles_;  // likewise
  std::vector<Phasor<Quad<Real>>> points_;
};

}  // namespace fogbow

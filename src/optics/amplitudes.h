// A sphere's scattering amplitudes S₁ and S₂ as cosine series in the scattering angle. They are polynomials
// in cos θ, so this is a change of basis and not an approximation; one FFT then gives every angle.
//
// With A(θ) = Σ (2n+1) / (n (n+1)) aₙ Pₙ(cos θ), and B(θ) likewise from bₙ, Mie's sums over πₙ and τₙ are
//
//     S₁ = −A′ / sin θ − B″        S₂ = −B′ / sin θ − A″
//
// and sin kθ / sin θ = 2 cos (k−1)θ + 2 cos (k−3)θ + ..., where a constant term counts once.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "optics/legendre.h"
#include "optics/mie.h"

namespace fogbow {

template <class Real>
class AmplitudeSeries {
 public:
  // Element k multiplies cos kθ in (Re S₁, Im S₁, Re S₂, Im S₂). Valid until the next call.
  std::span<Quad<Real>> expand(Coefficients coefficients) {
    series_.resize(coefficients.size());
    const std::span<Quad<Real>> series = series_;
    series[0] = 0;
    double n = 1;
    for (size_t i = 1; i < series.size(); ++i, ++n) {
      series[i] = narrow<Real>(coefficients[i] * ((2 * n + 1) / (n * (n + 1))));
    }
    legendre_.convert(series);

    Quad<Real> tail = 0;  // Σ j (Aⱼ, Bⱼ) over j = k + 1, k + 3, ...
    Quad<Real> other_tail = 0;
    Quad<Real> k = series.size() - 1;
    for (size_t i = series.size() - 1; i > 0; --i, k -= 1) {
      const Quad<Real> slope = k * series[i];
      series[i] = k * slope.zwxy + tail + tail;
      other_tail = std::exchange(tail, other_tail + slope);
    }
    series[0] = tail;
    return series_;
  }

 private:
  LegendreToCosine<Real> legendre_;
  std::vector<Quad<Real>> series_;
};

}  // namespace fogbow

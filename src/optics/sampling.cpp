#include "optics/sampling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numbers>

#include "optics/observer.h"
#include "optics/water.h"

namespace fogbow {
namespace {

constexpr size_t bands = std::size(observer) - 1;

// `fraction` of the way through a band between two rows of the observer.
Quad<double> color_in(size_t band, double fraction) {
  const auto row = [](size_t i) { return Quad<double>{observer[i][0], observer[i][1], observer[i][2], 0}; };
  return row(band) * (1 - fraction) + row(band + 1) * fraction;
}

// Bands are drawn roughly as the eye sees them, but the dim ends more often: they colour a bow's edges.
const std::array<double, bands + 1> cumulative_odds = [] {
  std::array<double, bands + 1> odds{};
  for (size_t band = 0; band < bands; ++band) {
    odds[band + 1] = odds[band] + std::pow(sum_of_squares<double>(color_in(band, 0.5)), 0.35);
  }
  return odds;
}();

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

// Newton's method from 0 approaches the root from one side, as the curve is convex or concave all the way.
double normal_quantile(double probability) {
  double z = 0;
  // NOLINTNEXTLINE(bugprone-float-loop-counter): Newton's method, not a count
  for (double step = 1; std::abs(step) > 1e-3; z -= step) {
    step = (normal_cdf(z) - probability) * std::exp(z * z / 2) * std::sqrt(2 * std::numbers::pi);
  }
  return z;
}

}  // namespace

Sample sample_drops(const Drops& drops, uint32_t number) {
  // Van der Corput's sequence, moved off the edges of its strata, and the golden ratio's.
  const double along_spectrum = (__builtin_bitreverse32(number) ^ 0x55555555U) * 0x1p-32;
  const double along_radii = (number * 0x9E3779B9U + 0x80000000U) * 0x1p-32;

  const double odds = along_spectrum * cumulative_odds.back();
  const size_t band = std::ranges::upper_bound(cumulative_odds, odds) - cumulative_odds.begin() - 1;
  const double band_odds = cumulative_odds[band + 1] - cumulative_odds[band];
  const double fraction = (odds - cumulative_odds[band]) / band_odds;
  const double wavelength_nm = observer_first_nm + observer_step_nm * (band + fraction);

  // Weighting a normal z by the area, exp(2 spread z), only moves its mean.
  const double mean = 2 * drops.spread;
  const double z =
      mean + normal_quantile(std::lerp(normal_cdf(-4 - mean), normal_cdf(4 - mean), along_radii));
  return {{drops.radius_um * std::exp(drops.spread * z), wavelength_nm, water_index(wavelength_nm)},
          color_in(band, fraction) / band_odds};
}

double typical_radius_um(const Drops& drops) {
  return drops.radius_um * std::exp(2.5 * drops.spread * drops.spread);
}

Quad<double> white() {
  Quad<double> sum = 0;
  for (size_t band = 0; band < bands; ++band) sum += color_in(band, 0.5);
  return sum / sum.y;
}

}  // namespace fogbow

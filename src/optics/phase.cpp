#include "optics/phase.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace fogbow {
namespace {

// The direct sum costs terms × angles, and the transform terms + angles. They break even near here.
constexpr size_t max_direct_angles = 32;

// In 1/sr. The transform's error in √phase is at most about 4e-8, whatever the sphere, so anything fainter
// than this is summed directly. Water hardly ever is; a sphere whose index is near 1 is over most of the sky.
constexpr double faint = 1e-5;

}  // namespace

PhaseFunction::PhaseFunction(std::vector<double> angles_deg)
    : angles_deg_(std::move(angles_deg)), values_(angles_deg_.size()) {}

std::span<const double> PhaseFunction::evaluate(const Sphere& sphere, Polarization part) {
  const Coefficients coefficients = solver_.solve(sphere.size_parameter(), sphere.index);
  const Quad<double> scale =
      amplitudes_in<double>(part) / (4 * std::numbers::pi * scattered_power(coefficients));
  if (angles_deg_.size() <= max_direct_angles) {
    std::ranges::fill(values_, 0);
  } else {
    resampler_.squares_at(angles_deg_, amplitudes_.expand(coefficients), scale, values_);
  }
  unsure_.clear();
  for (size_t i = 0; const double value : values_) {
    if (value < faint) unsure_.push_back(i);
    ++i;
  }
  sum_directly(coefficients, scale);
  return values_;
}

// S₁ ± S₂ = Σ (2n+1) / (n (n+1)) (aₙ ± bₙ) (πₙ ± τₙ), with one angle in each lane.
void PhaseFunction::sum_directly(Coefficients coefficients, Quad<double> scale) {
  for (size_t first = 0; first < unsure_.size(); first += 4) {
    const size_t lanes = std::min<size_t>(4, unsure_.size() - first);
    Quad<double> cosine = 0;
    for (size_t i = 0; i < lanes; ++i)
      cosine[i] = std::cos(angles_deg_[unsure_[first + i]] * (std::numbers::pi / 180));

    Quad<double> previous_pi = 0, pi = 1;
    Quad<double> plus_re = 0, plus_im = 0, minus_re = 0, minus_im = 0;
    double inverse = 1;  // 1 / n
    for (size_t order = 1; order < coefficients.size(); ++order) {
      const double n = order;
      const double next_inverse = 1 / (n + 1);
      const Quad<double> term = coefficients[order] * (inverse + next_inverse);
      const Quad<double> along = cosine * pi;
      const Quad<double> change = along - previous_pi;
      const Quad<double> tau = n * change - previous_pi;
      plus_re += (term.x + term.z) * (pi + tau);
      plus_im += (term.y + term.w) * (pi + tau);
      minus_re += (term.x - term.z) * (pi - tau);
      minus_im += (term.y - term.w) * (pi - tau);
      previous_pi = std::exchange(pi, along + change * (1 + inverse));
      inverse = next_inverse;
    }
    for (size_t i = 0; i < lanes; ++i) {
      const Quad<double> plus = {plus_re[i], plus_im[i], plus_re[i], plus_im[i]};
      const Quad<double> minus = {minus_re[i], minus_im[i], -minus_re[i], -minus_im[i]};
      const Quad<double> amplitudes = (plus + minus) / 2;
      values_[unsure_[first + i]] = dot<double>(scale, amplitudes * amplitudes);
    }
  }
}

}  // namespace fogbow

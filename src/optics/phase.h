// The phase function of one sphere after another, at the same angles.
#pragma once

#include <span>
#include <vector>

#include "optics/amplitudes.h"
#include "optics/mie.h"
#include "optics/polarization.h"
#include "optics/resampler.h"

namespace fogbow {

class PhaseFunction {
 public:
  // Scattering angles in any order: 0 is straight on and 180 straight back.
  explicit PhaseFunction(std::vector<double> angles_deg);

  // In 1/sr, for each angle. Valid until the next call.
  std::span<const double> evaluate(const Sphere& sphere, Polarization part = Polarization::both);

 private:
  void sum_directly(Coefficients coefficients, Quad<double> scale);

  std::vector<double> angles_deg_;
  std::vector<double> values_;
  std::vector<size_t> unsure_;  // the angles left to `sum_directly`
  MieSolver solver_;
  AmplitudeSeries<double> amplitudes_;  // floats would lose the deep minima under the forward peak's rounding
  Resampler resampler_;
};

}  // namespace fogbow

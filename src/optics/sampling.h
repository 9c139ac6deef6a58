// Chooses the spheres that stand for a cloud of drops in white light. Each has its own wavelength and radius,
// from a low-discrepancy sequence: any run of 2ⁿ that starts at a multiple of 2ⁿ covers the spectrum evenly.
#pragma once

#include <cstdint>

#include "optics/mie.h"
#include "optics/quad.h"

namespace fogbow {

// Water drops of radius `radius_um` × exp(`spread` × z), where z is normal and cut off at ±4.
struct Drops {
  double radius_um;
  double spread;
};

struct Sample {
  Sphere sphere;
  Quad<double> color;  // the weight of this sphere in X, Y and Z, up to a constant factor
};

// Radii are drawn in proportion to the light that they intercept, so a sample counts per unit of its area.
Sample sample_drops(const Drops& drops, uint32_t number);

// The mean of the radii that `sample_drops` draws, near enough to estimate the work.
double typical_radius_um(const Drops& drops);

// X, Y and Z of equal-energy light, with Y = 1.
Quad<double> white();

}  // namespace fogbow

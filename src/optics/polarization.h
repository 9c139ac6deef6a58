// The two parts of scattered light, by how they are polarised against the plane of scattering. The light that
// falls on the sphere is unpolarised, so the parts add up to the whole.
#pragma once

#include "optics/quad.h"

namespace fogbow {

enum class Polarization { both, perpendicular, parallel };

// 1 for each of (Re S₁, Im S₁, Re S₂, Im S₂) whose square belongs to that part, and 0 for the others.
template <class Real>
Quad<Real> amplitudes_in(Polarization part) {
  const Real first = part == Polarization::parallel ? 0 : 1;
  const Real second = part == Polarization::perpendicular ? 0 : 1;
  return {first, first, second, second};
}

}  // namespace fogbow

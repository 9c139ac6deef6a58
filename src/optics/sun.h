// Blurs scattered light by the sun's disc.
//
// The sky is cut into rings about the direction of the light, at the angles (j + ½) π / edges of a cosine
// transform's grid. That makes `edges` + 1 rings, the first and the last being caps.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "optics/quad.h"

namespace fogbow {

constexpr double sun_radius_deg = 0.2665;

// The outer edge of a ring, as a scattering angle in radians.
double ring_edge(size_t ring, size_t edges);

// How a uniform disc is shared among the rings that it touches.
struct Footprint {
  size_t first_ring;
  std::vector<float> shares;  // they add up to 1
};

Footprint sun_footprint(double from_antisolar_deg, size_t edges);

Quad<double> mean_over(const Footprint& footprint, std::span<const Quad<double>> rings);

}  // namespace fogbow

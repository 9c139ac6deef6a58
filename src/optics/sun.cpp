#include "optics/sun.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fogbow {
namespace {

using std::numbers::pi;
constexpr double sun_radius = sun_radius_deg * pi / 180;

// The share of a unit disc that lies inside a circle whose centre is `distance` away.
double overlap(double radius, double distance) {
  if (radius <= distance - 1) return 0;
  if (radius >= distance + 1) return 1;
  if (radius <= 1 - distance) return radius * radius;
  // The circles cross on a chord at `along` from the disc's centre.
  const double along = ((distance - radius) * (distance + radius) + 1) / (2 * distance);
  const double half_chord = std::sqrt(std::max(0.0, 1 - along * along));
  return (std::atan2(half_chord, along) + radius * radius * std::atan2(half_chord, distance - along) -
          distance * half_chord) /
         pi;
}

}  // namespace

double ring_edge(size_t ring, size_t edges) { return std::min((ring + 0.5) * pi / edges, pi); }

// The sun is small enough for plane geometry about the nearer pole: that misplaces it by 1e-4 degrees at
// most.
Footprint sun_footprint(double from_antisolar_deg, size_t edges) {
  const double from_pole = std::min(from_antisolar_deg, 180 - from_antisolar_deg) * pi / 180;
  Footprint footprint;
  footprint.first_ring = static_cast<size_t>(std::max(0.0, (from_pole - sun_radius) * edges / pi + 0.5));
  footprint.shares.reserve(static_cast<size_t>(2 * sun_radius * edges / pi) + 2);
  double covered = 0;
  for (size_t ring = footprint.first_ring; covered < 1; ++ring) {
    const double inside = overlap(ring_edge(ring, edges) / sun_radius, from_pole / sun_radius);
    footprint.shares.push_back(std::max(0.0, inside - covered));
    covered = inside;
  }
  if (from_antisolar_deg < 90) {
    std::ranges::reverse(footprint.shares);
    footprint.first_ring = edges + 1 - footprint.first_ring - footprint.shares.size();
  }
  return footprint;
}

Quad<double> mean_over(const Footprint& footprint, std::span<const Quad<double>> rings) {
  Quad<double> mean = 0;
  size_t ring = footprint.first_ring;
  for (const double share : footprint.shares) mean += share * rings[ring++];
  return mean;
}

}  // namespace fogbow

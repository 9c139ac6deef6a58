#include "optics/arguments.h"

#include <cmath>

namespace fogbow {
namespace {

// False for NaN.
bool within(double value, double low, double high) { return value >= low && value <= high; }

bool is_positive(double value) { return value > 0 && std::isfinite(value); }
bool is_size_parameter(double x) { return within(x, 1e-12, 50000); }
bool is_index(double index) { return within(index, 0.01, 100); }

Refusal check_sphere(const Sphere& sphere) {
  if (!is_positive(sphere.radius_um)) return "radiusUm must be a finite number above 0";
  if (!is_positive(sphere.wavelength_nm)) return "wavelengthNm must be a finite number above 0";
  if (!is_size_parameter(sphere.size_parameter())) {
    return "radiusUm and wavelengthNm must give a size parameter from 1e-12 to 50,000";
  }
  if (!is_index(sphere.index)) {
    return "index must be a number from 0.01 to 100; it defaults to water's for a wavelengthNm from 182 to "
           "1,129";
  }
  if (std::abs(sphere.index - 1) < 1e-9) return "index must differ from 1, or the sphere scatters nothing";
  return {};
}

}  // namespace

bool is_drop_radius(double radius_um) { return within(radius_um, min_drop_radius_um, max_drop_radius_um); }
bool is_spread(double spread) { return within(spread, 0, 0.5); }

std::expected<Polarization, std::string> polarization_named(std::string_view word) {
  if (word == "perpendicular") return Polarization::perpendicular;
  if (word == "parallel") return Polarization::parallel;
  return std::unexpected("polarization must be 'perpendicular' or 'parallel', or be left out");
}

Refusal check_lengths(double spheres, double angles) {
  if (!within(spheres, 0, 1e5)) return "spheres must be an array of at most 100,000 spheres";
  if (!within(angles, 0, 1e6)) return "anglesDeg must be an array or typed array of at most 1,000,000 angles";
  if (spheres * angles > 5e7) return "spheres times anglesDeg must come to at most 50,000,000 values";
  return {};
}

Refusal check_angles(std::span<const double> angles_deg) {
  for (size_t i = 0; i < angles_deg.size(); ++i) {
    if (!within(angles_deg[i], 0, 180))
      return "anglesDeg[" + std::to_string(i) + "] must be a number from 0 to 180";
  }
  return {};
}

Refusal check_spheres(std::span<const Sphere> spheres) {
  for (size_t i = 0; i < spheres.size(); ++i) {
    if (const Refusal refusal = check_sphere(spheres[i]))
      return "spheres[" + std::to_string(i) + "]." + *refusal;
  }
  return {};
}

Refusal check_particle(double size_parameter, double index, double absorption) {
  if (!is_size_parameter(size_parameter)) return "sizeParameter must be a number from 1e-12 to 50,000";
  if (!is_index(index)) return "index must be a number from 0.01 to 100";
  if (!within(absorption, 0, 100)) return "absorption must be a number from 0 to 100";
  return {};
}

Refusal check_drops(const Drops& drops) {
  if (!is_drop_radius(drops.radius_um)) return "radiusUm must be a number from 3 to 1,000";
  if (!is_spread(drops.spread)) return "spread must be a number from 0 to 0.5";
  return {};
}

}  // namespace fogbow

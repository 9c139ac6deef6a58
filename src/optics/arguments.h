// What the optics accept. The rest of the library assumes that its arguments have passed these checks.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "optics/mie.h"
#include "optics/polarization.h"
#include "optics/sampling.h"

namespace fogbow {

// Why an argument is refused, naming it as a JavaScript caller would; nothing if it is fine.
using Refusal = std::optional<std::string>;

constexpr double min_drop_radius_um = 3;
constexpr double max_drop_radius_um = 1000;

bool is_drop_radius(double radius_um);
bool is_spread(double spread);

// "perpendicular" or "parallel"; any other word is refused.
std::expected<Polarization, std::string> polarization_named(std::string_view word);

// The lengths of the lists, before they are copied. What is not a list has a length that is not a number.
Refusal check_lengths(double spheres, double angles);

Refusal check_angles(std::span<const double> angles_deg);
Refusal check_spheres(std::span<const Sphere> spheres);
Refusal check_particle(double size_parameter, double index, double absorption);
Refusal check_drops(const Drops& drops);

}  // namespace fogbow

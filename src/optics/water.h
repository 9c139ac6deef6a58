// The refractive index of distilled water at 20 °C: Daimon and Masumura, Appl. Opt. 46, 3811 (2007).
#pragma once

#include <cmath>

#include "optics/quad.h"

namespace fogbow {

// Not a number outside the wavelengths that were measured.
inline double water_index(double wavelength_nm) {
  if (wavelength_nm < 182 || wavelength_nm > 1129) return NAN;
  const Quad<double> strengths = {5.684027565e-1, 1.726177391e-1, 2.086189578e-2, 1.130748688e-1};
  const Quad<double> poles_um2 = {5.101829712e-3, 1.821153936e-2, 2.620722293e-2, 1.069792721e1};
  const double wavelength_um2 = wavelength_nm * wavelength_nm * 1e-6;
  const Quad<double> terms = strengths * wavelength_um2 / (wavelength_um2 - poles_um2);
  return std::sqrt(1 + terms.x + terms.y + terms.z + terms.w);
}

}  // namespace fogbow

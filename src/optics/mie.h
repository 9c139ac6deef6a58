// The Lorenz-Mie coefficients of a sphere in a medium of index 1, and the efficiencies that follow from them.
// The conventions are Bohren and Huffman's: an absorbing index is n + ik.
#pragma once

#include <complex>
#include <numbers>
#include <span>
#include <vector>

#include "optics/quad.h"

namespace fogbow {

struct Sphere {
  double radius_um;
  double wavelength_nm;
  double index;

  double size_parameter() const { return 2000 * std::numbers::pi * radius_um / wavelength_nm; }
};

// Element n is (Re aₙ, Im aₙ, Re bₙ, Im bₙ). Element 0 is zero.
using Coefficients = std::span<const Quad<double>>;

// The order of the last term that matters: Wiscombe, Appl. Opt. 19, 1505 (1980).
int last_order(double size_parameter);

// Keeps its buffers from one sphere to the next. A result is valid until the next call.
class MieSolver {
 public:
  Coefficients solve(double size_parameter, double index);
  Coefficients solve(double size_parameter, std::complex<double> index);

 private:
  template <class Index>
  Coefficients solve(double x, Index m, std::vector<Index>& ratios);

  std::vector<double> psi_;
  std::vector<double> ratios_;
  std::vector<Quad<double>> coefficients_;
};

// Σ (2n+1) (|aₙ|² + |bₙ|²), which is x² Qsca / 2.
double scattered_power(Coefficients coefficients);

struct Efficiencies {
  double qext;
  double qsca;
  double g;  // the mean cosine of the scattering angle
};

Efficiencies efficiencies(double size_parameter, std::complex<double> index);

}  // namespace fogbow

// With the Riccati-Bessel functions ψ and χ, both coefficients have the form p / (p − iq), where
// p = ψₙ₊₁(x) − t ψₙ(x), q = χₙ₊₁(x) − t χₙ(x), and only t knows about the inside of the sphere. Written
// with order n + 1 rather than the usual n − 1, nothing cancels as x goes to 0.
#include "optics/mie.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogbow {
namespace {

using Complex = std::complex<double>;
using Pair = double __attribute__((ext_vector_type(2)));

// ψ is stable only downwards. Started this far up from any values, the recurrence has forgotten them by
// `last`.
int starting_order(double argument, int last) {
  return static_cast<int>(std::max<double>(last, argument) + 8 * std::cbrt(argument)) + 8;
}

// ratios[n] = ψₙ₊₁(z) / ψₙ(z). Recurring on ψ itself keeps the division out of the chain of dependent steps.
template <class Number>
void fill_ratios(Number z, int last, std::vector<Number>& ratios) {
  ratios.resize(last + 1);
  const Number inverse = 1.0 / z;
  Number above = 0;
  Number psi = 1;
  int n = starting_order(std::abs(z), last);
  double odd = 2.0 * n + 1;
  for (Number* out = ratios.data(); n > 0; --n, odd -= 2) {
    if (n <= last) out[n] = above / psi;
    above = std::exchange(psi, odd * inverse * psi - above);
    if (std::norm(psi) > 1e200) [[unlikely]] {
      above *= 1e-100;
      psi *= 1e-100;
    }
  }
}

// Fills `psi` with a multiple of ψₙ(x), and returns the factor that corrects it.
double fill_psi(double x, int last, std::vector<double>& psi) {
  const int start = starting_order(x, last);
  psi.resize(start + 1);
  const double inverse = 1 / x;
  double above = 0;
  double value = 1;
  double odd = 2.0 * start + 1;
  for (int n = start; n >= 0; --n, odd -= 2) {
    psi[n] = value;
    above = std::exchange(value, odd * inverse * value - above);
  }
  return 1 / (value * std::cos(x) + above * std::sin(x));  // ψ₋₁ = cos x and ψ₀ = sin x
}

// Real, with aₙ and bₙ side by side.
Quad<double> coefficient_pair(double electric, double magnetic, auto p_of, auto q_of) {
  const Pair p = p_of(Pair{electric, magnetic});
  const Pair q = q_of(Pair{electric, magnetic});
  const Pair scale = p / (p * p + q * q);
  return __builtin_shufflevector(scale * p, scale * q, 0, 2, 1, 3);
}

Quad<double> coefficient_pair(Complex electric, Complex magnetic, auto p_of, auto q_of) {
  const auto coefficient = [&](Complex t) { return p_of(t) / (p_of(t) - Complex(0, 1) * q_of(t)); };
  const Complex a = coefficient(electric);
  const Complex b = coefficient(magnetic);
  return Quad<double>{a.real(), a.imag(), b.real(), b.imag()};
}

}  // namespace

int last_order(double size_parameter) {
  return static_cast<int>(size_parameter + 4.05 * std::cbrt(size_parameter) + 2);
}

template <class Index>
Coefficients MieSolver::solve(double x, Index m, std::vector<Index>& ratios) {
  const int last = last_order(x);
  fill_ratios(m * x, last, ratios);
  const double psi_scale = fill_psi(x, last, psi_);
  coefficients_.resize(last + 1);

  const double inverse_x = 1 / x;
  const Index inverse_m = 1.0 / m;
  const Index contrast = (1.0 - inverse_m * inverse_m) * inverse_x;
  const std::span<const Index> inside = ratios;
  const std::span<const double> psi = psi_;
  const std::span<Quad<double>> out = coefficients_;
  double chi = std::cos(x);
  double next_chi = chi / x + std::sin(x);
  double n = 1;
  for (int i = 1; i <= last; ++i, ++n) {
    chi = std::exchange(next_chi, (2 * n + 1) * inverse_x * next_chi - chi);
    const auto p_of = [&](auto t) { return psi_scale * (psi[i + 1] - t * psi[i]); };
    const auto q_of = [&](auto t) { return next_chi - t * chi; };
    out[i] = coefficient_pair(inside[i] * inverse_m + (n + 1) * contrast, inside[i] * m, p_of, q_of);
  }
  return coefficients_;
}

Coefficients MieSolver::solve(double size_parameter, double index) {
  return solve(size_parameter, index, ratios_);
}

Coefficients MieSolver::solve(double size_parameter, Complex index) {
  if (index.imag() == 0) return solve(size_parameter, index.real());
  std::vector<Complex> ratios;
  return solve(size_parameter, index, ratios);
}

double scattered_power(Coefficients coefficients) {
  Quad<double> power = 0;
  double weight = 1;
  for (const Quad<double>& term : coefficients) {
    power += weight * term * term;
    weight += 2;
  }
  return power.x + power.y + power.z + power.w;
}

Efficiencies efficiencies(double size_parameter, Complex index) {
  if (index == 1.0) return {};  // there is no sphere, and g would be a ratio of rounding errors
  MieSolver solver;
  const Coefficients terms = solver.solve(size_parameter, index);
  double extinction = 0;
  double asymmetry = 0;
  for (size_t order = 1; order < terms.size(); ++order) {
    const double n = order;
    const Quad<double> term = terms[order];
    const Quad<double> with_previous = term * terms[order - 1];
    extinction += (2 * n + 1) * (term.x + term.z);
    asymmetry += (n * n - 1) / n * (with_previous.x + with_previous.y + with_previous.z + with_previous.w) +
                 (2 * n + 1) / (n * (n + 1)) * (term.x * term.z + term.y * term.w);
  }
  const double power = scattered_power(terms);
  const double scale = 2 / (size_parameter * size_parameter);
  return {scale * extinction, scale * power, power > 0 ? 2 * asymmetry / power : 0};
}

}  // namespace fogbow

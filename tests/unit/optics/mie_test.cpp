#include "optics/mie.h"

#include <doctest/doctest.h>

#include "optics/amplitudes.h"
#include "optics/water.h"
#include "reference.h"

using namespace fogbow;

namespace {

// Test cases 5 to 19 of MIEV0: W. J. Wiscombe, Mie scattering calculations, NCAR/TN-140+STR. His index is n −
// ik, so his amplitudes, here those at 150°, are the conjugates of ours.
struct Published {
  double x;
  Complex index;
  double qext, qsca, g_qsca;
  Complex s1, s2;
};

constexpr Published wiscombe[] = {
    {0.099,
     {0.75, 0},
     7.417859e-6,
     7.417859e-6,
     1.074279e-8,
     {1.817558e-8, -1.648510e-4},
     {-1.574051e-8, 1.427725e-4}},
    {0.101,
     {0.75, 0},
     8.033542e-6,
     8.033542e-6,
     1.211000e-8,
     {2.048749e-8, -1.750103e-4},
     {-1.774269e-8, 1.515715e-4}},
    {10, {0.75, 0}, 2.232265, 2.232265, 2.001164, {-4.140427e-1, 1.876851e-1}, {5.247557e-1, -1.923391e-1}},
    {1000, {0.75, 0}, 1.997908, 1.997908, 1.688121, {-7.556092e1, -8.134810e1}, {4.218303e1, 9.100831e1}},
    {1,
     {1.33, 1e-5},
     9.395198e-2,
     9.392330e-2,
     1.733048e-2,
     {2.250635e-2, 1.486170e-1},
     {-1.942300e-2, -1.271557e-1}},
    {100, {1.33, 1e-5}, 2.101321, 2.096594, 1.821854, {-1.222996, 3.283917e1}, {-9.653812, 1.474455e1}},
    {10000, {1.33, 1e-5}, 2.004089, 1.723857, 1.564987, {-2.748855e3, 2.298181e3}, {-8.036201e1, -4.939186}},
    {0.055,
     {1.5, 1},
     1.014910e-1,
     1.131687e-5,
     5.558541e-9,
     {7.662326e-5, 8.338529e-5},
     {-6.634986e-5, -7.221887e-5}},
    {0.056,
     {1.5, 1},
     1.033467e-1,
     1.216311e-5,
     6.193255e-9,
     {8.088228e-5, 8.801396e-5},
     {-7.003755e-5, -7.622790e-5}},
    {1,
     {1.5, 1},
     2.336321,
     6.634538e-1,
     1.274736e-1,
     {3.621572e-1, 1.493910e-1},
     {-3.056823e-1, -1.438460e-1}},
    {100, {1.5, 1}, 2.097502, 1.283697, 1.091466, {-1.605395e1, 1.418642e1}, {1.448052e1, -1.393594e1}},
    {10000, {1.5, 1}, 2.004368, 1.236574, 1.046525, {-3.368019e2, 2.115750e3}, {2.293862e2, -1.996754e3}},
    {1, {10, 10}, 2.532993, 2.049405, -2.267961e-1, {4.570214e-1, 7.809867e-1}, {-3.793898e-1, -7.473279e-1}},
    {100, {10, 10}, 2.071124, 1.836785, 1.021648, {-4.510770e1, 5.199554}, {4.474564e1, -5.452513}},
    {10000, {10, 10}, 2.005914, 1.795393, 9.842238e-1, {-3.149584e3, 3.270358e3}, {3.105243e3, -3.269355e3}},
};

}  // namespace

TEST_CASE("efficiencies agree with Wiscombe's") {
  for (const Published& published : wiscombe) {
    CAPTURE(published.x);
    const auto [qext, qsca, g] = efficiencies(published.x, published.index);
    CHECK(relative_error(qext, published.qext) < 1e-6);
    CHECK(relative_error(qsca, published.qsca) < 1e-6);
    CHECK(std::abs(g - published.g_qsca / published.qsca) < 1e-6);
  }
}

TEST_CASE("the amplitudes' cosine series agree with Wiscombe's amplitudes") {
  MieSolver solver;
  AmplitudeSeries<double> amplitudes;
  for (const Published& published : wiscombe) {
    CAPTURE(published.x);
    Quad<double> sum = 0;
    int k = 0;
    for (const Quad<double>& term : amplitudes.expand(solver.solve(published.x, published.index))) {
      sum += term * std::cos(radians(150) * k++);
    }
    CHECK(relative_error(Complex(sum.x, -sum.y), published.s1) < 1e-5);
    CHECK(relative_error(Complex(sum.z, -sum.w), published.s2) < 1e-5);
  }
}

TEST_CASE("small spheres follow Rayleigh's law, down to the smallest that is accepted") {
  for (const Complex m : {Complex(1.33), Complex(0.01), Complex(100), Complex(1.5, 1), Complex(100, 100)}) {
    for (const double x : {1e-6, 1e-9, 1e-12}) {
      const Complex polarisability = (m * m - 1.0) / (m * m + 2.0);
      const double qsca = 8.0 / 3 * std::pow(x, 4) * std::norm(polarisability);
      const Efficiencies found = efficiencies(x, m);
      CHECK(relative_error(found.qsca, qsca) < 1e-4);
      CHECK(relative_error(found.qext, qsca + 4 * x * polarisability.imag()) < 1e-4);
      CHECK(std::abs(found.g) < 1e-6);
    }
  }
}

TEST_CASE("the largest spheres remove twice the light that they intercept, at every extreme of the index") {
  for (const Complex m : {Complex(1.33), Complex(0.01), Complex(0.01, 100), Complex(1, 1e-3), Complex(100)}) {
    const auto [qext, qsca, g] = efficiencies(50000, m);
    CHECK(std::abs(qext - 2) < 0.01);
    CHECK(qsca > 0.99);
    CHECK(qsca <= qext * (1 + 1e-12));
    CHECK((g > 0.45 && g < 1));
  }
}

TEST_CASE("a sphere of index 1 does nothing") {
  const auto [qext, qsca, g] = efficiencies(10, 1);
  CHECK((qext == 0 && qsca == 0 && g == 0));
}

TEST_CASE("water's index follows Daimon and Masumura") {
  CHECK(std::abs(water_index(400) - 1.343557) < 1e-6);
  CHECK(std::abs(water_index(550) - 1.334683) < 1e-6);
  CHECK(std::abs(water_index(700) - 1.330518) < 1e-6);
  CHECK(std::isnan(water_index(3000)));
}

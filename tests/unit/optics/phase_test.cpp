#include "optics/phase.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "reference.h"

using namespace fogbow;

namespace {

constexpr double pi = std::numbers::pi;

Sphere sphere_of(double size_parameter, double index) { return {size_parameter, 2000 * pi, index}; }

// The middles of `count` equal steps.
std::vector<double> angles_between(double from, double to, int count) {
  std::vector<double> angles(count);
  for (int i = 0; i < count; ++i) angles[i] = from + (to - from) * (i + 0.5) / count;
  return angles;
}

}  // namespace

TEST_CASE("both paths match the scalar reference for spheres of any size, in any order") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit;
  for (const size_t count : {7, 60}) {
    std::vector<double> angles = {180, 0, 90, 179.999, 0.001};
    while (angles.size() < count) angles.push_back(180 * unit(random));
    PhaseFunction function(angles);
    for (int trial = 0; trial < 60; ++trial) {
      const double x = trial == 30 ? 50000 : 0.1 * std::pow(5e4, unit(random));
      const Sphere sphere = sphere_of(x, 0.6 + 1.5 * unit(random));
      const ReferenceSphere reference(sphere.size_parameter(), sphere.index);
      const std::span<const double> phase = function.evaluate(sphere);
      double worst = 0;
      for (size_t i = 0; i < count; ++i)
        worst = std::max(worst, relative_error(phase[i], reference.phase(angles[i])));
      CAPTURE(x);
      CHECK(worst < 1e-5);
    }
  }
}

TEST_CASE("the deepest minima of a 1 mm drop are right too") {
  const std::vector<double> angles = angles_between(0, 180, 200000);
  PhaseFunction function(angles);
  const Sphere drop = {1000, 450, 1.3396};
  const ReferenceSphere reference(drop.size_parameter(), drop.index);
  const std::span<const double> phase = function.evaluate(drop);
  for (size_t first = 0; first < angles.size(); first += 5000) {
    const size_t deepest =
        std::ranges::min_element(phase.subspan(first, 5000)) - phase.subspan(first).begin() + first;
    CHECK(relative_error(phase[deepest], reference.phase(angles[deepest])) < 1e-4);
  }
}

TEST_CASE("so is the faint back of a sphere that is nearly invisible") {
  const std::vector<double> angles = angles_between(0, 180, 200);
  PhaseFunction function(angles);
  for (const double x : {100, 3000}) {
    const Sphere sphere = sphere_of(x, 1.0002);
    const ReferenceSphere reference(sphere.size_parameter(), sphere.index);
    const std::span<const double> phase = function.evaluate(sphere);
    for (size_t i = 0; i < angles.size(); ++i)
      CHECK(relative_error(phase[i], reference.phase(angles[i])) < 1e-4);
  }
}

TEST_CASE("the phase function integrates to 1, and its mean cosine is g") {
  const std::vector<double> angles = angles_between(0, 180, 16000);
  PhaseFunction function(angles);
  for (const double x : {0.01, 1.0, 17.0, 120.0}) {
    const std::span<const double> phase = function.evaluate(sphere_of(x, 1.33));
    double total = 0, cosine = 0;
    for (size_t i = 0; i < angles.size(); ++i) {
      const double share = phase[i] * 2 * pi * std::sin(radians(angles[i])) * pi / angles.size();
      total += share;
      cosine += share * std::cos(radians(angles[i]));
    }
    CHECK(std::abs(total - 1) < 1e-4);
    CHECK(std::abs(cosine - efficiencies(x, 1.33).g) < 1e-4);
  }
}

TEST_CASE("a small drop has Rayleigh's phase function") {
  const std::vector<double> angles = angles_between(0, 180, 50);
  PhaseFunction function(angles);
  for (const double x : {1e-3, 1e-12}) {
    const std::span<const double> phase = function.evaluate(sphere_of(x, 1.33));
    for (size_t i = 0; i < angles.size(); ++i) {
      CHECK(relative_error(phase[i], 3 / (16 * pi) * (1 + std::pow(std::cos(radians(angles[i])), 2))) < 1e-5);
    }
  }
}

TEST_CASE("its perpendicular part is even, and its parallel part vanishes at a right angle") {
  for (const int count : {5, 51}) {
    const std::vector<double> angles = angles_between(0, 180, count);
    PhaseFunction function(angles);
    for (const double phase : function.evaluate(sphere_of(1e-3, 1.33), Polarization::perpendicular))
      CHECK(relative_error(phase, 3 / (16 * pi)) < 1e-5);
    const std::span<const double> phase = function.evaluate(sphere_of(1e-3, 1.33), Polarization::parallel);
    for (size_t i = 0; i < angles.size(); ++i)
      CHECK(std::abs(phase[i] - 3 / (16 * pi) * std::pow(std::cos(radians(angles[i])), 2)) < 1e-6);
  }
}

TEST_CASE("a large drop's bows peak just on the bright side of Descartes' angles") {
  for (const double index : {1.330518, 1.343557}) {
    for (const int reflections : {1, 2}) {
      const int chords = reflections + 1;
      const double incidence = std::acos(std::sqrt((index * index - 1) / (chords * chords - 1)));
      const double turn =
          2 * incidence - 2 * chords * std::asin(std::sin(incidence) / index) + reflections * pi;
      const double descartes = std::acos(std::cos(turn)) * 180 / pi;
      const std::vector<double> angles = angles_between(descartes - 2, descartes + 2, 4000);
      PhaseFunction function(angles);
      const std::span<const double> phase = function.evaluate(sphere_of(50000, index));
      const double peak = angles[std::ranges::max_element(phase) - phase.begin()];
      const double inside = reflections == 1 ? peak - descartes : descartes - peak;
      CHECK((inside > 0 && inside < 0.15));
    }
  }
}

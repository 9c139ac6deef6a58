#include "optics/table.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "reference.h"

using namespace fogbow;

namespace {

Table start(std::string_view kind, std::vector<double> args) {
  return Table(table_layout(kind, args).value());
}

// The mean Y of a bow table between two angles.
double brightness(const Table& table, double from_deg, double to_deg) {
  const size_t first = from_deg * 2047 / 180, last = to_deg * 2047 / 180;
  double sum = 0;
  for (size_t i = first; i < last; ++i) sum += table.texels()[i].y;
  return sum / (last - first);
}

}  // namespace

TEST_CASE("the sun's disc is shared out whole, about its centre, at every angle") {
  constexpr size_t edges = 8192;
  for (const double angle : {0.0, 0.001, 0.1, 0.2665, 0.3, 42.0, 90.0, 179.7335, 179.9, 180.0}) {
    const Footprint footprint = sun_footprint(angle, edges);
    REQUIRE(footprint.first_ring + footprint.shares.size() <= edges + 1);
    const double from_pole = std::min(angle, 180 - angle);
    double total = 0, mean_square = 0;
    for (size_t i = 0; i < footprint.shares.size(); ++i) {
      const double scattering_deg = (footprint.first_ring + i) * 180.0 / edges;
      total += footprint.shares[i];
      mean_square += footprint.shares[i] * std::pow(angle < 90 ? 180 - scattering_deg : scattering_deg, 2);
    }
    CHECK(std::abs(total - 1) < 1e-6);
    // The parallel axis theorem.
    CHECK(relative_error(mean_square, from_pole * from_pole + sun_radius_deg * sun_radius_deg / 2) < 5e-3);
  }
}

TEST_CASE("the rings hold all the scattered light, however narrow the forward peak") {
  constexpr size_t edges = 1024;
  BowIntegrator integrator(edges);
  for (const double radius_um : {3.0, 40.0, 1000.0}) {
    Tally tally;
    integrator.gather({radius_um, 0.3}, 4, std::array{Polarization::both}, tally);
    const std::span<const Quad<double>> rings = integrator.integrate(Polarization::both);
    double total = 0, inner_cosine = 1;
    for (size_t ring = 0; ring <= edges; ++ring) {
      CHECK(rings[ring].y > 0);
      const double outer_cosine = std::cos(ring_edge(ring, edges));
      total +=
          rings[ring].y * 2 * std::numbers::pi * (std::exchange(inner_cosine, outer_cosine) - outer_cosine);
    }
    CHECK(std::abs(total * tally.gain().y - 1) < 1e-4);
  }
}

TEST_CASE("a coarse table is as bright as a finer one, and as its neighbour") {
  TableWorkspace workspace;
  for (const double radius_um : {3.0, 25.0, 140.0, 990.0}) {
    CAPTURE(radius_um);
    Table table = start("bow", {radius_um, 0.1});
    Table neighbour = start("bow", {radius_um * 1.01, 0.1});
    table.refine(workspace);
    neighbour.refine(workspace);
    const double coarse = brightness(table, 5, 60);
    CHECK(relative_error(brightness(neighbour, 5, 60), coarse) < 0.015);
    for (int slice = 0; slice < 3; ++slice) table.refine(workspace);
    CHECK(relative_error(brightness(table, 5, 60), coarse) < 0.015);
    CHECK(std::ranges::all_of(table.texels(), [](Quad<float> texel) {
      return __builtin_reduce_min(texel) > 0 && __builtin_reduce_max(texel) <= 60000 && texel.w == 1;
    }));
  }
}

TEST_CASE("a table ends at exactly 1, and the same whatever shares its workspace") {
  TableWorkspace own, shared;
  Table alone = start("bow", {3, 0}), interrupted = start("bow", {3, 0}), other = start("chart", {0.2});
  while (alone.progress() < 1) {
    const double before = alone.progress();
    alone.refine(own);
    REQUIRE(alone.progress() > before);
    other.refine(shared);
    interrupted.refine(shared);
  }
  CHECK(alone.progress() == 1);
  CHECK(std::ranges::equal(std::as_bytes(alone.texels()), std::as_bytes(interrupted.texels())));
}

TEST_CASE("the two rows of a polarized table add up to the bow's one") {
  TableWorkspace workspace;
  Table whole = start("bow", {60, 0.1}), parts = start("polarized", {60, 0.1});
  REQUIRE((parts.width() == whole.width() && parts.height() == 2));
  whole.refine(workspace);
  parts.refine(workspace);
  CHECK(parts.progress() == whole.progress());
  double worst = 0;
  for (size_t i = 0; i < whole.width(); ++i) {
    const Quad<float> sum = parts.texels()[i] + parts.texels()[whole.width() + i];
    worst = std::max<double>(worst, relative_error(sum.z, whole.texels()[i].z));
  }
  CHECK(worst < 0.01);
  CHECK(brightness(parts, 40, 42) > 0.9 * brightness(whole, 40, 42));  // near Brewster's angle
}

TEST_CASE("a chart fills in whole rows, from the smallest drops") {
  TableWorkspace workspace;
  Table chart = start("chart", {0.1});
  REQUIRE((chart.width() == 601 && chart.height() == 128));
  chart.refine(workspace);
  const auto has_data = [](Quad<float> texel) { return texel.w == 1; };
  const size_t filled = std::ranges::count_if(chart.texels(), has_data);
  CHECK(std::ranges::is_partitioned(chart.texels(), has_data));
  CHECK((filled > 0 && filled < chart.texels().size() && filled % 601 == 0));
}

TEST_CASE("a table that cannot be made says why") {
  const auto refusal = [](std::string_view kind, std::vector<double> args) {
    return table_layout(kind, args).error().phrase;
  };
  CHECK(refusal("bow", {2.9, 0.1}) == "table-radius");
  CHECK(refusal("bow", {10, NAN}) == "table-spread");
  CHECK(refusal("chart", {0.6}) == "table-spread");
  CHECK(refusal("bow", {10}) == "table-kind");
  CHECK(refusal("halo", {}) == "table-kind");
}

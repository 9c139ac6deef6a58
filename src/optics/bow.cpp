// A sphere of N terms has an intensity of degree 2N, so 2N + 1 values fix it at every angle. Spheres are
// summed on grids of that size, and each grid is integrated over the rings in closed form. One method thus
// serves from the glory to the forward peak, though the peak is far narrower than a ring, and there is no
// seam.
#include "optics/bow.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "optics/sun.h"

namespace fogbow {

Quad<double> Tally::gain() const {
  Quad<double> gain = white() / color * (color.y / scattered);
  gain.w = 0;
  return gain;
}

BowIntegrator::BowIntegrator(size_t edges) : edges_(edges), ring_areas_(edges + 1) {
  double inner_cosine = 1;
  for (size_t ring = 0; ring <= edges; ++ring) {
    const double outer_cosine = std::cos(ring_edge(ring, edges));
    ring_areas_[ring] = std::exchange(inner_cosine, outer_cosine) - outer_cosine;
  }
}

void BowIntegrator::add_sphere(const Sample& sample, std::span<const Polarization> parts, Tally& tally) {
  const double x = sample.sphere.size_parameter();
  const Coefficients coefficients = solver_.solve(x, sample.sphere.index);
  tally.color += sample.color;
  tally.scattered += sample.color.y * 2 * scattered_power(coefficients) / (x * x);

  const size_t size = std::bit_ceil(2 * coefficients.size());
  values_.resize(std::max(values_.size(), size));
  transform_.evaluate(amplitudes_.expand(coefficients), std::span(values_).first(size));

  const auto weight = narrow<float>(sample.color / (2 * std::numbers::pi * x * x));
  for (const Polarization part : parts) {
    std::vector<Quad<float>>& intensity = intensities_[std::to_underlying(part)][std::countr_zero(size)];
    intensity.resize(size);
    const auto add = [weight, counted = amplitudes_in<float>(part)](Quad<float> sum, Quad<float> value) {
      Quad<float> squares = counted * value * value;
      squares += squares.zwxy;
      return sum + weight * (squares + squares.yxwz);
    };
    std::ranges::transform(intensity, values_, intensity.begin(), add);
  }
}

// Intensity × sin θ is a sine series, and on the grid sin kθ = ± cos (size − k)θ. The factor sin θ also tames
// the forward peak enough for floats.
void BowIntegrator::add_integral(std::span<Quad<float>> intensity) {
  const size_t size = intensity.size();
  for (size_t j = 0; j < size / 2; ++j) {
    const float sine = (j % 2 == 0 ? 1 : -1) * std::sin(static_cast<float>(ring_edge(j, size)));
    intensity[j] *= sine;
    intensity[size - 1 - j] *= -sine;
  }
  transform_.fit(intensity);
  for (size_t k = 1; k <= size; ++k) {
    const Quad<double> term = __builtin_convertvector(intensity[size - k], Quad<double>) * (-1.0 / k);
    // At the rings' edges a faster cosine equals a slower one, or its negative, or zero.
    const size_t phase = k & (4 * edges_ - 1);
    const size_t folded = std::min(phase, 4 * edges_ - phase);
    if (folded < edges_) integral_[folded] += term;
    if (folded > edges_) integral_[2 * edges_ - folded] -= term;
    rings_.front() += term;
    rings_.back() += k % 2 == 0 ? term : -term;
  }
}

void BowIntegrator::gather(const Drops& drops, uint32_t count, std::span<const Polarization> parts,
                           Tally& tally) {
  for (uint32_t i = 0; i < count; ++i) add_sphere(sample_drops(drops, tally.samples++), parts, tally);
}

std::span<const Quad<double>> BowIntegrator::integrate(Polarization part) {
  // First the integral up to each edge, between its values at the two poles; then the differences.
  integral_.assign(edges_, Quad<double>{});
  rings_.assign(edges_ + 2, Quad<double>{});
  for (std::vector<Quad<float>>& intensity : intensities_[std::to_underlying(part)]) {
    if (!intensity.empty()) add_integral(intensity);
    intensity.clear();
  }
  exact_transform_.evaluate(integral_, std::span(rings_).subspan(1, edges_));
  for (size_t ring = 0; ring <= edges_; ++ring)
    rings_[ring] = (rings_[ring + 1] - rings_[ring]) / ring_areas_[ring];
  return std::span(rings_).first(edges_ + 1);
}

// Larger drops need fewer samples, because the sun's disc already averages their finer fringes.
uint32_t samples_to_converge(const Drops& drops) {
  const double samples = 8e5 / typical_radius_um(drops);
  return std::bit_ceil(static_cast<uint32_t>(std::clamp(samples, 512.0, 32768.0)));
}

std::vector<double> bow_colors(const Drops& drops, Polarization part,
                               std::span<const double> from_antisolar_deg) {
  if (from_antisolar_deg.empty()) return {};
  constexpr size_t edges = 65536;  // fine enough for the sun's limb, as a 1 mm drop diffracts it
  BowIntegrator integrator(edges);
  Tally tally;
  integrator.gather(drops, samples_to_converge(drops), {&part, 1}, tally);
  const std::span<const Quad<double>> rings = integrator.integrate(part);
  const Quad<double> gain = tally.gain();
  std::vector<double> colors;
  colors.reserve(3 * from_antisolar_deg.size());
  for (const double angle : from_antisolar_deg) {
    const Quad<double> color = gain * mean_over(sun_footprint(angle, edges), rings);
    colors.insert(colors.end(), {color.x, color.y, color.z});
  }
  return colors;
}

}  // namespace fogbow

// The colours that a cloud of drops scatters out of sunlight: a quasi-Monte Carlo sum of whole Mie solutions.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "optics/amplitudes.h"
#include "optics/cosine.h"
#include "optics/mie.h"
#include "optics/polarization.h"
#include "optics/sampling.h"

namespace fogbow {

// What has been summed so far, other than the light itself.
struct Tally {
  uint32_t samples = 0;
  Quad<double> color = 0;
  double scattered = 0;  // Qsca, weighted as Y is

  // Turns summed light into X, Y and Z in 1/sr. Each channel is divided by the weight that its samples really
  // had, so a handful of them already has the right brightness and white balance.
  Quad<double> gain() const;
};

class BowIntegrator {
 public:
  // Light is reported in the rings of sun.h. `edges` is a power of two.
  explicit BowIntegrator(size_t edges);

  // Takes the next `count` samples into the tally, and gathers each of those parts of their light.
  void gather(const Drops& drops, uint32_t count, std::span<const Polarization> parts, Tally& tally);

  // Hands over what was gathered for one of the parts: its mean over each ring. Valid until the next call.
  std::span<const Quad<double>> integrate(Polarization part);

 private:
  using Intensities = std::array<std::vector<Quad<float>>, 32>;  // on each grid in use, by log₂ of its size

  void add_sphere(const Sample& sample, std::span<const Polarization> parts, Tally& tally);
  void add_integral(std::span<Quad<float>> intensity);

  size_t edges_;
  std::vector<double> ring_areas_;  // ∫ sin θ dθ
  MieSolver solver_;
  AmplitudeSeries<float> amplitudes_;  // the sun's disc fills in the minima that would need doubles
  CosineTransform<float> transform_;
  CosineTransform<double> exact_transform_;
  std::vector<Quad<float>> values_;
  std::array<Intensities, 3> intensities_;  // by part
  std::vector<Quad<double>> integral_;      // the cosine series of ∫ intensity sin θ dθ
  std::vector<Quad<double>> rings_;
};

// A power of two that leaves under 1% of noise in the bows.
uint32_t samples_to_converge(const Drops& drops);

// X, Y and Z for each angle, in 1/sr.
std::vector<double> bow_colors(const Drops& drops, Polarization part,
                               std::span<const double> from_antisolar_deg);

}  // namespace fogbow

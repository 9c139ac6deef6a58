// Fits sampled values to axes. The results run from 0 to 1, so that any drawing surface can show them.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "figure/figure.h"

namespace fogbow {

struct Tick {
  double value;
  double position;
};

struct Plot {
  std::vector<std::vector<float>> curves;  // evenly spaced in x; NaN where there is no finite value
  std::vector<Tick> x_ticks;
  std::vector<Tick> y_ticks;
  double marker = -1;  // its position in x
};

// Round values from `low` to `high`: multiples of 1, 2 or 5 times a power of ten, at most `most` intervals.
std::vector<Tick> round_ticks(double low, double high, int most);

// The fourth component of each sample counts the curves in the other three.
Plot fit_plot(const Figure& figure, const Aid& aid, std::span<const glm::vec4> samples);

}  // namespace fogbow

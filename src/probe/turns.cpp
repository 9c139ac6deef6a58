#include "probe/turns.h"

#include <algorithm>
#include <cmath>

namespace fogbow {

Plot plot_turns(const Trace& trace, std::span<const int> values, bool logarithmic) {
  constexpr size_t kMostCurves = 4;
  constexpr int kMostTurnIntervals = 6, kMostValueIntervals = 4;
  if (values.empty()) return {};
  const auto height_of = [&](int value, size_t component) -> double {
    const std::span<const double> components = trace.components(value);
    if (component >= components.size()) return NAN;
    const double height = logarithmic ? std::log10(components[component]) : components[component];
    return std::isfinite(height) ? height : NAN;
  };

  Plot plot;
  plot.curves.resize(std::min(trace.components(values[0]).size(), kMostCurves));
  double low = INFINITY, high = -INFINITY;
  for (const int value : values) {
    for (size_t i = 0; i < plot.curves.size(); ++i) {
      low = std::fmin(low, height_of(value, i));
      high = std::fmax(high, height_of(value, i));
    }
  }
  if (low > high) low = high = 0;
  if (logarithmic) {
    low = std::floor(low);
    high = std::max(std::ceil(high), low + 1);
  } else if (low == high) {
    const double margin = std::max(std::abs(low), 1.0);
    low -= margin;
    high += margin;
  }

  for (size_t i = 0; i < plot.curves.size(); ++i) {
    for (const int value : values)
      plot.curves[i].push_back(static_cast<float>((height_of(value, i) - low) / (high - low)));
  }
  const int turns = static_cast<int>(values.size());
  if (turns > 1) plot.x_ticks = round_ticks(1, turns, std::min(turns - 1, kMostTurnIntervals));
  const int decades = logarithmic ? static_cast<int>(high - low) : kMostValueIntervals;
  plot.y_ticks = round_ticks(low, high, std::min(decades, kMostValueIntervals));
  if (logarithmic) {
    for (Tick& tick : plot.y_ticks) tick.value = std::pow(10.0, tick.value);
  }
  return plot;
}

}  // namespace fogbow

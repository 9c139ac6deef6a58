#include "figure/plot.h"

#include <algorithm>
#include <cmath>

namespace fogbow {

std::vector<Tick> round_ticks(double low, double high, int most) {
  std::vector<Tick> ticks;
  const double finest = std::abs(high - low) / most;
  if (!std::isnormal(finest)) return ticks;
  const double power = std::pow(10.0, std::floor(std::log(finest) / std::log(10.0) + 1e-9));
  const double ratio = finest / power - 1e-9;
  const double spacing = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
  const double first = std::ceil(std::min(low, high) / spacing - 1e-9);
  for (int i = 0; i <= most; ++i) {
    const double value = (first + i) * spacing;
    if (value <= std::max(low, high) + spacing * 1e-9) ticks.push_back({value, (value - low) / (high - low)});
  }
  return ticks;
}

Plot fit_plot(const Figure& figure, const Aid& aid, std::span<const glm::vec4> samples) {
  const bool logarithmic = aid.logarithmic;
  const auto scaled = [logarithmic](double y) { return logarithmic ? std::log(y) / std::log(10.0) : y; };

  Plot plot;
  double low = INFINITY;
  double high = -INFINITY;
  for (int curve = 0; curve < 3 && curve < samples[0].w; ++curve) {
    std::vector<float>& values = plot.curves.emplace_back();
    for (const glm::vec4& sample : samples) {
      const double y = scaled(sample[curve]);
      values.push_back(std::isfinite(y) ? y : NAN);
      if (std::isfinite(y)) low = std::min(low, y), high = std::max(high, y);
    }
  }
  if (aid.extent[0] != Aid::kFitted) low = scaled(aid.extent[0]);
  if (aid.extent[1] != Aid::kFitted) high = scaled(aid.extent[1]);
  if (!std::isfinite(low)) low = 0;
  if (!std::isfinite(high) || high <= low) high = low + 1;
  for (std::vector<float>& values : plot.curves) {
    for (float& y : values) y = (y - low) / (high - low);
  }

  const double from = figure.evaluate(aid.operands[0]);
  const double to = figure.evaluate(aid.operands[1]);
  if (aid.operands.size() > 2) plot.marker = (figure.evaluate(aid.operands[2]) - from) / (to - from);
  plot.x_ticks = round_ticks(from, to, 6);
  const double decades = high - low;
  if (!logarithmic) {
    plot.y_ticks = round_ticks(low, high, 4);
  } else if (decades < 1) {
    plot.y_ticks = round_ticks(std::pow(10.0, low), std::pow(10.0, high), 4);
    for (Tick& tick : plot.y_ticks) tick.position = (scaled(tick.value) - low) / decades;
  } else {
    // Over more than a decade, the axis is marked at whole powers of ten.
    plot.y_ticks = round_ticks(low, high, decades < 4 ? static_cast<int>(decades * 2 - 1e-6) : 4);
    for (Tick& tick : plot.y_ticks) tick.value = std::pow(10.0, tick.value);
  }
  return plot;
}

}  // namespace fogbow

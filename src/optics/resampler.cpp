#include "optics/resampler.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace fogbow {
namespace {

using std::numbers::pi;
constexpr int width = Resampler::width;
constexpr int half_width = width / 2;

// With at least 1.25 grid points a term, a window of 12 points and this shape is good to about 1e-7.
constexpr double shape = 0.6 * width * pi;

// Beyond this many angles, stencils are worked out as they are needed, to bound the memory.
constexpr size_t max_kept_stencils = 16384;

// The window is I₀(shape √(1 − u²)) for u in −1..1. As an angle moves across a grid cell, by t in −½..½, each
// of its weights is a polynomial in t. These are the coefficients for the first half of the weights, which
// the second half mirrors: the power series of I₀, composed with 1 − u² and cut short.
constexpr int degree = 13;
constexpr auto weight_polynomials = [] {
  std::array<std::array<double, half_width>, degree + 1> table{};
  for (int point = 0; point < half_width; ++point) {
    const double slope = -1.0 / half_width;
    const double u = (point + 0.5) / half_width - 1;
    std::array<double, degree + 3> sum{};  // after two zeros
    for (int k = 40; k > 0; --k) {
      for (int i = degree + 2; i >= 2; --i) {
        const double product = (1 - u * u) * sum[i] - 2 * u * slope * sum[i - 1] - slope * slope * sum[i - 2];
        sum[i] = (i == 2 ? 1 : 0) + product * shape * shape / (4 * k * k);
      }
    }
    for (int power = 0; power <= degree; ++power) table[power][point] = sum[power + 2];
  }
  return table;
}();

}  // namespace

Resampler::Stencil Resampler::stencil_at(double angle_deg, size_t size) {
  const double position = angle_deg * (size / 180.0) + 0.5;
  const double t = position - std::floor(position) - 0.5;
  Stencil stencil = {.first = static_cast<size_t>(position)};
#pragma unroll
  for (int point = 0; point < half_width; ++point) {
    double even = 0;
    double odd = 0;
#pragma unroll
    for (int power = degree; power > 0; power -= 2) {
      odd = odd * (t * t) + weight_polynomials[power][point];
      even = even * (t * t) + weight_polynomials[power - 1][point];
    }
    stencil.weights[point] = even + t * odd;
    stencil.weights[width - 1 - point] = even - t * odd;
  }
  return stencil;
}

const Resampler::Grid& Resampler::prepare(std::span<const double> angles_deg, size_t terms, size_t size) {
  Grid& grid = grids_[std::countr_zero(size)];
  for (size_t k = grid.gains.size(); k < terms; ++k) {
    const double frequency = pi * half_width * k / size;
    const double root = std::sqrt(shape * shape - frequency * frequency);
    grid.gains.push_back(2 * root * std::exp(-root) /
                         width);  // the window's transform is width sinh(root) / root
  }
  if (grid.stencils.empty() && angles_deg.size() <= max_kept_stencils) {
    grid.stencils.reserve(angles_deg.size());
    for (const double angle : angles_deg) grid.stencils.push_back(stencil_at(angle, size));
  }
  return grid;
}

void Resampler::squares_at(std::span<const double> angles_deg, std::span<Quad<double>> series,
                           Quad<double> scale, std::span<double> out) {
  const size_t size = std::bit_ceil(std::max<size_t>(series.size() * 5 / 4 + 1, 256));
  const Grid& grid = prepare(angles_deg, series.size(), size);
  for (size_t k = 0; k < series.size(); ++k) series[k] *= grid.gains[k];

  values_.resize(std::max(values_.size(), size + width));
  const std::span<Quad<double>> inside = std::span(values_).subspan(half_width, size);
  transform_.evaluate(series, inside);
  std::ranges::reverse_copy(inside.first(half_width), values_.begin());
  std::ranges::reverse_copy(inside.last(half_width), values_.begin() + half_width + size);

  const auto square = [scale, values = values_.data()](const Stencil& stencil) {
    const Quad<double>* at = values + stencil.first;
    Quad<double> sum = 0;
    // In groups: with all twelve at once, V8 loads first and runs out of registers.
    for (const double* w = stencil.weights.data(); w != stencil.weights.data() + width; w += 4, at += 4) {
      sum += (w[0] * at[0] + w[1] * at[1]) + (w[2] * at[2] + w[3] * at[3]);
    }
    return dot<double>(scale, sum * sum);
  };
  if (grid.stencils.empty()) {
    std::ranges::transform(angles_deg, out.begin(),
                           [&](double angle) { return square(stencil_at(angle, size)); });
  } else {
    std::ranges::transform(grid.stencils, out.begin(), square);
  }
}

}  // namespace fogbow

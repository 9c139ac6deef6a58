// Makhoul's method (IEEE Trans. ASSP 28, 27, 1980): the even-numbered values followed by the odd-numbered
// ones backwards are a real Fourier transform, and that is a complex one of half the length.
#include "optics/cosine.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

namespace fogbow {
namespace {

template <class Part>
Phasor<Part> operator+(const Phasor<Part>& a, const Phasor<Part>& b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Part>
Phasor<Part> operator-(const Phasor<Part>& a, const Phasor<Part>& b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Part, class Real>
Phasor<Part> operator*(const Phasor<Part>& a, const Phasor<Real>& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Phasor<double> turn(double turns) {
  return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

template <class Real>
Phasor<Real> rounded(const Phasor<double>& phasor) {
  return {static_cast<Real>(phasor.re), static_cast<Real>(phasor.im)};
}

// Two radix-2 steps in one, so the results are in bit-reversed order: frequencies 0, 2, 1, 3.
template <class Point>
[[gnu::always_inline]] void butterfly(Point* at, size_t stride, auto rotate) {
  const Point even_sum = at[0] + at[2 * stride];
  const Point even_difference = at[0] - at[2 * stride];
  const Point odd_sum = at[stride] + at[3 * stride];
  const Point odd = at[stride] - at[3 * stride];
  at[0] = even_sum + odd_sum;
  at[stride] = rotate(even_sum - odd_sum, 2);
  at[2 * stride] = rotate(Point{even_difference.re - odd.im, even_difference.im + odd.re}, 1);
  at[3 * stride] = rotate(Point{even_difference.re + odd.im, even_difference.im - odd.re}, 3);
}

}  // namespace

template <class Real>
auto CosineTransform<Real>::prepare(size_t size) -> std::span<const Packing> {
  const size_t count = size / 2;
  const size_t bits = std::countr_zero(count);
  points_.resize(std::max(points_.size(), count));

  // Repeated multiplication drifts by 1e-11 at most over these lengths, at a tenth of the cost of sines.
  while (twiddles_.size() <= bits) {
    const size_t length = size_t{1} << twiddles_.size();
    const Phasor<double> step = turn(1.0 / length);
    Phasor<double> w = {1, 0};
    for (Twiddles& twiddles : twiddles_.emplace_back(length / 4)) {
      twiddles = {rounded<Real>(w), rounded<Real>(w * w), rounded<Real>(w * w * w)};
      w = w * step;
    }
    packings_.emplace_back();
  }
  std::vector<Packing>& packings = packings_[bits];
  if (packings.empty()) {
    packings.resize(count);
    const Phasor<double> shift_step = turn(0.25 / size);
    const Phasor<double> odd_step = turn(1.25 / size);
    const Phasor<double> eighth = turn(0.125);
    Phasor<double> shift = {0.5, 0};
    Phasor<double> odd = {0, 0.5};
    for (uint32_t k = 0; k < count; ++k) {
      const uint32_t reversed = packings[k / 2].reversed / 2 + k % 2 * (count / 2);
      packings[k] = {rounded<Real>(shift + odd), rounded<Real>((shift - odd) * eighth), reversed};
      shift = shift * shift_step;
      odd = odd * odd_step;
    }
  }
  return packings;
}

// Σ points[k] exp(2πi jk / count), in place. Depth first, so that the later steps stay in the cache.
template <class Real>
void CosineTransform<Real>::fft(Phasor<Quad<Real>>* points, size_t count) const {
  using Point = Phasor<Quad<Real>>;
  const size_t quarter = count / 4;
  const Twiddles* twiddles = twiddles_[std::countr_zero(count)].data();
  for (size_t k = 0; k < quarter; ++k) {
    const Twiddles& w = twiddles[k];
    butterfly(points + k, quarter, [&](const Point& point, int power) {
      return point * (power == 1 ? w.once : power == 2 ? w.twice : w.thrice);
    });
  }
  for (Point* part = points; quarter > 1 && part < points + count; part += quarter) {
    if (quarter == 2) {
      part[1] = std::exchange(part[0], part[0] + part[1]) - part[1];
    } else if (quarter == 4) {
      butterfly(part, 1, [](const Point& point, int) { return point; });
    } else {
      fft(part, quarter);
    }
  }
}

template <class Real>
void CosineTransform<Real>::evaluate(std::span<const Quad<Real>> series, std::span<Quad<Real>> values) {
  using Point = Phasor<Quad<Real>>;
  const size_t size = values.size();
  const size_t count = size / 2;
  const std::span<const Packing> packings = prepare(size);
  const auto term = [&](size_t k) { return k < series.size() ? series[k] : Quad<Real>{}; };
  Point* points = points_.data();
  for (size_t k = 0; k < count; ++k) {
    points[k] = Point{term(k), -term(size - k)} * packings[k].low +
                Point{term(count + k), -term(count - k)} * packings[k].high;
  }
  points[0] =
      points[0] + Point{term(0), {}} * packings[0].low;  // the constant has no mirror image to share with
  fft(points, count);
  for (size_t m = 0; m < count / 2; ++m) {
    const Point& rising = points[packings[m].reversed];
    const Point& falling = points[count - 1 - packings[m].reversed];
    values[4 * m] = rising.re;
    values[4 * m + 1] = falling.im;
    values[4 * m + 2] = rising.im;
    values[4 * m + 3] = falling.re;
  }
}

// The cosines are orthogonal on the grid, so this is `evaluate` transposed and scaled.
template <class Real>
void CosineTransform<Real>::fit(std::span<Quad<Real>> values) {
  const size_t size = values.size();
  const size_t count = size / 2;
  const std::span<const Packing> packings = prepare(size);
  const Real scale = Real{2} / size;
  for (size_t m = 0; m < count / 2; ++m) {
    points_[m] = {scale * values[4 * m], -scale * values[4 * m + 2]};
    points_[count - 1 - m] = {scale * values[4 * m + 3], -scale * values[4 * m + 1]};
  }
  fft(points_.data(), count);
  std::ranges::fill(values, Quad<Real>{});
  for (size_t k = 0; k < count; ++k) {
    const auto low = points_[packings[k].reversed] * packings[k].low;
    const auto high = points_[packings[k].reversed] * packings[k].high;
    values[k] += low.re;
    if (k > 0) values[size - k] += low.im;
    values[count + k] += high.re;
    values[count - k] += high.im;
  }
}

template class CosineTransform<float>;
template class CosineTransform<double>;

}  // namespace fogbow

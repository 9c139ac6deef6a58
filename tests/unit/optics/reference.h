// Mie theory as the textbook has it (Bohren and Huffman, section 4.8): scalar, slow, and sharing nothing with
// src/optics.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

using Complex = std::complex<double>;

inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }

inline double relative_error(auto found, auto expected) {
  return std::abs(found - expected) / std::abs(expected);
}

class ReferenceSphere {
 public:
  ReferenceSphere(double x, double m) {
    const int terms = static_cast<int>(x + 4.05 * std::cbrt(x) + 2);
    std::vector<double> log_derivative(static_cast<size_t>(1.2 * std::max(m, 1.0) * x) + 100);
    for (size_t n = log_derivative.size() - 1; n > 0; --n) {
      log_derivative[n - 1] = n / (m * x) - 1 / (log_derivative[n] + n / (m * x));
    }
    Complex before = {std::cos(x), std::sin(x)};  // ξ = ψ − iχ
    Complex xi = {std::sin(x), -std::cos(x)};
    for (int n = 1; n <= terms; ++n) {
      const Complex next = (2 * n - 1) / x * xi - before;
      before = xi;
      xi = next;
      const double electric = log_derivative[n] / m + n / x;
      const double magnetic = log_derivative[n] * m + n / x;
      a_.push_back((electric * xi.real() - before.real()) / (electric * xi - before));
      b_.push_back((magnetic * xi.real() - before.real()) / (magnetic * xi - before));
      x2_qsca_ += 2 * (2 * n + 1) * (std::norm(a_.back()) + std::norm(b_.back()));
    }
  }

  double phase(double angle_deg) const {
    const double cosine = std::cos(radians(angle_deg));
    Complex s1, s2;
    double before = 0, pi = 1;
    for (size_t i = 0; i < a_.size(); ++i) {
      const double n = i + 1;
      const double tau = n * cosine * pi - (n + 1) * before;
      s1 += (2 * n + 1) / (n * (n + 1)) * (a_[i] * pi + b_[i] * tau);
      s2 += (2 * n + 1) / (n * (n + 1)) * (a_[i] * tau + b_[i] * pi);
      const double next = ((2 * n + 1) * cosine * pi - (n + 1) * before) / n;
      before = pi;
      pi = next;
    }
    return (std::norm(s1) + std::norm(s2)) / (2 * std::numbers::pi * x2_qsca_);
  }

 private:
  std::vector<Complex> a_, b_;
  double x2_qsca_ = 0;
};

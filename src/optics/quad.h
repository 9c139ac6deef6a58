// Four numbers that move together: one SIMD register of floats, or two of doubles.
#pragma once

#include <wasm_simd128.h>

#include <bit>
#include <type_traits>

namespace fogbow {

template <class Real>
using Quad = Real __attribute__((ext_vector_type(4)));

template <class Real>
Real dot(Quad<Real> a, Quad<Real> b) {
  const Quad<Real> products = a * b;
  const auto halves = products.lo + products.hi;
  return halves.x + halves.y;
}

template <class Real>
Real sum_of_squares(Quad<Real> quad) {
  return dot<Real>(quad, quad);
}

// Left to itself, the compiler converts one lane at a time.
template <class Real>
Quad<Real> narrow(Quad<double> quad) {
  if constexpr (std::is_same_v<Real, double>) {
    return quad;
  } else {
    const v128_t low = wasm_f32x4_demote_f64x2_zero(std::bit_cast<v128_t>(quad.lo));
    const v128_t high = wasm_f32x4_demote_f64x2_zero(std::bit_cast<v128_t>(quad.hi));
    return std::bit_cast<Quad<float>>(wasm_i64x2_shuffle(low, high, 0, 2));
  }
}

}  // namespace fogbow

// With Λ(z) = Γ(z + ½) / (√π Γ(z + 1)),
//
//     sₖ = 2 Σ Λ((n − k) / 2) Λ((n + k) / 2) cₙ   over n = k, k + 2, k + 4, ...,   and half of that for k =
//     0.
//
// Near the diagonal the sum is taken as it stands. Further out the kernel is smooth in k and n, so a whole
// box of terms acts through a few Chebyshev nodes, and the further away it is, the wider the box can be.
#include "optics/legendre.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fogbow {
namespace {

using std::numbers::pi;

// Λ(a) Λ(b) by the asymptotic series, good to 1e-9 from 12 up.
double lambda_product(double a, double b) {
  const double u = 1 / (a + 0.25);
  const double v = 1 / (b + 0.25);
  const auto series = [](double square) { return 1 + square * (-1.0 / 64 + square * (21.0 / 8192)); };
  return std::sqrt(u * v) * series(u * u) * series(v * v) * std::numbers::inv_pi;
}

// Chebyshev's nodes in 0..1.
template <int Count>
const std::array<double, Count> node_positions = [] {
  std::array<double, Count> positions{};
  for (int i = 0; i < Count; ++i) positions[i] = (1 - std::cos(pi * (i + 0.5) / Count)) / 2;
  return positions;
}();

// Each node's Lagrange polynomial at `position`.
template <class Real, int Count>
std::array<Real, Count> basis_at(double position) {
  const auto& nodes = node_positions<Count>;
  std::array<Real, Count> basis{};
  for (int i = 0; i < Count; ++i) {
    double above = 1;
    double below = 1;
    for (int j = 0; j < Count; ++j) {
      above *= j == i ? 1 : position - nodes[j];
      below *= j == i ? 1 : nodes[i] - nodes[j];
    }
    basis[i] = above / below;
  }
  return basis;
}

// This many sums fill six registers: enough to hide the adder's latency, and few enough not to spill.
template <class Value>
constexpr int rows_at_once = 6 * sizeof(v128_t) / sizeof(Value);

// out[row] += Σ weight(row, column) in[column]
template <class Value>
void multiply_add(Value* out, int rows, const Value* in, int columns, auto weight) {
  constexpr int block = rows_at_once<Value>;
  for (int row = 0; row < rows; row += block) {
    std::array<Value, block> sums;
#pragma unroll
    for (int i = 0; i < block; ++i) sums[i] = out[row + i];
    for (int column = 0; column < columns; ++column) {
#pragma unroll
      for (int i = 0; i < block; ++i) sums[i] += weight(row + i, column) * in[column];
    }
#pragma unroll
    for (int i = 0; i < block; ++i) out[row + i] = sums[i];
  }
}

auto entries(const auto& matrix) {
  return [&matrix](int row, int column) { return matrix[row][column]; };
}

auto transposed(const auto& matrix) {
  return [&matrix](int row, int column) { return matrix[column][row]; };
}

// A box hears the boxes that do not touch it, but whose parents touch its parent. This is a prefix of the
// same sequence for any larger `boxes`, so `pair` can index a table that only grows.
void for_each_far_pair(int boxes, auto visit) {
  size_t pair = 0;
  for (int source = 2; source < boxes; ++source) {
    for (int target = source / 2 * 2 - 2; target <= source - 2; ++target) visit(pair++, target, source);
  }
}

}  // namespace

template <class Real>
LegendreToCosine<Real>::LegendreToCosine() : lambda_{1} {
  for (int half = 0; half < 2; ++half) {
    for (int i = 0; i < leaf; ++i) leaf_basis_[half][i] = basis_at<Real, nodes>((i + half / 2.0) / leaf);
    for (int i = 0; i < nodes; ++i) {
      child_basis_[half][i] = basis_at<Real, nodes>((half + node_positions<nodes>[i]) / 2);
    }
  }
  prepare(1);
  std::copy_n(lambda_.begin(), 2 * leaf, shifted_lambda_.begin() + leaf);
}

template <class Real>
void LegendreToCosine<Real>::prepare(int leaves) {
  terms_.resize((leaves + 1) * leaf);
  double lambda = lambda_.back();
  for (size_t i = lambda_.size(); i < 2 * terms_.size(); ++i) lambda_.push_back(lambda *= 1 - 0.5 / i);

  int boxes = leaves;
  for (size_t depth = 0; depth < levels_.size() || depth == 0 || boxes > 2;
       ++depth, boxes = (boxes + 1) / 2) {
    if (depth == levels_.size()) levels_.emplace_back();
    Level& level = levels_[depth];
    level.sources.resize(boxes);
    level.fields.resize(boxes);
    const double width = leaf << depth;
    for_each_far_pair(boxes, [&](size_t pair, int target, int source) {
      if (pair < level.couplings.size()) return;
      NodeMatrix& coupling = level.couplings.emplace_back();
      for (int row = 0; row < nodes; ++row) {
        const double half_k = width * (target + node_positions<nodes>[row]);
        for (int column = 0; column < nodes; ++column) {
          const double half_n = width * (source + node_positions<nodes>[column]);
          coupling[row][column] = lambda_product(half_n - half_k, half_n + half_k);
        }
      }
    });
  }
}

// From the terms up to the widest boxes. No box hears the first two of a level.
template <class Real>
void LegendreToCosine<Real>::gather(int parity) {
  for (size_t depth = 0; depth < levels_.size(); ++depth) {
    std::vector<Box>& sources = levels_[depth].sources;
    std::ranges::fill(sources, Box{});
    if (depth == 0) {
      for (size_t box = 2; box < sources.size(); ++box) {
        multiply_add(sources[box].data(), nodes, &terms_[box * leaf], leaf, transposed(leaf_basis_[parity]));
      }
    } else {
      const std::vector<Box>& children = levels_[depth - 1].sources;
      for (size_t box = 4; box < children.size(); ++box) {
        multiply_add(sources[box / 2].data(), nodes, children[box].data(), nodes,
                     transposed(child_basis_[box % 2]));
      }
    }
  }
}

// Across each level, and down to the leaves. The last two boxes of a level hear nothing.
template <class Real>
void LegendreToCosine<Real>::spread() {
  for (size_t depth = levels_.size(); depth-- > 0;) {
    Level& level = levels_[depth];
    std::ranges::fill(level.fields, Box{});
    for_each_far_pair(level.fields.size(), [&](size_t pair, int target, int source) {
      multiply_add(level.fields[target].data(), nodes, level.sources[source].data(), nodes,
                   entries(level.couplings[pair]));
    });
    if (depth + 1 == levels_.size()) continue;
    const std::vector<Box>& parents = levels_[depth + 1].fields;
    for (size_t box = 0; box / 2 + 2 < parents.size(); ++box) {
      multiply_add(level.fields[box].data(), nodes, parents[box / 2].data(), nodes,
                   entries(child_basis_[box % 2]));
    }
  }
}

// Each leaf's far field, plus the terms in that leaf and the next.
template <class Real>
void LegendreToCosine<Real>::evaluate(int parity, std::span<Quad<Real>> series) const {
  constexpr int block = rows_at_once<Quad<Real>>;
  static_assert(nodes % block == 0 && leaf % block == 0);
  const std::vector<Box>& fields = levels_[0].fields;
  for (size_t box = 0; box < fields.size(); ++box) {
    std::array<Quad<Real>, leaf> sums{};
    if (box + 2 < fields.size()) {
      multiply_add(sums.data(), leaf, fields[box].data(), nodes, entries(leaf_basis_[parity]));
    }
    const size_t end = std::min((box + 2) * leaf, (series.size() + 1) / 2);
    for (size_t skip = 0, first = box * leaf; skip < leaf && first < end; skip += block, first += block) {
      const Real* by_difference = &shifted_lambda_[leaf - block];
      const Real* by_sum = &lambda_[2 * first + parity];
      multiply_add(&sums[skip], block, &terms_[first], end - first, [=](int row, int column) {
        return (by_difference + column)[block - row] * (by_sum + column)[row];
      });
    }
    for (size_t i = 0, k = 2 * box * leaf + parity; i < leaf && k < series.size(); ++i, k += 2) {
      series[k] = k == 0 ? sums[i] : sums[i] + sums[i];
    }
  }
}

template <class Real>
void LegendreToCosine<Real>::convert(std::span<Quad<Real>> series) {
  prepare(series.size() / (2 * leaf) + 1);
  for (int parity = 0; parity < 2; ++parity) {
    for (size_t i = 0, n = parity; i < terms_.size(); ++i, n += 2) {
      terms_[i] = n < series.size() ? series[n] : Quad<Real>{};
    }
    gather(parity);
    spread();
    evaluate(parity, series);
  }
}

template class LegendreToCosine<float>;
template class LegendreToCosine<double>;

}  // namespace fogbow

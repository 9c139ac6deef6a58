// Rewrites Σ cₙ Pₙ(cos θ) as Σ sₖ cos kθ in time linear in the number of terms, by the fast multipole method
// of Alpert and Rokhlin, SIAM J. Sci. Stat. Comput. 12, 158 (1991).
#pragma once

#include <array>
#include <span>
#include <type_traits>
#include <vector>

#include "optics/quad.h"

namespace fogbow {

// Converts four series at once. Its tables do not depend on a series' length: they only grow.
template <class Real>
class LegendreToCosine {
 public:
  LegendreToCosine();

  // Replaces c by s.
  void convert(std::span<Quad<Real>> series);

 private:
  // Chebyshev nodes in a box. Each one divides the error by about six.
  static constexpr int nodes = std::is_same_v<Real, float> ? 6 : 9;
  // Terms of one parity in the smallest box, which balances the work near the diagonal and far from it.
  static constexpr int leaf = nodes + 6;

  using Box = std::array<Quad<Real>, nodes>;
  using NodeMatrix = std::array<std::array<Real, nodes>, nodes>;

  // Boxes are twice as wide as in the level before.
  struct Level {
    std::vector<NodeMatrix> couplings;  // in the order that `spread` needs them
    std::vector<Box> sources;
    std::vector<Box> fields;
  };

  void prepare(int leaves);
  void gather(int parity);
  void spread();
  void evaluate(int parity, std::span<Quad<Real>> series) const;

  std::array<std::array<std::array<Real, nodes>, leaf>, 2> leaf_basis_;  // [parity][term][node]
  std::array<NodeMatrix, 2> child_basis_;        // [side][child's node][parent's node]
  std::array<Real, 3 * leaf> shifted_lambda_{};  // Λ(i − leaf), and 0 before Λ(0)
  std::vector<Real> lambda_;                     // Λ(i)
  std::vector<Level> levels_;
  std::vector<Quad<Real>> terms_;  // those of one parity, padded with zeros
};

}  // namespace fogbow

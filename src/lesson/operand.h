// A number or a word in an annotation. Either may be fixed, or follow a parameter.
#pragma once

#include <vector>

namespace fogbow {

struct Operand {
  int parameter = -1;  // -1 for the constant
  int component = 0;
  double constant = 0;
  std::vector<double> meanings;  // of a word: what each option of the parameter stands for

  bool operator==(const Operand&) const = default;
};
using Operands = std::vector<Operand>;

inline Operand fixed(double constant) { return {.constant = constant}; }

// The word `off`, and an index of nothing.
inline constexpr int kOff = -1;

}  // namespace fogbow

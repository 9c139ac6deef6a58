// Decides which lines of a file its #if directives keep, so that one file can hold two stages and many steps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "glsl/tokens.h"

namespace fogbow {

// A macro that Fogbow itself defines or leaves undefined.
struct Switch {
  std::string name;
  bool defined;
};

enum class Fate {
  kept,     // reaches the compiler, or depends on a condition that only the compiler can evaluate
  dropped,  // in a branch that is certainly not taken
  decided,  // part of a directive whose outcome is certain, which a listing can leave out
};

// One Fate per token. Conditions made of `defined`, !, &&, ||, brackets, 0, 1 and comparisons of __VERSION__
// are evaluated. Any other keeps all of its branches, as does one that depends on a macro which is neither
// among `switches` nor predefined in GLSL ES 3.00.
std::vector<Fate> resolve_conditions(Tokens tokens, std::span<const Switch> switches);

// Whether the file has a vertex stage of its own, which it tells apart by the macro VERTEX.
bool names_a_stage(Tokens tokens);

}  // namespace fogbow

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

// One Fate per token. Conditions made of `defined`, !, &&, ||, brackets, 0 and 1 are evaluated; any other,
// and any that depends on a macro outside `switches`, keeps all of its branches.
std::vector<Fate> resolve_conditions(Tokens tokens, std::span<const Switch> switches);

}  // namespace fogbow

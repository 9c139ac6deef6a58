// Reads the numbers that a shader spells out. Anything that needs arithmetic is left to the compiler.
#pragma once

#include <optional>
#include <string_view>

#include "syntax/code.h"

namespace fogbow {

// A literal such as `.5`, `1e3f` or `2u`.
std::optional<double> literal_value(std::string_view text);

// The value of tokens `begin` up to `end` if they are a literal, or a constant or macro that stands for one,
// perhaps with a sign or in a constructor.
std::optional<double> constant_value(const Code& code, int begin, int end);

}  // namespace fogbow

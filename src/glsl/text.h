// Small operations on text.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace fogbow {

// The pieces of `text` between separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

// The finite number that the whole of `text` spells. GLSL's suffix f is allowed.
std::optional<double> to_number(std::string_view text);

}  // namespace fogbow

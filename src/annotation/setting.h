// A control that an #if or an array's length reads is compiled in. Its value reaches the compiler as a macro.
#pragma once

#include <span>
#include <string>

#include "glsl/preprocessor.h"

namespace fogbow {

glsl::Definition setting_macro(std::string_view name, std::string_view value);

// The value of the control in `comment` as GLSL of that type: the last good one among `macros`, else the
// default.
std::string setting_of(std::string_view name, std::string_view comment, std::string_view type,
                       std::span<const glsl::Definition> macros);

}  // namespace fogbow

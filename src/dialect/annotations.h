// The little that the dialects know of annotations: how to tell one, and how to write one for a default.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/preprocessor.h"
#include "glsl/type.h"

namespace fogbow {

using Numbers = std::vector<double>;

// The annotation that a comment holds, from its keyword on, as in `// density //! slider[…]`; or nothing.
std::string_view annotation_in(std::string_view comment);
bool declares_control(std::string_view comment);

// The comment with one more option in its annotation.
std::string with_option(std::string_view comment, std::string_view option);

// The shortest text that gives the same float.
std::string number_text(double value);
// `text` in quotes, as an annotation takes it.
std::string quoted(std::string_view text);

// Whether a uniform of this type can have a control.
bool has_control(const glsl::Type& type);

// A checkbox, a colour, or a slider with a range around `values`, unless `range` gives its two ends.
std::string control_for(std::string_view name, const glsl::Type& type, const Numbers& values,
                        const Numbers& range = {});

// The macro that carries the value of a control which is compiled in.
glsl::Definition setting_macro(std::string_view name, std::string_view value);

// The value of such a control as GLSL of that type: the last good one among `macros`, else the default.
std::string setting_of(std::string_view name, std::string_view comment, std::string_view type,
                       std::span<const glsl::Definition> macros);

}  // namespace fogbow

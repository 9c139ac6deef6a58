// Writes the annotations that dialects and guesses stand for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "glsl/type.h"

namespace fogbow {

using Numbers = std::vector<double>;

// With commas between them. Without `digits`, each has as many as its float needs.
std::string number_list(const Numbers& numbers, int digits = 0);
// All components have the same range.
std::string slider_for(double low, const Numbers& values, double high, int digits = 0);

// `text` in quotes, as an annotation takes it.
std::string quoted(std::string_view text);

// Whether a uniform of this type can have a control.
bool has_control(const glsl::Type& type);

// A checkbox, a colour, or a slider with a range around `values`, unless `range` gives its two ends.
std::string control_for(std::string_view name, const glsl::Type& type, const Numbers& values,
                        const Numbers& range = {});

}  // namespace fogbow

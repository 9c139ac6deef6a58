// GLSL's numeric types, by name.
#pragma once

#include <optional>
#include <string_view>

namespace fogbow {

enum class Scalar { real, integer, natural, boolean };  // float, int, uint and bool

struct NumericType {
  Scalar scalar;
  int rows = 1;     // a vector's components
  int columns = 1;  // above 1 for a matrix
};

// Nothing for a sampler, a struct or any other word.
std::optional<NumericType> numeric_type(std::string_view type);

}  // namespace fogbow

#include "glsl/types.h"

namespace fogbow {

std::optional<NumericType> numeric_type(std::string_view type) {
  struct Family {
    std::string_view single, vector;
    Scalar scalar;
  };
  static constexpr Family kFamilies[] = {{"float", "vec", Scalar::real},
                                         {"int", "ivec", Scalar::integer},
                                         {"uint", "uvec", Scalar::natural},
                                         {"bool", "bvec", Scalar::boolean}};
  const int last = type.empty() ? 0 : type.back() - '0';
  const bool sized = last >= 2 && last <= 4;
  const std::string_view stem = sized ? type.substr(0, type.size() - 1) : "";
  for (const Family& family : kFamilies) {
    if (type == family.single) return NumericType{family.scalar};
    if (stem == family.vector) return NumericType{family.scalar, last};
  }
  if (stem == "mat") return NumericType{Scalar::real, last, last};
  if (stem == "mat2x" || stem == "mat3x" || stem == "mat4x")
    return NumericType{Scalar::real, last, stem[3] - '0'};
  return std::nullopt;
}

}  // namespace fogbow

#include "parser/reader.h"

#include "glsl/text.h"
#include "glsl/types.h"

namespace fogbow {

void Reader::add_operands(std::span<const std::string> values, int line, Operands& operands) {
  for (const std::string& value : values) {
    if (const int index = lesson.find_parameter(value); index >= 0) {
      const int count = lesson.parameters[index].kind == Kind::color ? 3 : 1;
      for (int component = 0; component < count; ++component) operands.push_back({index, component});
      continue;
    }
    const std::optional<double> number = to_number(value);
    if (!number) diagnostics.error(line, kUnknownName, {value, lesson.parameter_names()});
    operands.push_back({.constant = number.value_or(0)});
  }
}

Shape shape_of(std::string_view type) {
  const std::optional<NumericType> numeric = numeric_type(type);
  if (!numeric || (numeric->columns > 1 && numeric->columns != numeric->rows)) return {};
  constexpr char kSetAs[] = {'f', 'i', 'u', 'f'};
  return {kSetAs[static_cast<int>(numeric->scalar)], numeric->rows, numeric->columns > 1};
}

}  // namespace fogbow

#include "parser/reader.h"

#include <algorithm>

#include "glsl/text.h"
#include "glsl/types.h"

namespace fogbow {

void Reader::add_operands(std::span<const std::string> values, int line, Operands& operands) {
  for (const std::string& value : values) {
    if (const std::optional<double> number = to_number(value)) {
      operands.push_back(fixed(*number));
      continue;
    }
    if (const int index = lesson.find_parameter(value); index >= 0) {
      const int count = lesson.parameters[index].kind == Kind::color ? 3 : 1;
      for (int component = 0; component < count; ++component)
        operands.push_back({.parameter = index, .component = component});
      continue;
    }
    // A vector's slider is a parameter for each component.
    const size_t before = operands.size();
    for (const char* axis : {".x", ".y", ".z", ".w"}) {
      if (const int index = lesson.find_parameter(value + axis); index >= 0)
        operands.push_back({.parameter = index});
    }
    if (operands.size() > before) continue;
    diagnostics.error(line, kUnknownName, {value, lesson.parameter_names()});
    operands.push_back(fixed(0));
  }
}

void Reader::say_once(Severity severity, int line, Phrase phrase, Arguments arguments) {
  const bool said = std::ranges::any_of(diagnostics.all(), [&](const Diagnostic& earlier) {
    return earlier.line == line && earlier.phrase == phrase &&
           std::ranges::equal(earlier.arguments, arguments);
  });
  if (!said) diagnostics.add(severity, line, phrase, arguments);
}

const Annotation* Branch::last(std::string_view keyword) const {
  const auto found =
      std::ranges::find(annotations.rbegin(), annotations.rend(), keyword, &Annotation::keyword);
  return found == annotations.rend() ? nullptr : *found;
}

Shape shape_of(std::string_view type) {
  const std::optional<NumericType> numeric = numeric_type(type);
  if (!numeric || (numeric->columns > 1 && numeric->columns != numeric->rows)) return {};
  constexpr char kSetAs[] = {'f', 'i', 'u', 'f'};
  return {kSetAs[static_cast<int>(numeric->scalar)], numeric->rows, numeric->columns > 1};
}

}  // namespace fogbow

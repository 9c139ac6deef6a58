#include "parser/reader.h"

#include "base/numbers.h"
#include "base/text.h"

namespace fogbow {

void Reader::add_operands(std::span<const std::string> values, const Place& place, Operands& operands) {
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
      if (const int index = lesson.find_parameter(fill("{0}{1}", {value, axis})); index >= 0)
        operands.push_back({.parameter = index});
    }
    if (operands.size() > before) continue;
    diagnostics.error(place, kUnknownName, {value, lesson.parameter_names()});
    operands.push_back(fixed(0));
  }
}

const Operands* Reader::control_of(const Slot& slot) {
  const Operands* own = controlled[slot.annotation].find(slot.name);
  return own ? own : controlled[nullptr].find(slot.name);
}

Shape shape_of(const glsl::Type& type) {
  if (!type.is_basic() || (type.is_matrix() && type.columns != type.rows)) return {};
  const char scalar = type.base == glsl::Base::integer ? 'i' : type.base == glsl::Base::natural ? 'u' : 'f';
  return {scalar, type.rows, type.is_matrix()};
}

}  // namespace fogbow

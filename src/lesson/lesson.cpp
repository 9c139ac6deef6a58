#include "lesson/lesson.h"

#include <algorithm>

namespace fogbow {

bool Lesson::is_simulation() const { return std::ranges::any_of(passes, &Pass::stepped); }

const Draw* Lesson::diagrammed() const {
  for (const Pass& pass : passes) {
    for (const Draw& draw : pass.draws) {
      if (!draw.object.table.layout.empty()) return &draw;
    }
  }
  return nullptr;
}

int Lesson::find_parameter(std::string_view name) const {
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].name == name) return static_cast<int>(i);
  }
  return -1;
}

bool Lesson::allows(const Setting& setting) const {
  const int index = find_parameter(setting.name);
  if (index < 0) return true;
  const std::optional<Value> value = interpret(parameters[index], setting);
  return value && *value == clamp(parameters[index], *value);
}

std::string Lesson::parameter_names() const {
  std::string names;
  for (const Parameter& parameter : parameters) append_listed(names, parameter.name);
  return names.empty() ? "—" : names;
}

}  // namespace fogbow

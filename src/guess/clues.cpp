#include "guess/clues.h"

#include <algorithm>

#include "base/text.h"

namespace fogbow::guess {

Name::Name(std::string_view name) : spaced_(" ") {
  const auto is_upper = [&](size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_lower = [&](size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  for (size_t i = 0; i < name.size(); ++i) {
    const bool is_letter = is_upper(i) || is_lower(i);
    if (!is_letter || (is_upper(i) && (is_lower(i - 1) || is_lower(i + 1)))) spaced_ += ' ';
    if (!is_letter) continue;
    spaced_ += static_cast<char>(name[i] | 0x20);
    joined_ += spaced_.back();
  }
  spaced_ += ' ';
}

bool Name::has(const char* words) const {
  return std::ranges::any_of(split(words, ' '), [&](std::string_view word) {
    return word.size() > 3 ? joined_.contains(word) : spaced_.contains(fill(" {0} ", {word}));
  });
}

const Variable* Clues::variable_of(int source) const {
  if (source < 0) return nullptr;
  const auto found = std::ranges::find(subject.variables, flow.usages[source].name, &Variable::family);
  return found == subject.variables.end() ? nullptr : &*found;
}

Field Clues::field_of(const Lineage& lineage) const {
  const Variable* variable = variable_of(lineage.origin);
  return variable ? fields[index_of(*variable)] : Field::none;
}

bool Clues::has(const Sources& sources, Field field) const {
  return std::ranges::any_of(subject.variables, [&](const Variable& each) {
    return fields[index_of(each)] == field && flow.among(sources, each.family);
  });
}

bool Clues::needs_a_solid() const {
  return has(flow.color.sources, Field::normal) ||
         std::ranges::any_of(subject.variables, [&](const Variable& each) {
           return fields[index_of(each)] == Field::position && each.type.rows >= 3 &&
                  flow.usage(each.family).cube_direction;
         });
}

bool Clues::reads_an_image() const {
  return std::ranges::any_of(subject.variables, [&](const Variable& each) {
    return each.type.name() == "sampler2D" && !Name(each.family).has("shadow") &&
           flow.among(flow.color.sources, each.family);
  });
}

}  // namespace fogbow::guess

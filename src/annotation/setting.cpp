#include "annotation/setting.h"

#include <algorithm>
#include <cmath>

#include "annotation/annotation.h"
#include "annotation/write.h"
#include "base/numbers.h"
#include "base/word_set.h"

namespace fogbow {
namespace {

std::string setting_name(std::string_view control) { return fill("fogbow_setting_{0}", {control}); }

// Nothing if the control does not take that text.
std::optional<double> value_of(const Annotation& control, std::string_view text) {
  const std::vector<std::string>& values = control.values;
  for (size_t i = 1; control.keyword == "combobox" && i < values.size(); ++i) {
    if (values[i] == text) return static_cast<double>(i - 1);
  }
  const std::optional<double> number = is_one_of(text, "true false") ? text == "true" : to_number(text);
  if (number && control.keyword == "slider")
    return std::min(std::max(*number, to_number(values[0]).value_or(0)), to_number(values[2]).value_or(0));
  const double choices = control.keyword == "combobox" ? static_cast<double>(values.size() - 1) : 2;
  return number && *number >= 0 && *number < choices ? number : std::nullopt;
}

double value_among(const Annotation& control, std::string_view name,
                   std::span<const glsl::Definition> macros) {
  double value = value_of(control, control.values[control.keyword == "slider"]).value_or(0);
  if (control.keyword == "combobox") value = to_number(control.values[0]).value_or(value);
  const std::string wanted = setting_name(control.has("name") ? control.option("name") : name);
  for (const glsl::Definition& macro : macros) {
    if (macro.name == wanted) value = value_of(control, trimmed(macro.value, "\"")).value_or(value);
  }
  return value;
}

}  // namespace

glsl::Definition setting_macro(std::string_view name, std::string_view value) {
  return {setting_name(name), quoted(value)};
}

std::string setting_of(std::string_view name, std::string_view comment, std::string_view type,
                       std::span<const glsl::Definition> macros) {
  // What is wrong with the annotation is said when its control is made.
  Diagnostics ignored;
  const std::vector<Annotation> read =
      read_annotations(fill("//! {0}", {annotation_in(comment)}), {}, ignored);
  const double value = read.empty() ? 1 : value_among(read[0], name, macros);
  if (type == "bool") return value != 0 ? "true" : "false";
  const std::string number = number_text(type == "int" || type == "uint" ? std::round(value) : value);
  return fill(type == "int" ? "({1})" : "{0}({1})", {type, number});
}

}  // namespace fogbow

#include "dialect/annotations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "glsl/operators.h"
#include "glsl/text.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

std::string_view trimmed(std::string_view text, std::string_view filler) {
  text.remove_prefix(std::min(text.find_first_not_of(filler), text.size()));
  return text.substr(0, text.find_last_not_of(filler) + 1);
}

std::string_view keyword_of(std::string_view annotation) {
  return annotation.substr(0, annotation.find_first_of(" \t["));
}

std::string listed(const Numbers& values) {
  std::string list;
  for (const double value : values) append_listed(list, number_text(value));
  return list;
}

// The first of 1, 2, 5, 10, 20, … or their tenths that is at least `value`.
double round_up(double value) {
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= value * (1 - 1e-6)) return factor * decade;
  }
  return 10 * decade;
}

bool names_a_color(std::string_view name) {
  std::string lower(name);
  for (char& c : lower) c = static_cast<char>(c | 0x20);
  return std::ranges::any_of(std::array{"col", "clr", "tint", "rgb", "background", "albedo"},
                             [&lower](const char* part) { return lower.contains(part); });
}

}  // namespace

std::string_view annotation_in(std::string_view comment) {
  if (!comment.starts_with("//")) return {};
  const size_t mark = trimmed(comment.substr(2), " \t").starts_with('!') ? 0 : comment.find("//!");
  if (mark == comment.npos) return {};
  const std::string_view annotation = trimmed(comment.substr(comment.find('!', mark) + 1), " \t");
  return trimmed(annotation.substr(keyword_of(annotation).size()), " \t").starts_with('[') ? annotation : "";
}

bool declares_control(std::string_view comment) {
  return is_one_of(keyword_of(annotation_in(comment)), "slider color checkbox combobox");
}

std::string with_option(std::string_view comment, std::string_view option) {
  const std::string_view annotation = annotation_in(comment);
  const size_t after =
      std::min(comment.find(']', annotation.data() - comment.data()), comment.size() - 1) + 1;
  return fill("{0} {1} {2}", {comment.substr(0, after), option, comment.substr(after)});
}

std::string number_text(double value) {
  char digits[32];
  for (const int precision : {6, 7, 8, 10}) {
    std::snprintf(digits, sizeof digits, "%.*g", value == std::floor(value) ? 10 : precision, value);
    if (glsl::stored_as(glsl::Base::real, to_number(digits).value_or(0)) ==
        glsl::stored_as(glsl::Base::real, value))
      break;
  }
  return digits;
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c == '\n' || c == '\r' ? ' ' : c;
  }
  return result + '"';
}

bool has_control(const glsl::Type& type) {
  return type.is_scalar() || (type.is_vector() && type.base != glsl::Base::boolean);
}

std::string control_for(std::string_view name, const glsl::Type& type, const Numbers& values,
                        const Numbers& range) {
  if (type.base == glsl::Base::boolean) return values[0] != 0 ? "checkbox[true]" : "checkbox[false]";
  const auto [least, most] = std::ranges::minmax(values);
  const bool is_real = type.base == glsl::Base::real;
  if (is_real && type.rows >= 3 && least >= 0 && most <= 1 && names_a_color(name))
    return fill("color[{0}]", {listed(values)});

  const double size = std::max(most, -least);
  const bool is_fraction = is_real && (size < 1e-30 || (size > 0.1000001 && size < 1));
  double high =
      is_fraction ? 1
                  : std::max(round_up(std::clamp(2 * size, is_real ? 0.0 : 5.0, std::max(size, 1e9))), size);
  // A count is often a divisor, so it stays above 0.
  double low = least < 0 ? -high : !is_real && least > 1 ? 1 : 0;
  if (range.size() >= 2) {
    low = std::min(range[0], least);
    high = std::max(range[1], most);
  }
  return fill(type.rows == 1 ? "slider[{0}, {1}, {2}]" : "slider[({0}), ({1}), ({2})]",
              {listed(Numbers(type.rows, low)), listed(values), listed(Numbers(type.rows, high))});
}

glsl::Definition setting_macro(std::string_view name, std::string_view value) {
  return {fill("fogbow_setting_{0}", {name}), quoted(value)};
}

std::string setting_of(std::string_view name, std::string_view comment, std::string_view type,
                       std::span<const glsl::Definition> macros) {
  const std::string_view annotation = annotation_in(comment), keyword = keyword_of(annotation);
  const std::string_view bracketed = annotation.substr(0, annotation.find(']'));
  std::vector<std::string_view> words = split(bracketed.substr(bracketed.find('[') + 1), ',');
  for (std::string_view& word : words) word = trimmed(word, " \t\"");
  words.resize(std::max<size_t>(words.size(), 3));
  if (const size_t option = annotation.find(" name="); option != annotation.npos)
    name = trimmed(keyword_of(annotation.substr(option + 6)), "\"");

  double value = 0;
  const auto take = [&](std::string_view text) {
    const auto option = std::ranges::find(words.begin() + 1, words.end(), text);
    const std::optional<double> number = is_one_of(text, "true false") ? text == "true" : to_number(text);
    if (keyword == "combobox" && option != words.end()) {
      value = static_cast<double>(option - words.begin() - 1);
    } else if (number && keyword == "slider") {
      value = std::min(std::max(*number, to_number(words[0]).value_or(0)), to_number(words[2]).value_or(0));
    } else if (number && *number >= 0 && *number < static_cast<double>(words.size() - 1)) {
      value = *number;
    }
  };
  take(words[keyword == "slider"]);
  if (const auto index = to_number(words[0]); index && keyword == "combobox") value = *index;
  for (const glsl::Definition& macro : macros) {
    if (macro.name == setting_macro(name, "").name) take(trimmed(macro.value, "\""));
  }
  if (type == "bool") return value != 0 ? "true" : "false";
  const std::string number = number_text(type == "int" || type == "uint" ? std::round(value) : value);
  return fill(type == "int" ? "({1})" : "{0}({1})", {type, number});
}

}  // namespace fogbow

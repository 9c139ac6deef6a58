#include "annotation/write.h"

#include <algorithm>

#include <cmath>

#include "base/numbers.h"
#include "base/word_set.h"

namespace fogbow {
namespace {

// The first of 1, 2, 5, 10, 20, … or their tenths that is at least `value`.
double round_up(double value) {
  double decade = 1;
  while (decade > value) decade /= 10;
  while (10 * decade <= value) decade *= 10;
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= value * (1 - 1e-6)) return factor * decade;
  }
  return 10 * decade;
}

bool names_a_color(std::string_view name) {
  return WordSet("col clr tint rgb background albedo").any_within(lower_case(name));
}

}  // namespace

std::string number_list(const Numbers& numbers, int digits) {
  std::string list;
  for (const double number : numbers)
    append_listed(list, digits > 0 ? number_text(number, digits) : number_text(number));
  return list;
}

std::string slider_for(double low, const Numbers& values, double high, int digits) {
  const auto each = [&](double end) { return number_list(Numbers(values.size(), end), digits); };
  return fill(values.size() == 1 ? "slider[{0}, {1}, {2}]" : "slider[({0}), ({1}), ({2})]",
              {each(low), number_list(values, digits), each(high)});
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
  const double least = std::ranges::min(values), most = std::ranges::max(values);
  const bool is_real = type.base == glsl::Base::real;
  if (is_real && type.rows >= 3 && least >= 0 && most <= 1 && names_a_color(name))
    return fill("color[{0}]", {number_list(values)});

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
  return slider_for(low, values, high);
}

}  // namespace fogbow

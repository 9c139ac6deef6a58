#include "lesson/parameter.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"

namespace fogbow {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

// "0.6,0.8,1", "#99ccff" or "#9cf". The # may be missing, or still escaped as in a query string.
std::optional<Value> interpret_color(std::string_view text, const std::vector<double>& numbers) {
  if (numbers.size() == 3) {
    if (!std::isfinite(numbers[0] + numbers[1] + numbers[2])) return {};
    return Value{numbers[0], numbers[1], numbers[2]};
  }
  Value color{};
  text.remove_prefix(text.starts_with('#') ? 1 : text.starts_with("%23") ? 3 : 0);
  if (text.size() != 3 && text.size() != 6) return {};
  for (size_t i = 0; i < 6; ++i) {
    const char letter = text[i * text.size() / 6];
    const size_t digit = kHexDigits.find(static_cast<char>(letter >= 'A' ? letter | 0x20 : letter));
    if (digit == kHexDigits.npos) return {};
    color[i / 2] = color[i / 2] * 16 + digit;
  }
  for (double& channel : color) channel /= 255;
  return color;
}

}  // namespace

Setting spelled(std::string_view name, std::string_view text, double (*read_number)(std::string_view)) {
  Setting setting{std::string(name), std::string(text), {}};
  for (const std::string_view piece : split(text, ',')) setting.numbers.push_back(read_number(piece));
  return setting;
}

Setting written(std::string_view name, std::string_view text) {
  return spelled(name, text, [](std::string_view piece) { return to_number(piece).value_or(NAN); });
}

std::optional<Value> interpret(const Parameter& parameter, const Setting& setting) {
  const std::string_view text = setting.text;
  switch (parameter.kind) {
    case Kind::number:
      if (setting.numbers.size() == 1 && std::isfinite(setting.numbers[0])) return Value{setting.numbers[0]};
      break;
    case Kind::color: return interpret_color(text, setting.numbers);
    case Kind::toggle:
      if (text == "true" || text == "1") return Value{1};
      if (text == "false" || text == "0") return Value{0};
      break;
    case Kind::choice:
      for (size_t i = 0; i < parameter.options.size(); ++i) {
        if (parameter.options[i] == text) return Value{static_cast<double>(i)};
      }
      break;
  }
  return {};
}

Value clamp(const Parameter& parameter, Value value) {
  for (size_t i = 0; i < (parameter.kind == Kind::color ? value.size() : 1); ++i) {
    value[i] =
        std::clamp(parameter.integer ? std::floor(value[i] + 0.5) : value[i], parameter.min, parameter.max);
  }
  return value;
}

Setting spell(const Parameter& parameter, const Value& value) {
  Setting setting{.name = parameter.name};
  switch (parameter.kind) {
    case Kind::number: setting.numbers.push_back(value[0]); break;
    case Kind::toggle: setting.text = value[0] != 0 ? "true" : "false"; break;
    case Kind::choice: setting.text = parameter.options[static_cast<size_t>(value[0])]; break;
    case Kind::color:
      setting.text = "#";
      for (const double channel : value) {
        const auto byte = static_cast<size_t>(std::floor(channel * 255 + 0.5));
        setting.text += kHexDigits[byte / 16];
        setting.text += kHexDigits[byte % 16];
      }
      break;
  }
  return setting;
}

}  // namespace fogbow

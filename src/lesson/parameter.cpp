#include "lesson/parameter.h"

#include <algorithm>
#include <cmath>

#include "glsl/text.h"

namespace fogbow {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";

// "0.6,0.8,1", "#99ccff" or "#9cf". The # may be missing, or still escaped as in a query string.
std::optional<Value> interpret_color(std::string_view text) {
  Value color{};
  if (const std::vector<std::string_view> channels = split(text, ','); channels.size() == color.size()) {
    for (size_t i = 0; i < color.size(); ++i) {
      const std::optional<double> channel = to_number(channels[i]);
      if (!channel) return {};
      color[i] = *channel;
    }
    return color;
  }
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

std::optional<Value> interpret(const Parameter& parameter, const Setting& setting) {
  const std::string_view text = setting.text;
  switch (parameter.kind) {
    case Kind::number:
      if (const std::optional<double> number = text.empty() ? setting.number : to_number(text)) {
        if (std::isfinite(*number)) return Value{*number};
      }
      break;
    case Kind::color: return interpret_color(text);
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
    case Kind::number: setting.number = value[0]; break;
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

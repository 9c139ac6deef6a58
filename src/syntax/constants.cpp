#include "syntax/constants.h"

#include <cmath>

#include "glsl/text.h"
#include "glsl/types.h"
#include "glsl/words.h"

namespace fogbow {

std::optional<double> literal_value(std::string_view text) {
  constexpr size_t kLongest = 40;
  if (text.empty() || text.size() > kLongest || (text[0] != '.' && (text[0] < '0' || text[0] > '9')))
    return std::nullopt;
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const size_t length = text.find_last_not_of(hexadecimal ? "uU" : "uUfFlL") + 1;
  if (length < text.size() && !is_one_of(text.substr(length), "f F u U lf LF")) return std::nullopt;
  const std::optional<double> value = to_number(text.substr(0, length));
  return value && std::isfinite(static_cast<float>(*value)) ? value : std::nullopt;
}

std::optional<double> constant_value(const Code& code, int begin, int end) {
  constexpr int kMostSteps = 8;
  double sign = 1;
  for (int step = 0; step < kMostSteps && begin < end; ++step) {
    const Lexeme& token = code[begin];
    if (token.text == "-" || token.text == "+") {
      if (token.text == "-") sign = -sign;
      ++begin;
    } else if (numeric_type(token.text)) {
      ++begin;
    } else if (token.text == "(" && token.partner == end - 1) {
      ++begin;
      --end;
    } else if (begin + 1 < end) {
      break;
    } else if (token.binding != kNone) {
      const Declaration& declaration = code.declarations[token.binding];
      if (declaration.storage != "const" || declaration.equals == kNone || declaration.twin != kNone) break;
      begin = declaration.equals + 1;
      end = declaration.end;
    } else {
      const auto macro = code.macros.find(token.text);
      const bool renames = macro != code.macros.end() && macro->second.body.size() == 1;
      const auto value = literal_value(renames ? macro->second.body[0].text : token.text);
      return value ? std::optional(sign * *value) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace fogbow

#include "glsl/text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

namespace fogbow {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const size_t length = std::min(text.find(separator), text.size());
    if (length > 0) pieces.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

std::optional<double> to_number(std::string_view text) {
  if (text.ends_with('f') && !text.contains('x') && !text.contains('X')) text.remove_suffix(1);
  const std::string terminated(text);
  char* end = nullptr;
  const double number = std::strtod(terminated.c_str(), &end);
  if (text.empty() || end != terminated.c_str() + terminated.size() || !std::isfinite(number)) return {};
  return number;
}

}  // namespace fogbow

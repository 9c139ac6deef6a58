// Sets of words, written as one string with spaces between them.
#pragma once

#include <string_view>

namespace fogbow {

constexpr bool is_one_of(std::string_view word, std::string_view words) {
  for (size_t start = 0, end = 0; end <= words.size(); ++end) {
    if (end < words.size() && words[end] != ' ') continue;
    if (end - start == word.size() && words.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

}  // namespace fogbow

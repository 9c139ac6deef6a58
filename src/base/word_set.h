// Sets of words, written as one string with spaces between them.
#pragma once

#include <cstdint>
#include <string_view>

namespace fogbow {

class WordSet {
 public:
  consteval WordSet(const char* words) : words_(words) {
    for (const char* at = words; *at; at = next(at)) hashes_ |= bit_of(word_at(at));
  }

  // Every token is tried against many sets, so most are turned away by their hash.
  constexpr bool contains(const std::string_view& word) const {
    if (!(hashes_ & bit_of(word))) return false;
    for (const char* at = words_; *at; at = next(at)) {
      if (*at == word[0] && word_at(at) == word) return true;
    }
    return false;
  }

  constexpr const char* text() const { return words_; }

  constexpr bool any_within(std::string_view text) const {
    for (const char* at = words_; *at; at = next(at)) {
      if (text.contains(word_at(at))) return true;
    }
    return false;
  }

 private:
  static constexpr uint32_t bit_of(std::string_view word) {
    return word.empty() ? 0 : 1U << (word.front() + 5 * word.size()) % 32;
  }

  static constexpr std::string_view word_at(const char* start) {
    const char* end = start;
    while (*end && *end != ' ') ++end;
    return {start, end};
  }

  static constexpr const char* next(const char* at) {
    while (*at && *at++ != ' ') continue;
    return at;
  }

  const char* words_;
  uint32_t hashes_ = 0;
};

constexpr bool is_one_of(const std::string_view& word, const WordSet& words) { return words.contains(word); }

}  // namespace fogbow

// Small operations on text.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace fogbow {

// The standard's own would make a view of the literal at each of some hundred comparisons.
bool operator==(const std::string_view& text, const char* literal);

// What takes the place of a hole: a text or a whole number. It only refers to a text, so it lasts one call.
class Argument {
 public:
  Argument(const char* text) : kind_(Kind::literal), literal_(text) {}
  Argument(const std::string& text) : kind_(Kind::string), string_(&text) {}
  Argument(const std::string_view& text) : kind_(Kind::view), view_(&text) {}
  Argument(std::integral auto number) : kind_(Kind::number), number_(static_cast<int>(number)) {}

  void append_to(std::string& text) const;

 private:
  enum class Kind { literal, string, view, number } kind_;
  union {
    const char* literal_;
    const std::string* string_;
    const std::string_view* view_;
    int number_;
  };
};

using Arguments = std::initializer_list<Argument>;

// Puts `arguments` in the holes {0} to {9} of `pattern`.
std::string fill(const char* pattern, const Arguments& arguments);
// Likewise, at the end of `text`.
void append(std::string& text, const char* pattern, const Arguments& arguments = {});

// Adds `item` to a comma-separated list.
void append_listed(std::string& list, const Argument& item);

// The pieces of `text` between separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

// Without the characters of `filler` at either end.
std::string_view trimmed(std::string_view text, const char* filler = " \t");

// Only the letters of ASCII change.
std::string lower_case(std::string_view text);

// Whether they differ only in case or, from four letters on, by one that is added, changed or out of turn.
bool is_slip_for(std::string_view typed, std::string_view meant);

int count_line_breaks(std::string_view text);

}  // namespace fogbow

#include "base/text.h"

#include <algorithm>

#include "base/numbers.h"

namespace fogbow {

bool operator==(const std::string_view& text, const char* literal) {
  for (const char letter : text) {
    if (*literal == '\0' || *literal != letter) return false;
    ++literal;
  }
  return *literal == '\0';
}

void Argument::append_to(std::string& text) const {
  switch (kind_) {
    case Kind::literal: text += literal_; break;
    case Kind::string: text += *string_; break;
    case Kind::view: text += *view_; break;
    case Kind::number: append_whole(text, number_); break;
  }
}

void append(std::string& text, const char* pattern, const Arguments& arguments) {
  for (const char* at = pattern; *at; ++at) {
    const size_t hole = at[0] == '{' && at[1] && at[2] == '}' ? at[1] - '0' : arguments.size();
    if (hole < arguments.size()) {
      arguments.begin()[hole].append_to(text);
      at += 2;
    } else {
      text += *at;
    }
  }
}

std::string fill(const char* pattern, const Arguments& arguments) {
  std::string text;
  append(text, pattern, arguments);
  return text;
}

void append_listed(std::string& list, const Argument& item) {
  if (!list.empty()) list += ", ";
  item.append_to(list);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const size_t length = std::min(text.find(separator), text.size());
    if (length > 0) pieces.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return pieces;
}

std::string_view trimmed(std::string_view text, const char* filler) {
  text.remove_prefix(std::min(text.find_first_not_of(filler), text.size()));
  return text.substr(0, text.find_last_not_of(filler) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter |= 0x20;
  }
  return lower;
}

bool is_slip_for(std::string_view typed, std::string_view meant) {
  if (typed.size() > meant.size() + 1 || meant.size() > typed.size() + 1) return false;
  const std::string a = lower_case(typed), b = lower_case(meant);
  // What is left of each, between the start and the end that they share.
  size_t start = 0, a_end = a.size(), b_end = b.size();
  while (start < a_end && start < b_end && a[start] == b[start]) ++start;
  while (start < a_end && start < b_end && a[a_end - 1] == b[b_end - 1]) --a_end, --b_end;
  const size_t left = std::max(a_end, b_end) - start;
  const bool is_swap = left == 2 && a_end == b_end && a[start] == b[start + 1] && a[start + 1] == b[start];
  return left == 0 || (std::max(a.size(), b.size()) >= 4 && (left == 1 || is_swap));
}

int count_line_breaks(std::string_view text) {
  int count = 0;
  for (const char letter : text) count += letter == '\n';
  return count;
}

}  // namespace fogbow

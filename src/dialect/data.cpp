#include "dialect/data.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"

namespace fogbow {
namespace {

constexpr int kDeepestData = 32;

void append_utf8(std::string& text, unsigned point) {
  const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr unsigned kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeads[more] | point >> 6 * more);
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> 6 * i & 0x3F));
}

class DataReader {
 public:
  explicit DataReader(std::string_view text) : text_(text) {}

  std::optional<Data> read() {
    Data data = read_block(-1, 0);
    return broken_ ? std::nullopt : std::optional(std::move(data));
  }

 private:
  char peek(size_t ahead = 0) const {
    return !broken_ && at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  int column() const { return static_cast<int>(at_ - line_start_); }

  // Passes spaces and comments, and returns whether anything follows.
  bool skip() {
    for (bool in_comment = false; peek(); ++at_) {
      in_comment = (in_comment || peek() == '#') && peek() != '\n';
      if (peek() == '\n') line_start_ = at_ + 1;
      if (!in_comment && static_cast<unsigned char>(peek()) > ' ') return true;
    }
    return false;
  }

  unsigned read_hexadecimal() {
    const std::string_view digits = text_.substr(at_, 4);
    at_ += digits.size();
    return static_cast<unsigned>(read_digits(digits, 16).value_or(0));
  }

  std::string read_quoted() {
    const char quote = text_[at_++];
    std::string text;
    while (peek() && peek() != quote) {
      const char c = text_[at_++], next = peek();
      if (c != '\\' || quote == '\'' || !next) {
        text += c;
        continue;
      }
      ++at_;
      if (next != 'u') {
        text += next == 'n'                  ? '\n'
                : next == 'r'                ? '\r'
                : next == 't'                ? '\t'
                : next == 'b' || next == 'f' ? ' '
                                             : next;
        continue;
      }
      unsigned point = read_hexadecimal();
      if (point >> 10 == 0x36 && peek() == '\\' && peek(1) == 'u') {
        at_ += 2;
        point = 0x10000 + ((point & 0x3FF) << 10 | (read_hexadecimal() & 0x3FF));
      }
      append_utf8(text, point);
    }
    broken_ |= peek() != quote;
    ++at_;
    return text;
  }

  std::string read_scalar(bool in_brackets) {
    if (peek() == '"' || peek() == '\'') return read_quoted();
    const size_t start = at_;
    const auto ends = [&] {
      return peek() == '\n' || (peek() == ':' && peek(1) <= ' ' && peek(1) >= 0) ||
             (peek() == ' ' && peek(1) == '#') || (in_brackets && std::string_view(",]}").contains(peek()));
    };
    while (peek() && !ends()) ++at_;
    return std::string(trimmed(text_.substr(start, at_ - start), " \t\r"));
  }

  // YAML's `&name` only labels what follows.
  void skip_anchor() {
    if (!skip() || peek() != '&') return;
    while (peek() > ' ') ++at_;
  }

  Data read_flow(int depth) {
    skip_anchor();
    broken_ |= !skip() || depth > kDeepestData;
    if (peek() != '[' && peek() != '{') return {.text = read_scalar(true)};
    const char closing = text_[at_++] == '[' ? ']' : '}';
    Data data;
    while (skip() && peek() != closing) {
      Data item = read_flow(depth + 1);
      if (skip() && peek() == ':') {
        ++at_;
        std::string key = std::move(item.text);
        item = read_flow(depth + 1);
        item.key = std::move(key);
      }
      data.items.push_back(std::move(item));
      broken_ |= !skip() || (peek() != ',' && peek() != closing);
      at_ += peek() == ',';
    }
    broken_ |= peek() != closing;
    ++at_;
    return data;
  }

  bool is_at_dash() const { return peek() == '-' && (peek(1) == ' ' || peek(1) == '\n'); }

  // The value that starts next, if that is further right than `outer`.
  Data read_block(int outer, int depth) {
    skip_anchor();
    broken_ |= depth > kDeepestData;
    if (!skip() || column() <= outer) return {};
    if (peek() == '[' || peek() == '{') return read_flow(depth);
    const int indent = column();
    const bool is_list = is_at_dash();
    Data data;
    while (skip() && column() == indent && is_at_dash() == is_list) {
      std::string key = is_list ? "" : read_scalar(false);
      if (!is_list && peek() != ':') return {.text = std::move(key), .items = std::move(data.items)};
      ++at_;
      skip_anchor();
      // A list may stand level with its key.
      data.items.push_back(read_block(indent - (!is_list && skip() && is_at_dash()), depth + 1));
      data.items.back().key = std::move(key);
    }
    return data;
  }

  std::string_view text_;
  size_t at_ = 0, line_start_ = 0;
  bool broken_ = false;
};

}  // namespace

const Data& Data::operator[](const char* name) const {
  static const Data kNothing;
  const auto found = std::ranges::find(items, name, &Data::key);
  return found == items.end() ? kNothing : *found;
}

const Data& Data::find(const char* name) const {
  const Data* found = &(*this)[name];
  for (size_t i = 0; i < items.size() && found->empty(); ++i) found = &items[i].find(name);
  return *found;
}

std::optional<Data> read_data(std::string_view text) { return DataReader(text).read(); }

}  // namespace fogbow

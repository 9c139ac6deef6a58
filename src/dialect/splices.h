// Changes to a text that is not preprocessed yet, made from its start to its end.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace fogbow {

class Splices {
 public:
  explicit Splices(std::string_view text) : text_(text) {}

  // Puts `with` in the place of bytes `begin` to `end`. Their line breaks stay, so later lines keep their
  // numbers.
  void replace(size_t begin, size_t end, std::string_view with) {
    result_.append(text_.substr(copied_, begin - copied_)).append(with);
    result_.append(count_line_breaks(text_.substr(begin, end - begin)), '\n');
    copied_ = end;
  }
  void insert(size_t at, std::string_view added) { replace(at, at, added); }

  std::string finish() { return std::move(result_.append(text_.substr(copied_))); }

 private:
  std::string_view text_;
  std::string result_;
  size_t copied_ = 0;
};

}  // namespace fogbow

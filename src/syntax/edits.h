// Changes to a text, made token by token and applied all at once. Whatever lies between tokens stays.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "syntax/code.h"

namespace fogbow {

// Starts every name that Fogbow adds to a shader. Before one of the author's names, it marks a renaming.
constexpr std::string_view kPrefix = "fogbow_";

inline std::string prefixed(std::string_view name) { return std::string(kPrefix) + std::string(name); }

// `text` with renamed names as the author wrote them.
std::string without_prefixes(std::string_view text);

class Edits {
 public:
  void replace(const Token& token, std::string_view text) { at(token).text = text; }
  void insert_before(const Token& token, std::string_view text) { at(token).before += text; }
  void insert_after(const Token& token, std::string_view text) { at(token).after += text; }
  // Removes tokens `first` to `last`, both included.
  void erase(const Code& code, int first, int last);
  void erase(const Directive& directive);

  // What the token reads as now, without insertions.
  std::string_view text_of(const Token& token) const;
  // `source` is the text that the tokens are views of.
  std::string apply(std::string_view source) const;

 private:
  struct Edit {
    std::string_view original;
    std::string before;
    std::optional<std::string> text;
    std::string after;
  };
  Edit& at(const Token& token);

  std::map<const char*, Edit> edits_;
  Edit nowhere_;  // takes the edits of the empty token that lies beyond both ends of the code
};

}  // namespace fogbow

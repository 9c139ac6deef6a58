#include "syntax/edits.h"

namespace fogbow {

std::string without_prefixes(std::string_view text) {
  std::string plain;
  for (size_t at = text.find(kPrefix); at != text.npos; at = text.find(kPrefix)) {
    plain += text.substr(0, at);
    text.remove_prefix(at + kPrefix.size());
  }
  return plain.append(text);
}

Edits::Edit& Edits::at(const Token& token) {
  if (token.text.empty()) return nowhere_;
  return edits_.try_emplace(token.text.data(), Edit{.original = token.text}).first->second;
}

void Edits::erase(const Code& code, int first, int last) {
  for (int i = first; i <= last; ++i) replace(code[i], "");
}

void Edits::erase(const Directive& directive) {
  replace(directive.hash, "");
  for (const Lexeme& token : directive.tokens) replace(token, "");
}

std::string_view Edits::text_of(const Token& token) const {
  const auto found = edits_.find(token.text.data());
  if (found == edits_.end()) return token.text;
  const std::optional<std::string>& text = found->second.text;
  return text ? *text : token.text;
}

std::string Edits::apply(std::string_view source) const {
  std::string result;
  const char* copied = source.data();
  for (const auto& [start, edit] : edits_) {
    result.append(copied, start);
    result += edit.before;
    result += edit.text ? *edit.text : edit.original;
    result += edit.after;
    copied = start + edit.original.size();
  }
  return result.append(copied, source.data() + source.size());
}

}  // namespace fogbow

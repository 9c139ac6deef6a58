// Splits GLSL into tokens. Any bytes at all are accepted, in time linear in their number.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace fogbow {

enum class TokenKind {
  word,     // a name or keyword
  number,   // with its exponent and suffix, without a sign
  symbol,   // one ASCII character
  comment,  // with its delimiters, without the line break
  hash,     // the # that opens a directive
  foreign,  // one character outside ASCII
};

// Tokens are views of the source, so a token's place in it is `offset(source, token)`.
struct Token {
  TokenKind kind;
  std::string_view text;
  int line;           // from 1
  bool in_directive;  // from a hash to the end of its line, continuations included
};

using Tokens = std::span<const Token>;

std::vector<Token> tokenize(std::string_view source);

inline size_t offset(std::string_view source, const Token& token) {
  return token.text.data() - source.data();
}

// The directive that opens `tokens`, from its hash to its last token.
Tokens directive_at(Tokens tokens);

}  // namespace fogbow

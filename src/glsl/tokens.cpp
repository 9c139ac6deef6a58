#include "glsl/tokens.h"

namespace fogbow {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word(char c) { return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

struct Lexeme {
  TokenKind kind;
  size_t length;
};

// The token at the start of `text`, which is not empty and does not start with a space.
Lexeme scan(std::string_view text) {
  const auto run = [text](TokenKind kind, auto continues) {
    size_t length = 1;
    while (length < text.size() && continues(text[length], text[length - 1])) ++length;
    return Lexeme{kind, length};
  };
  const char second = text.size() > 1 ? text[1] : '\0';
  if (text[0] == '/' && second == '/') return run(TokenKind::comment, [](char c, char) { return c != '\n'; });
  if (text[0] == '/' && second == '*') {
    const size_t close = text.find("*/", 2);
    return {TokenKind::comment, close == text.npos ? text.size() : close + 2};
  }
  if (is_digit(text[0]) || (text[0] == '.' && is_digit(second))) {
    const bool hexadecimal = text[0] == '0' && (second == 'x' || second == 'X');
    return run(TokenKind::number, [hexadecimal](char c, char before) {
      const bool exponent_sign = (c == '+' || c == '-') && (before == 'e' || before == 'E') && !hexadecimal;
      return is_word(c) || c == '.' || exponent_sign;
    });
  }
  if (is_word(text[0])) return run(TokenKind::word, [](char c, char) { return is_word(c); });
  if (text[0] & 0x80) return run(TokenKind::foreign, [](char c, char) { return (c & 0xC0) == 0x80; });
  return {TokenKind::symbol, 1};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  tokens.reserve(source.size());
  int line = 1;
  bool line_is_blank = true;
  bool in_directive = false;
  while (!source.empty()) {
    size_t length = 1;
    if (source[0] == '\\' && source.starts_with("\\\n")) {
      length = 2;
    } else if (source[0] == '\n') {
      line_is_blank = true;
      in_directive = false;
    } else if (!is_space(source[0])) {
      Lexeme lexeme = scan(source);
      if (source[0] == '#' && line_is_blank) {
        lexeme.kind = TokenKind::hash;
        in_directive = true;
      }
      line_is_blank = line_is_blank && lexeme.kind == TokenKind::comment;
      length = lexeme.length;
      tokens.push_back({lexeme.kind, source.substr(0, length), line, in_directive});
    }
    for (size_t i = 0; i < length; ++i) line += source[i] == '\n';
    source.remove_prefix(length);
  }
  return tokens;
}

Tokens directive_at(Tokens tokens) {
  size_t count = 1;
  while (count < tokens.size() && tokens[count].in_directive && tokens[count].kind != TokenKind::hash)
    ++count;
  return tokens.first(count);
}

}  // namespace fogbow

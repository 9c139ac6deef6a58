#include "glsl/lexer.h"

#include <algorithm>

namespace fogbow::glsl {
namespace {

constexpr std::string_view kContinuation = "\\\n";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

struct Scanned {
  Token::Kind kind;
  size_t length;
};

// The token at the start of `text`, which is not empty and does not start with a space.
Scanned scan(std::string_view text, bool comments_continue) {
  using enum Token::Kind;
  const auto run = [text](auto continues) {
    size_t length = 1;
    while (length < text.size() && continues(text[length], text[length - 1])) ++length;
    return length;
  };
  const char first = text[0], second = text.size() > 1 ? text[1] : '\0';
  if (is_letter(first)) return {word, run([](char c, char) { return is_letter(c) || is_digit(c); })};
  if (is_digit(first) || (first == '.' && is_digit(second))) {
    const bool hexadecimal = first == '0' && (second | 0x20) == 'x';
    return {number, run([hexadecimal](char c, char before) {
              const bool exponent_sign = (c == '+' || c == '-') && (before | 0x20) == 'e' && !hexadecimal;
              return is_letter(c) || is_digit(c) || c == '.' || exponent_sign;
            })};
  }
  if (first == '/' && second == '/') {
    return {comment, run([=](char c, char before) {
              return c != '\r' && (c != '\n' || (comments_continue && before == '\\'));
            })};
  }
  if (first == '/' && second == '*') return {comment, std::min(text.find("*/", 2), text.size() - 2) + 2};
  if (first == '"') {
    const size_t close = text.find_first_of("\"\n", 1);
    return close != text.npos && text[close] == '"' ? Scanned{quoted, close + 1} : Scanned{stray, 1};
  }
  if (first == '(' || first == ')' || first == ',' || first == ';') return {symbol, 1};
  if (text.starts_with("<<=") || text.starts_with(">>=")) return {symbol, 3};
  if (second == '=' && std::string_view("+-*/%&|^<>=!").contains(first)) return {symbol, 2};
  if (second == first && std::string_view("+-&|^<>#").contains(first)) return {symbol, 2};
  if (std::string_view("(),;.=*+-{}[]/<>?:!&|^%~#").contains(first)) return {symbol, 1};
  return {stray, run([first](char c, char) { return (first & 0x80) && (c & 0xC0) == 0x80; })};
}

// Whether only continuations part two tokens that are one without them.
bool are_halves(const Token& left, const Token& right) {
  const auto is_run = [](const Token& token) { return token.is_word() || token.kind == Token::Kind::number; };
  return !right.spaced && left.end < right.begin && is_run(left) && is_run(right);
}

}  // namespace

std::vector<Token> lex(std::string_view text, Spellings& spellings, bool comments_continue) {
  std::vector<Token> tokens;
  tokens.reserve(text.size() / 3);
  Token next{.opens_line = true, .place = 1};
  for (size_t at = 0, length = 0; at < text.size(); at += length) {
    const std::string_view rest(text.begin() + at, text.end());
    if (is_space(rest[0])) {
      length = 1;
      next.spaced = true;
      next.opens_line |= rest[0] == '\n' || rest[0] == '\r';
      next.place.line += rest[0] == '\n';
    } else if (rest[0] == '\\' && rest.starts_with(kContinuation)) {
      length = kContinuation.size();
      ++next.place.line;
    } else {
      const Scanned scanned = scan(rest, comments_continue);
      length = scanned.length;
      next.kind = scanned.kind;
      next.text = {rest.data(), length};
      next.begin = static_cast<int>(at);
      next.end = static_cast<int>(at + length);
      if (!tokens.empty() && are_halves(tokens.back(), next)) {
        Token& left = tokens.back();
        if (spellings.empty() || left.text.data() != spellings.back().data())
          spellings.emplace_back(left.text);
        left.text = spellings.back().append(next.text);
        left.end = next.end;
      } else {
        tokens.push_back(next);
      }
      next.spaced = next.kind == Token::Kind::comment;
      next.opens_line &= next.spaced;
      if (next.kind == Token::Kind::comment) next.place.line += count_line_breaks(next.text);
    }
  }
  return tokens;
}

bool needs_space(const Token& left, const Token& right) {
  return left.text.data() + left.text.size() != right.text.data();
}

std::string spelled(Tokens tokens) {
  std::string text;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 && needs_space(tokens[i - 1], tokens[i])) text += ' ';
    text += tokens[i].text;
  }
  return text;
}

}  // namespace fogbow::glsl

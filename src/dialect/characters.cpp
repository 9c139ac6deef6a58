// What happens to code on its way through editors, blogs and input methods: what is harmless is mended, and
// the rest is named.
#include <algorithm>
#include <utility>

#include "base/word_set.h"
#include "dialect/port.h"
#include "dialect/wrappers.h"

namespace fogbow {
namespace {

using glsl::Token;

// The character at the start of `text`, as UTF-8.
std::string_view first_character(std::string_view text) {
  size_t length = 1;
  while (length < text.size() && (text[0] & 0x80) && (text[length] & 0xC0) == 0x80) ++length;
  return text.substr(0, length);
}

char32_t code_point(std::string_view character) {
  if (character.size() == 1 || character.size() > 4) return static_cast<unsigned char>(character[0]);
  char32_t point = character[0] & (0x7F >> character.size());
  for (const char byte : character.substr(1)) point = point << 6 | (byte & 0x3F);
  return point;
}

bool is_odd_space(char32_t c) {
  return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 ||
         c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000;
}

// With Ctrl-Z, which ends a DOS file.
bool is_invisible(char32_t c) {
  return c == 0x1A || c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
         c == 0x2060 || c == 0xFEFF;
}

// The ASCII character that a look-alike stands for, or 0.
char ascii_twin(char32_t c) {
  if (c >= 0xFF01 && c <= 0xFF5E) return static_cast<char>(c - 0xFF01 + '!');
  if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212) return '-';
  switch (c) {
    case U'。': return '.';
    case U'、': return ',';
    case U'【': return '[';
    case U'】': return ']';
    case U'×': return '*';
    case 0x37E: return ';';  // the Greek question mark
    default: return 0;
  }
}

bool is_curly_quote(char32_t c) { return c >= 0x2018 && c <= 0x201F; }

// Calls `visit(character, quoted)` for each character of a token. Only comments have quotations.
void for_each_character(std::string_view text, auto visit) {
  bool quoted = false, escaped = false;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    if (character == "\"" && !escaped) quoted = !quoted;
    escaped = character == "\\" && !escaped;
    visit(character, quoted);
    text.remove_prefix(character.size());
  }
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  for_each_character(text, [&plain](std::string_view character, bool quoted) {
    const char32_t c = quoted ? 'x' : code_point(character);
    if (!is_invisible(c)) plain += is_odd_space(c) ? " " : character;
  });
  return plain;
}

// An annotation or a default. Other comments are prose, and stay as they are.
bool is_read_by_fogbow(std::string_view comment) {
  const size_t first = comment.find_first_not_of(" \t", 2);
  return comment.contains("//!") || (first != comment.npos && comment[first] == '=');
}

// Returns whether the character is a look-alike, and so was reported.
bool refuse_look_alike(Diagnostics& diagnostics, Place place, std::string_view character) {
  const char32_t c = code_point(character);
  const char twin = ascii_twin(c);
  if (is_curly_quote(c)) {
    diagnostics.error(place, "curly-quote", {character});
  } else if (twin && c >= 0x3000) {
    diagnostics.error(place, "full-width", {character, std::string_view(&twin, 1)});
  } else if (twin) {
    diagnostics.error(place, "typographic", {character, std::string_view(&twin, 1)});
  }
  return twin || is_curly_quote(c);
}

// No statement starts with a whole number, unless an operator follows it.
bool is_line_number(glsl::Tokens tokens, size_t index) {
  const Token &token = tokens[index], &before = tokens[index - 1];
  return token.kind == Token::Kind::number && token.opens_line && token.text[0] != '.' &&
         (before.kind == Token::Kind::end || is_one_of(before.text, "; { }")) &&
         !is_one_of(tokens[index + 1].text, "< > = ! + - * / ? , }");
}

void refuse_in_comment(const Token& comment, Diagnostics& diagnostics) {
  if (comment.text.starts_with("/*") && (comment.text.size() < 4 || !comment.text.ends_with("*/")))
    diagnostics.error(comment.place, "open-comment");
  // `//! 注意：…` is prose.
  const bool meant_as_annotation = comment.text.starts_with("//！") && comment.text.contains('[');
  if (!comment.text.starts_with("//!") && !meant_as_annotation) return;
  if (comment.text.contains("\uFFFD")) diagnostics.warn(comment.place, "garbled-annotation");
  if (!comment.text.contains('[') && !comment.text.contains('=') && !comment.text.contains("【")) return;
  const std::string_view annotation = comment.text.substr(0, comment.text.find(" //"));
  bool reported = false;
  for_each_character(annotation, [&](std::string_view character, bool quoted) {
    if (!quoted && !reported) reported = refuse_look_alike(diagnostics, comment.place, character);
  });
}

}  // namespace

std::string clean_characters(std::string_view source, int file, Diagnostics& diagnostics) {
  if (source.starts_with("\uFEFF")) source.remove_prefix(3);
  std::string text;
  for (size_t i = 0; i < source.size(); ++i) {
    if (source[i] != '\r') {
      text += source[i];
    } else if (!source.substr(i).starts_with("\r\n")) {
      text += '\n';
    }
  }

  // Most files are plain ASCII, and need not be taken apart.
  if (std::ranges::none_of(text, [](char byte) { return (byte & 0x80) || is_invisible(byte); })) return text;

  std::string cleaned;
  size_t copied = 0;
  glsl::Spellings spellings;
  for (const Token& token : glsl::lex(text, spellings, false)) {
    const bool is_comment = token.kind == Token::Kind::comment;
    if (!is_comment && token.kind != Token::Kind::stray) continue;
    const std::string plain = with_plain_spaces(token.text);
    if (plain == token.text || (is_comment && !is_read_by_fogbow(plain))) continue;
    if (copied == 0) diagnostics.note({token.place.line, file}, "odd-spaces");
    cleaned.append(text, copied, token.begin - copied).append(plain);
    copied = token.end;
  }
  return cleaned.append(text, copied);
}

void refuse_paste_faults(const glsl::Source& source, bool is_broken, Diagnostics& diagnostics) {
  for (const glsl::Comment& comment : source.comments) refuse_in_comment(comment.token, diagnostics);
  const glsl::Tokens tokens = source.tokens;
  Place reported;
  for (size_t i = source.start; is_broken && i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (is_line_number(tokens, i)) return diagnostics.error(token.place, "line-numbers");
    if (token.text == "`") return diagnostics.error(token.place, "backticks");
    if (token.text == "&" && is_one_of(tokens[i + 1].text, "lt gt amp nbsp") && tokens[i + 2].text == ";")
      return diagnostics.error(token.place, "html-escape", {tokens[i + 1].text});
    if (token.text[0] == '\0') return diagnostics.error(token.place, "zero-bytes");
    if (const char32_t c = code_point(token.text); token.kind == Token::Kind::stray && (c < ' ' || c == 0x7F))
      return diagnostics.error(token.place, "control-character", {c});
    if (!(token.text[0] & 0x80) || std::exchange(reported, token.place) == token.place) continue;
    if (!refuse_look_alike(diagnostics, token.place, token.text))
      diagnostics.error(token.place, "not-ascii", {token.text});
  }
}

}  // namespace fogbow

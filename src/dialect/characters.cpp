// What happens to code on its way through editors, blogs and input methods: what is harmless is mended, and
// the rest is named.
#include <algorithm>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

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
  return comment.starts_with("//!") || (first != comment.npos && comment[first] == '=');
}

// Returns whether the character is a look-alike, and so was reported.
bool refuse_look_alike(Diagnostics& diagnostics, int line, std::string_view character) {
  const char32_t c = code_point(character);
  const char twin = ascii_twin(c);
  if (is_curly_quote(c)) {
    diagnostics.error(line, "curly-quote", {character});
  } else if (twin && c >= 0x3000) {
    diagnostics.error(line, "full-width", {character, {&twin, 1}});
  } else if (twin) {
    diagnostics.error(line, "typographic", {character, {&twin, 1}});
  }
  return twin || is_curly_quote(c);
}

// No statement starts with a whole number, unless an operator follows it.
bool is_line_number(const Code& code, int index) {
  const Lexeme& token = code[index];
  const Lexeme& before = code[index - 1];
  if (token.kind != TokenKind::number || token.text[0] == '.' || before.line == token.line) return false;
  const bool in_block = code[token.scope].text == "{" && !is_one_of(code[token.scope - 1].text, "= , {");
  const bool starts_statement = index == 0 || is_one_of(before.text, "; { }");
  return (token.scope == kNone || in_block) && starts_statement &&
         !is_one_of(code[index + 1].text, "< > = ! + - * / ? ,");
}

void refuse_in_comments(Draft& draft) {
  for (const Token& comment : draft.code.comments) {
    if (comment.text.starts_with("/*") && (comment.text.size() < 4 || !comment.text.ends_with("*/")))
      draft.diagnostics.error(comment.line, "open-comment");
    const bool meant_as_annotation = comment.text.starts_with("//！") && comment.text.contains('[');
    if (!is_annotation(comment) && !meant_as_annotation) continue;
    if (comment.text.contains("\uFFFD")) {
      draft.diagnostics.warn(comment.line, "garbled-annotation");
    }
    bool reported = false;
    for_each_character(comment.text, [&](std::string_view character, bool quoted) {
      if (!quoted && !reported) reported = refuse_look_alike(draft.diagnostics, comment.line, character);
    });
  }
}

}  // namespace

std::string clean_characters(std::string_view source, Diagnostics& diagnostics) {
  if (source.starts_with("\uFEFF")) source.remove_prefix(3);
  std::string text;
  for (size_t i = 0; i < source.size(); ++i) {
    if (source[i] != '\r') {
      text += source[i];
    } else if (!source.substr(i).starts_with("\r\n")) {
      text += '\n';
    }
  }

  std::string cleaned;
  size_t copied = 0;
  int first_line = 0;
  for (const Token& token : tokenize(text)) {
    const bool may_be_odd = token.kind == TokenKind::comment || token.kind == TokenKind::foreign;
    if (!may_be_odd && !is_invisible(token.text[0])) continue;
    const std::string plain = with_plain_spaces(token.text);
    if (plain == token.text || (token.kind == TokenKind::comment && !is_read_by_fogbow(plain))) continue;
    cleaned.append(text, copied, offset(text, token) - copied).append(plain);
    copied = offset(text, token) + token.text.size();
    if (first_line == 0) first_line = token.line;
  }
  if (first_line > 0) {
    diagnostics.note(first_line, "odd-spaces");
  }
  return cleaned.append(text, copied);
}

void refuse_paste_faults(Draft& draft) {
  const Code& code = draft.code;
  Diagnostics& diagnostics = draft.diagnostics;
  int reported_line = 0;
  const auto refuse_foreign = [&](const Lexeme& token) {
    if (token.kind != TokenKind::foreign || !token.stages || token.line == reported_line) return;
    reported_line = token.line;
    if (refuse_look_alike(diagnostics, token.line, token.text)) return;
    diagnostics.error(token.line, "not-ascii", {token.text});
  };

  for (int i = 0; i < code.size(); ++i) {
    const Lexeme& token = code[i];
    if (is_line_number(code, i)) {
      return diagnostics.error(token.line, "line-numbers");
    }
    if (token.text == "`") {
      return diagnostics.error(token.line, "backticks");
    }
    if (token.text == "&" && is_one_of(code[i + 1].text, "lt gt amp nbsp") && code[i + 1].binding == kNone &&
        code[i + 2].text == ";") {
      return diagnostics.error(token.line, "html-escape", {code[i + 1].text});
    }
    if (!token.text.empty() && token.text[0] == '\0') {
      return diagnostics.error(token.line, "zero-bytes");
    }
    refuse_foreign(token);
  }
  for (const Directive& directive : code.directives) {
    if (is_one_of(directive.name, "pragma error")) continue;
    for (const Lexeme& token : directive.tokens) refuse_foreign(token);
  }
  refuse_in_comments(draft);
}

}  // namespace fogbow

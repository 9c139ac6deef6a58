// Splits GLSL into tokens. Any bytes at all are accepted, in time linear in their number.
#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace fogbow::glsl {

struct Token {
  enum class Kind : uint8_t {
    end,      // lies after the last token
    word,     // a name or keyword
    number,   // with its exponent and suffix, without a sign
    symbol,   // an operator or a bracket
    quoted,   // a string, with its quotes
    comment,  // with its delimiters, without the line break
    stray,    // one character that GLSL has no use for
  };

  std::string_view text;
  Kind kind = Kind::end;
  bool opens_line = false;  // nothing but comments stands before it
  bool spaced = false;      // white space or a comment stands before it
  bool expanded = false;    // it came out of a macro, from the body or from an argument
  bool spent = false;       // it names the macro that it came out of, and so stays as it is
  // Where the author wrote it. For a token of a macro's body, where the macro is used.
  Place place;
  int begin = 0, end = 0;  // bytes of that file

  bool is_word() const { return kind == Kind::word; }
};

using Tokens = std::span<const Token>;

// Holds the texts that stand in no file, such as that of a word which a backslash carries over two lines.
using Spellings = std::list<std::string>;

// Tokens are views of `text`, whose lines end in \n. A \r ends a line without counting it, so that lines can
// be added to a file and leave the author's their numbers. Before ES 3.00 a backslash did not continue a
// comment.
std::vector<Token> lex(std::string_view text, Spellings& spellings, bool comments_continue = true);

// Tokens as one line of text, with a space wherever there was one or two might run together.
std::string spelled(Tokens tokens);
bool needs_space(const Token& left, const Token& right);

}  // namespace fogbow::glsl

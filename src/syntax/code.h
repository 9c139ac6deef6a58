// A shader's tokens with just enough structure to rewrite them: stages, brackets, statements, macros and
// declarations. It is not a parse tree: any text has one, built in linear time and without recursion.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "glsl/job.h"
#include "glsl/tokens.h"

namespace fogbow {

// A set of stages.
using Stages = unsigned;
constexpr Stages kVertex = 1, kFragment = 2;

// In place of an index.
constexpr int kNone = -1;

struct Lexeme : Token {
  Stages stages = 0;         // those that may compile it
  bool conditional = false;  // under an #if that only the compiler can decide
  int scope = kNone;         // the innermost open bracket; a bracket lies outside its own pair
  int partner = kNone;       // the other bracket of a pair, or the end of the code if there is none
  int last = kNone;          // the last token of the statement that would start here
  int binding = kNone;       // the declaration that a name refers to

  bool is_word() const { return kind == TokenKind::word; }
};

struct Directive {
  Lexeme hash;
  std::string_view name;
  std::vector<Lexeme> tokens;  // after the hash, without comments
  int position;                // the token of the code that follows it
};

struct Macro {
  bool has_parameters;
  std::vector<Lexeme> body;  // without the uses of its parameters
};

// One declared name: a variable, parameter, member or function. The numbers index tokens.
struct Declaration {
  int start;  // the first qualifier, which the names of a comma list share
  int type;
  int name;
  int equals = kNone;
  int end = kNone;           // the comma, semicolon or bracket after it
  int size = kNone;          // the [ of an array
  int twin = kNone;          // the previous declaration of this name in this scope, as under another #if
  std::string_view storage;  // const, uniform, in, out, inout, attribute, varying or nothing
  bool function = false;
};

struct Code {
  // An empty token when `index` is out of range, so that looking around needs no checks.
  const Lexeme& operator[](int index) const;
  int size() const { return static_cast<int>(tokens.size()); }
  bool is_global(const Declaration& declaration) const { return tokens[declaration.name].scope == kNone; }

  // The declared type, seen through a macro that merely renames one.
  std::string_view type_of(const Declaration& declaration) const;
  // The { that opens a function's body, or kNone for a prototype or a variable.
  int body_of(const Declaration& declaration) const;

  std::string_view source;
  Stages stages = 0;           // the vertex stage is there if a directive mentions VERTEX
  std::vector<Lexeme> tokens;  // all but comments, directives and branches that no stage takes
  std::vector<Token> comments;
  std::vector<Directive> directives;
  std::unordered_map<std::string_view, Macro> macros;
  std::vector<Declaration> declarations;
  // The words of the code and of its macros that the author does not declare: keywords, built-ins and
  // inputs. Each has the stages in which that is so, and `called` if a bracket follows.
  struct Use : Lexeme {
    bool called;
  };
  std::vector<Use> undeclared;
};

Job<Code> read_code(std::string_view source);

// The last passes of read_code. They fill in `declarations`, each token's `binding`, and `undeclared`.
void list_declarations(Code& code);
void bind_names(Code& code);
void list_undeclared(Code& code);

// Whether a word of a directive or of a macro's body is followed by a bracket.
inline bool is_called(const std::vector<Lexeme>& tokens, size_t index) {
  return index + 1 < tokens.size() && tokens[index + 1].text == "(";
}

}  // namespace fogbow

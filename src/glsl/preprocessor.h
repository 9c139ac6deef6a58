// Runs the directives of a file, and expands its macros. Time and memory are linear in what is read and made.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/lexer.h"

namespace fogbow::glsl {

// Past one of these, the file is refused at once.
inline constexpr int kMostExpandedTokens = 1'000'000;  // that macros and includes may copy, in all
inline constexpr int kDeepestMacroCall = 128;          // of a macro within the argument of another
inline constexpr int kMostMacroParameters = 128;
inline constexpr int kDeepestInclude = 16;
inline constexpr int kMostFiles = 64;

struct File {
  std::string name;  // a path or URL, which its own includes are relative to
  std::string text;
};

// The main file first, then any that it may include. Place::file is an index into these.
using Files = std::span<const File>;

enum class Stage { vertex, fragment };

struct Definition {
  std::string name;
  std::string value = "1";
};

// Stands in for the #define at that place: what follows the macro's name, or nothing to leave it undefined.
struct Redefinition {
  Place place;
  std::optional<std::string> value;
};

struct Options {
  Stage stage = Stage::fragment;  // decides what `varying` means
  // Defined before the first line, beside GL_ES, GL_FRAGMENT_PRECISION_HIGH and __VERSION__, which is 300.
  std::vector<Definition> macros;
  // Declarations that a host makes unasked, in a scope around the file's own. Their file is kAddedFile.
  std::string_view host;
  // Code that a host puts after the author's, and that sees the author's macros. Its file is kAddedFile too.
  std::string_view epilogue;
  std::vector<Redefinition> redefinitions;
  // Whether #line sets places, as it should in what `print` wrote. An author's own is passed over.
  bool obeys_line = false;
  bool comments_continue = true;
};

struct Comment {
  Token token;
  bool live = true;  // it stands in a branch that is taken
  int next = 0;      // index of the token that follows it in Source::tokens
};

struct Directive {
  Place place;
  int last_line = 0;
  std::string_view name;
  std::vector<Token> arguments;  // as written, without comments
  bool live = true;    // the code around it, or around its #if … #endif, is in a branch that is taken
  bool taken = false;  // of #if, #ifdef, #ifndef, #elif and #else: the lines that follow are compiled
  int comment = -1;    // index of the comment that ends it, if one does
};

// A file after preprocessing. It views the files and the host's text, which have to outlive it.
struct Source {
  Source() = default;
  Source(Source&&) = default;
  Source& operator=(Source&&) = default;

  // The built-in variables, from `host_start` on the host's declarations, and from `start` on the author's.
  // Each of the two parts closes with a token of the kind `end`.
  std::vector<Token> tokens;
  int host_start = 0, start = 0, epilogue_start = 0;
  // In the order in which they were met, in every branch.
  std::vector<Comment> comments;
  std::vector<Directive> directives;
  std::vector<Token> undefined;  // names whose value an #if took to be 0

  Stage stage = Stage::fragment;
  int version = 0;  // as #version gives it, or 0
  bool es = false;
  Spellings spellings;
};

Source preprocess(Files files, const Options& options, Diagnostics& diagnostics);

// The files that one file includes, in any of its branches, so that they can be fetched before it is read.
std::vector<std::string> includes_of(const File& file);

// The name of the file that `#include "path"` means within the file called `from`.
std::string resolve_path(std::string_view from, std::string_view path);

}  // namespace fogbow::glsl

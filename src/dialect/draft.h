// A shader on its way to GLSL ES 3.00, and the passes that take it there.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "glsl/diagnostics.h"
#include "syntax/code.h"
#include "syntax/edits.h"

namespace fogbow {

struct Draft {
  Draft(Code read, Diagnostics& diagnostics);

  // Reports a rewrite, once a line. A rewrite that is made all over a file is reported for its first few
  // lines.
  void note(int line, Phrase phrase, Arguments arguments = {});
  // Replaces a token and says so.
  void respell(const Token& token, std::string_view text);
  // Takes a variable out of its declaration.
  void remove(const Declaration& declaration) { removed.insert(declaration.name); }
  // The `//` comment that ends a line, if there is one.
  const Token* comment_on(int line) const;
  const Token* annotation_of(const Declaration& declaration) const;
  // The name of a uniform that holds the clock, or the picture's size, which the header then declares.
  std::string_view need_time();
  std::string_view need_resolution();

  struct Addition {
    Stages stages;
    std::string text;  // whole lines, without the last line break
  };

  const Code code;
  Diagnostics& diagnostics;
  Edits edits;
  bool is_es3 = false;           // the author says `#version 300 es`
  bool needs_preamble = false;   // line 1 is not that, or a precision is missing
  std::vector<Addition> header;  // after the version and precisions
  std::vector<Addition> footer;
  std::vector<Addition> setup;             // statements that run before the author's main
  std::vector<std::string_view> supplied;  // the inputs that the header declares
  std::unordered_set<int> removed;

 private:
  std::string_view need_uniform(std::string_view type, std::span<const std::string_view> aliases,
                                std::string_view& chosen);

  struct Noted {
    int line = 0;
    int count = 0;
  };
  std::map<std::string, Noted> noted_;
  std::unordered_map<int, const Token*> line_comments_;
  std::string_view time_, resolution_;
};

inline bool is_annotation(const Token& comment) { return comment.text.starts_with("//!"); }

// Mends line ends, and the odd spaces that come with text copied from a page.
std::string clean_characters(std::string_view source, Diagnostics& diagnostics);

// The passes, in the order in which they run.
void refuse_paste_faults(Draft& draft);
void refuse_other_languages(Draft& draft);
void adapt_directives(Draft& draft);
void adapt_names(Draft& draft);
void adapt_desktop_syntax(Draft& draft);
void declare_inputs(Draft& draft);
void adapt_defaults(Draft& draft);
void defer_initialisers(Draft& draft);
void add_entry_point(Draft& draft);
void warn_of_traps(Draft& draft);

// Whether the figure sets a uniform of this name by itself.
bool is_input(std::string_view name);

}  // namespace fogbow

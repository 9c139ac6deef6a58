// One stage as it is being ported to GLSL ES 3.00, and the passes that port it.
#pragma once

#include <string>

#include "dialect/reading.h"
#include "glsl/edits.h"

namespace fogbow {

struct Port {
  Port(const Reading& reading, std::span<const glsl::Definition> macros, Diagnostics& diagnostics);

  // Reports a rewrite. One that is made all over a file is reported for its first few lines.
  void note(const Place& place, Phrase phrase, const Arguments& arguments = {});
  // Replaces a token and says so.
  void respell(int token, std::string_view text);
  // The `//` comment that ends a line, or null.
  const glsl::Comment* comment_on(Place place) const;
  // That after a variable's declaration.
  const glsl::Comment* comment_of(const glsl::Symbol& variable) const;
  bool is_annotated(const glsl::Symbol& variable) const;
  // Puts a declaration on a line of its own, at file scope, before the code that `token` is part of.
  void declare(int token, Place place, std::string_view text);
  // A line that is none of the author's, and that no other declaration has.
  Place added_place() { return {++added_lines_, kAddedFile}; }
  // Where to declare a variable anew with an annotation, which speaks for its whole line: its own, if it is
  // alone there.
  Place place_for(const glsl::Symbol& variable);
  // Has a statement run before the author's main.
  void run_first(Place place, std::string_view statement);
  std::string_view name_of(const glsl::Symbol& symbol) const;  // as it will be compiled

  // What becomes of a variable's declaration.
  enum class Fate {
    kept,
    plain,    // it loses its `const` or `uniform`
    removed,  // something else declares it
  };

  const Reading& reading;
  const glsl::Shader& shader;
  std::span<const glsl::Definition> macros;
  Diagnostics& diagnostics;
  glsl::Edits edits;
  std::string header;  // whole lines
  std::string setup;
  Map<const glsl::Symbol*, std::string> names;  // of those that are renamed
  Map<const glsl::Symbol*, Fate> fates;

 private:
  Map<std::string_view, int> noted_;  // how often, by phrase
  Map<Place, const glsl::Comment*> line_comments_;
  int added_lines_ = 10'000;  // past those of the header
};

// Reports why a stage cannot be translated, by its cause where that is known. Returns whether it can.
bool is_translatable(const Reading& reading, Diagnostics& diagnostics);
// Part of that: names what went wrong when the code was copied, if anything did.
void refuse_paste_faults(const glsl::Source& source, bool is_broken, Diagnostics& diagnostics);

// The type of sampler that stands in for this one; for most, their own.
std::string_view sampler_for(std::string_view type);

// The annotation, if any, for a sampler that the host declares. Says what it will hold.
std::string stand_in_for(Port& port, const glsl::Symbol& sampler, Place first_use);

// The passes, in the order in which they run.
void note_directives(Port& port);
void choose_names(Port& port);
void adapt_qualifiers(Port& port);
void adapt_expressions(Port& port);
void adapt_outputs(Port& port);
void adapt_samplers(Port& port);
void supply_inputs(Port& port);
void make_controls(Port& port);
void defer_initialisers(Port& port);
void rewrite_declarations(Port& port);

}  // namespace fogbow

// Turns one stage of a shader, in any common dialect, into GLSL ES 3.00 that declares all that it uses.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "glsl/tree.h"

namespace fogbow {

struct Translated {
  // The author's text as the preprocessor met it: the directives and comments of every branch, taken or not.
  glsl::Source written;
  // The translation, with no macros and no implicit conversions. Every token has the author's place, or one
  // in kAddedFile. Its comments are those of the branches that are taken, and the annotations that a dialect
  // stands for. `glsl::Edits(shader).print()` is the text for a driver.
  glsl::Shader shader;
  std::list<glsl::File> texts;  // that those two view, beside the author's files
};

// VERTEX or FRAGMENT is defined, beside `macros`. Adds a note for each rewrite, and an error for what cannot
// be translated or is wrong. After an error, `shader` is of no use.
Translated translate(glsl::Files files, glsl::Stage stage, std::vector<glsl::Definition> macros,
                     Diagnostics& diagnostics);

}  // namespace fogbow

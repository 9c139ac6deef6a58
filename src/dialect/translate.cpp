#include "dialect/translate.h"

#include "glsl/edits.h"

namespace fogbow {

Translated translate(glsl::Files files, glsl::Stage stage, std::vector<glsl::Definition> macros,
                     Diagnostics& diagnostics) {
  macros.push_back({stage == glsl::Stage::vertex ? "VERTEX" : "FRAGMENT"});
  const int errors = diagnostics.errors();
  glsl::Shader shader = glsl::analyse(files, {.stage = stage, .macros = std::move(macros)}, diagnostics);
  Translated translated;
  glsl::File& text = translated.texts.emplace_back();
  if (diagnostics.errors() == errors) text.text = glsl::Edits(shader).print({.comments = true});
  translated.shader = glsl::analyse({&text, 1}, {.stage = stage, .obeys_line = true}, diagnostics);
  translated.written = std::move(shader.source);
  return translated;
}

}  // namespace fogbow

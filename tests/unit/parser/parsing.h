// Parses a shader that is one file.
#pragma once

#include "parser/parse.h"
#include "words.h"

// A text with no main is given one on a line after its last.
inline fogbow::Parsed parse_text(std::string_view source, std::string_view step,
                                 fogbow::Diagnostics& diagnostics) {
  const fogbow::glsl::File file{.text = std::string(source) +
                                        (source.contains("main") ? "" : "\nvoid main() {}")};
  return fogbow::parse_lesson({&file, 1}, step, {}, diagnostics);
}

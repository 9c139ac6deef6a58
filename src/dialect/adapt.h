// Turns a shader in any common dialect into GLSL ES 3.00 that declares all that it uses.
#pragma once

#include <string>
#include <string_view>

#include "glsl/diagnostics.h"
#include "glsl/job.h"

namespace fogbow {

struct Adapted {
  // The author's lines, in order and with their comments, between lines that were added.
  std::string text;
  int lead_lines = 0;  // how many were added in front
  // A note for each rewrite, and an error for what cannot be adapted, at the author's lines.
  Diagnostics diagnostics;
};

// Clean GLSL ES 3.00 comes out unchanged.
Job<Adapted> adapt(std::string source);

// Reports a compiler's message, with its likely cause if it has a known one.
void explain(int line, std::string_view message, Diagnostics& diagnostics);

}  // namespace fogbow

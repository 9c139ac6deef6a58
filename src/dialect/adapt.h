// Turns a shader in any common dialect into GLSL ES 3.00 that declares all that it uses.
#pragma once

#include <optional>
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

// A compiler's message with its likely cause added and the author's names restored, if either applies.
std::optional<Text> explain(std::string_view message);

}  // namespace fogbow

// Gets plain, annotated GLSL out of whatever form a shader was published in. It comes before all other
// reading.
#pragma once

#include <vector>

#include "glsl/preprocessor.h"

namespace fogbow {

// The lines of Shadertoy's JSON mean nothing. Its unwrapped text is what an editor should show, and what
// diagnostics count the lines of. Every other form keeps the author's lines.
bool is_shadertoy_json(std::string_view text);

// Mends line ends and odd spaces in every file. Then reads the main one as Shadertoy's JSON, a Cocos effect
// or string literals if it is one of those, and gives the buffers of glslCanvas and GLSL Sandbox their
// passes.
std::vector<glsl::File> unwrap(std::vector<glsl::File> files, Diagnostics& diagnostics);

}  // namespace fogbow

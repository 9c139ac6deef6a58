// The functions and variables that GLSL has built in.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "glsl/type.h"

namespace fogbow::glsl {

// Those of both stages of ES 3.00. The limits are the least that WebGL2 allows.
inline constexpr std::string_view kBuiltInVariables = R"(
in int gl_VertexID, gl_InstanceID;
out vec4 gl_Position;
out float gl_PointSize, gl_FragDepth;
in vec4 gl_FragCoord;
in bool gl_FrontFacing;
in vec2 gl_PointCoord;
uniform struct gl_DepthRangeParameters { float near, far, diff; } gl_DepthRange;
const int gl_MaxVertexAttribs = 16, gl_MaxVertexUniformVectors = 256, gl_MaxVertexOutputVectors = 16,
  gl_MaxFragmentInputVectors = 15, gl_MaxVertexTextureImageUnits = 16, gl_MaxCombinedTextureImageUnits = 32,
  gl_MaxTextureImageUnits = 16, gl_MaxFragmentUniformVectors = 224, gl_MaxDrawBuffers = 4,
  gl_MinProgramTexelOffset = -8, gl_MaxProgramTexelOffset = 7;
)";

struct Signature {
  Type result;
  std::vector<Type> parameters;
};

bool is_built_in_function(std::string_view name);

// The built-in function that `typed` may be a slip for, or nothing.
std::string_view built_in_like(std::string_view typed);

// The name that ES 3.00 has for a built-in function: `texture` for `texture2D`, and for most their own.
std::string_view modern_name(std::string_view name);

// The overloads of a built-in function that have as many parameters as there are `arguments`. Those that take
// a sampler or a matrix are given only for the one among the arguments.
std::vector<Signature> built_in_overloads(std::string_view name, std::span<const Type> arguments);

}  // namespace fogbow::glsl

// Finds what a shader declares at file scope: its uniforms, inputs, outputs and functions.
#pragma once

#include <string_view>
#include <vector>

#include "glsl/tokens.h"

namespace fogbow {

// Every field is a view of the source.
struct Global {
  std::string_view storage;  // uniform, in, out, attribute or varying; empty for a function
  std::string_view type;     // a function's return type
  std::string_view name;
  std::string_view qualifiers;  // from the start of the declaration to the end of `storage`
  std::string_view location;    // N of layout(location = N), if there is one
  std::string_view parameters;  // a function's, between its brackets
  int line;                     // of the name
  int last_line;                // of the semicolon, where an annotation may follow
  bool array;
};

// One entry per name, in source order. Comments and directives among `tokens` are passed over.
std::vector<Global> find_globals(Tokens tokens);

}  // namespace fogbow

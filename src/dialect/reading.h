// Reads one stage as its own host would: with that host's macros, declarations and entry point.
#pragma once

#include <string>
#include <vector>

#include "glsl/tree.h"

namespace fogbow {

// A macro that the reader of the figure sets.
struct MacroControl {
  // An annotated #define with a body or without one, or what a Cocos effect tests and never defines.
  enum class Kind { value, flag, feature };

  Kind kind;
  std::string name;
  Place place;
  std::string type;
  std::string annotation;  // the whole comment
  // An #if or an array's length reads it, so it has to stay a constant. Any other becomes a uniform.
  bool recompiles = false;

  // The name of that uniform while the file is read.
  std::string stand_in() const { return fill("fogbow_macro_{0}", {name}); }
};

// What a first look at the tokens says of where a shader comes from.
struct Origin {
  bool has_vertex_stage = false;
  bool has_main = false;
  bool shadertoy = false;
  bool wraps_main_image = false;  // by a macro of that name, which defines the function that is to be called
  bool transition = false;
  bool cocos = false;
};

struct Reading {
  glsl::Shader shader;
  Diagnostics errors;  // of the front end
  Origin origin;
  std::string_view host;  // the text of the host's declarations
  std::vector<MacroControl> macro_controls;
  // The constants and macros that a length, a label or another constant of that kind depends on.
  std::vector<const glsl::Symbol*> fixed;
};

// `texts` keeps what the result views.
Reading read_stage(glsl::Files files, glsl::Options options, std::list<glsl::File>& texts);

// Whether Fogbow itself decides if a macro of this name is defined.
bool is_switch(std::string_view macro);

}  // namespace fogbow

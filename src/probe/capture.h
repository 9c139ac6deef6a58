// Reads what goes into one run of a stage, bit for bit, so that the run can be replayed: the varyings of a
// fragment, or the attributes of a vertex.
//
// The shaders write one uvec4, and `uniform int fogbow_slot` chooses it:
//
//   0        the draw plus 1, the part, the group's first element, and GL's primitive or -1 for the screen
//   1        the primitive's last vertex, its instance, and the fragment's lane in its 2 × 2 quad
//   from 2   each column of each input; for a shader that takes derivatives, as each of the four lanes has it
//
// With ~slot, a fragment is drawn even if its shader would discard it.
#pragma once

#include <string>
#include <vector>

#include "glsl/edits.h"

namespace fogbow {

struct Capture {
  std::string vertex;
  std::string fragment;
  int slots = 0;
  bool discards = false;
};

Capture capture_fragment(const glsl::Shader& vertex, const glsl::Shader& fragment);
// Draws a point. `fogbow_data[0].x` stands for its instance.
Capture capture_vertex(const glsl::Shader& vertex);

// The rest is for the shaders that replay it.

// The varyings or attributes that a stage reads, built-in ones first, and always gl_FragCoord or gl_VertexID.
// One that nothing reads is left alone: it would not link if the other stage did not write it.
std::vector<const glsl::Symbol*> stage_inputs(const glsl::Shader& shader);

// 4 if a fragment's values can depend on its neighbours', else 1.
int lanes_of(const glsl::Shader& shader);
int slots_of(const glsl::Shader& shader);
bool discards(const glsl::Shader& shader);

// Statements that give the inputs their values from the slots, through `Fogbow_input`.
std::string load_inputs(const glsl::Shader& shader);

// Turns the `in` or the `out` variables of a stage into plain ones.
void make_plain(const glsl::Shader& shader, glsl::Storage storage, glsl::Edits& edits);

// Calls the author's main `Fogbow_entry`, to make room for another.
void rename_main(const glsl::Shader& shader, glsl::Edits& edits);

}  // namespace fogbow

// Asks for a pass to be run again with other shaders, which write a uvec4 a pixel. Aids, probes and traces
// are all this. The pass reads what it read when it drew the picture, and nothing that the figure keeps
// changes.
#pragma once

#include <cstdint>
#include <vector>

#include "gl/readbacks.h"
#include "lesson/lesson.h"

namespace fogbow {

// What the chosen elements of a mesh are drawn as.
enum class Assembly {
  primitives,  // as in the picture, with its depth test, stencil and culling
  corners,     // a point for each index, whose gl_VertexID is the index's value
  vertices,    // a point for each vertex
  screen,      // nothing of the mesh, but one triangle with the draw's uniforms and no attributes
};

// The shaders may declare `uniform int fogbow_slot`, and `uniform ivec4 fogbow_place`: the draw, the part of
// its model, the first element of the group, and GL's primitive or -1 for the whole screen.
struct Inspection {
  int pass = 0;
  // Beside the lesson's programs. An empty stage is the program's own. A program with neither stage here
  // writes only depth and stencil.
  std::vector<Shaders> programs;
  // In the pixels of the pass. Any assembly but `primitives` has a viewport that ends where this does.
  gl::Rectangle area{};
  std::vector<int> slots;  // the pass is run, and the area read, once for each

  Assembly assembly = Assembly::primitives;
  int draw = kOff;  // if set, only this one of the pass, and likewise only this part of its model
  int part = kOff;
  int first = 0;  // element: an index, or a vertex of what has none
  int count = kOff;
  int group = kOff;  // elements to a draw call. Ever smaller groups find the triangle under a pixel

  std::vector<uint32_t> data;  // `uniform uvec4 fogbow_data[]`
  bool afterwards = false;     // it reads what the later passes have written since, as an aid does

  // What runs in place of one of the lesson's programs.
  Shaders shaders(const Lesson& lesson, int program) const {
    Shaders both = lesson.programs[program].shaders;
    if (program >= std::ssize(programs)) return both;
    if (!programs[program].vertex.empty()) both.vertex = programs[program].vertex;
    if (!programs[program].fragment.empty()) both.fragment = programs[program].fragment;
    return both;
  }
};

}  // namespace fogbow

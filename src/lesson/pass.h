// A frame as data: passes, each a target and a list of draws; a draw is a program, an object and GL's state.
#pragma once

#include <string>
#include <vector>

#include "lesson/operand.h"

namespace fogbow {

// The arguments of GL's calls, with GL's own numbers for words. A list that is empty, or starts with kOff,
// turns its feature off.
struct State {
  Operands blend;      // four factors, the equation, and the constant's four channels
  Operands depth;      // the function, and whether to write
  Operands stencil;    // the function, reference and mask; three operations; the write mask
  Operands cull;       // the face, and the winding of the front
  Operands primitive;  // off is triangles
};

struct VertexTable {
  Operands vertices;  // row after row
  int columns = 0;
  std::vector<int> indices;
  Operands layout;  // the stride, then the offsets of the second and later attributes, in bytes

  int rows() const { return columns > 0 ? static_cast<int>(vertices.size()) / columns : 0; }
};

struct Object {
  static constexpr int kScreen = -1;
  static constexpr int kTable = -2;

  Operand shape = fixed(kScreen);  // one of those, or an asset
  VertexTable table;
  // Empty, or its position, its rotation in degrees and its scale, three each, then its spin in degrees a
  // second.
  Operands placement;
  Operand instances = fixed(1);
};

struct Draw {
  int program = 0;
  Object object;
  State state;
};

enum class Format { rgba8, rgba16f, rgba32f };

struct Pass {
  std::vector<Draw> draws;
  Operands background;  // three channels, or empty for black
  Operands size;        // empty for the picture's; a share of that; or a width and a height
  Operand format = fixed(static_cast<int>(Format::rgba16f));
  Operand repeat = fixed(1);
  Operand from_light;  // 1 if the light is its camera
  int outputs = 1;
  bool depth = false;  // it has a depth and stencil buffer
  bool antialiased = false;
  bool kept =
      false;  // its output stays in textures. If not, it is the last, and goes straight to the picture
  // It reads an earlier frame, or is read by a later one. So it runs once for each frame of the clock, and
  // at no other time.
  bool stepped = false;
};

}  // namespace fogbow

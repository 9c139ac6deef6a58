// Rewrites a fragment shader so that it outputs the exact bits of one of its own variables. The values come
// from the GPU running the author's code: nothing here interprets GLSL.
//
// The result has one output, a uvec4, and `uniform int fogbow_slot` chooses what goes there:
//
//   0                          the colour
//   from 1                     the watches' values, a slot for each vector or column
//   from `first_flag_slot`     flags: whether a fragment was drawn, and which watches it reached
//   any of those + `slots`     the same, but a fragment that the shader discards is drawn too
#pragma once

#include <string>
#include <vector>

#include "glsl/job.h"
#include "glsl/types.h"

namespace fogbow {

struct Watch {
  enum class Role {
    input,       // a varying, uniform or parameter, or gl_FragCoord
    variable,    // its last value
    assignment,  // a variable's value just after `line`, the last time that it ran
  };
  Role role;
  std::string name;  // the author's
  std::string type;
  int line;  // as the compiler counts
  NumericType shape;
  int length;  // of an array, else 0
  int slot;    // the first of its slots
  // Whether assignments show this variable at the lines that set it.
  bool has_assignments = false;

  int slots() const { return shape.columns * (length > 0 ? length : 1); }
};

// Bits of a flag slot's 128. The rest stand for watches.
constexpr int kDrawnBit = 0, kDiscardedBit = 1, kFirstWatchBit = 2;
constexpr int kWatchesPerFlagSlot = 128 - kFirstWatchBit;

// Later variables go unwatched, so that a probe stays quick.
constexpr int kMostSlots = 1000;

struct Instrumented {
  std::string shader;
  std::vector<Watch> watches;  // inputs and variables in source order, then assignments
  std::vector<int> lines;      // those of the watched functions
  int first_flag_slot;
  int slots;
};

// `fragment` is a fragment stage in GLSL ES 3.00 that compiles.
Job<Instrumented> instrument(std::string fragment);

}  // namespace fogbow

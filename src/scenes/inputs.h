// The values of the uniforms that a figure sets. No GL.
#pragma once

#include <array>

#include "figure/camera.h"

namespace fogbow {

// One run of one pass.
struct Moment {
  const Figure& figure;
  int pass;
  glm::ivec2 size;  // of the pass
  double time_s;
  int repeat_index = 0;
};

// A scalar, a vector, or a matrix by columns with no gaps. In doubles, which hold every int and uint.
using Numbers = std::array<double, 16>;

// The inputs of one draw.
class Inputs {
 public:
  Inputs(const Moment& moment, const Object& object);

  Numbers value(const Uniform& uniform) const;

 private:
  glm::dvec4 vector(Input input) const;
  glm::mat4 matrix(Input input) const;

  const Moment& moment_;
  Camera camera_;
  glm::mat4 model_;
};

}  // namespace fogbow

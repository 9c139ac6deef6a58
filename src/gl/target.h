// Somewhere off screen to draw.
#pragma once

#include <glm/vec2.hpp>

#include "gl/handle.h"

namespace fogbow::gl {

class Target {
 public:
  Target(GLenum format, bool with_depth) : format_(format), with_depth_(with_depth) {}

  // Binds it for drawing and reading, with at least `size` pixels. Its storage is kept while it is near
  // enough.
  void bind(glm::ivec2 size, int samples = 0);

  GLuint name() const { return framebuffer_.name(); }

 private:
  Framebuffer framebuffer_;
  Renderbuffer color_;
  Renderbuffer depth_;
  GLenum format_;
  bool with_depth_;
  glm::ivec2 size_{};
  int samples_ = 0;
};

}  // namespace fogbow::gl

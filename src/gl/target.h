// Somewhere off screen to draw: textures, or renderbuffers if it is multisampled. It starts as zeros.
#pragma once

#include <glm/vec2.hpp>

#include "gl/handle.h"

namespace fogbow::gl {

inline constexpr int kMostOutputs = 8;

struct Layout {
  glm::ivec2 size{};
  GLenum format = GL_RGB8;
  int outputs = 1;
  bool depth = false;  // and stencil
  bool mipmapped = false;
  int samples = 0;
  bool readable = false;  // tells the target that is read back from one like it that is drawn to on the way

  bool operator==(const Layout&) const = default;
  double bytes() const;
};

class Target {
 public:
  explicit Target(const Layout& layout);
  ~Target();

  const Layout& layout() const { return layout_; }
  GLuint name() const { return framebuffer_.name(); }
  GLuint texture(int output) const { return attachments_[output + 1]; }  // -1 for the depth

 private:
  Layout layout_;
  Framebuffer framebuffer_;
  GLuint attachments_[1 + kMostOutputs] = {};  // the depth first
};

// Of the bound framebuffer's colour attachments, draws to those that have a bit in `outputs`.
void draw_to(int outputs, int attachments);

// Resolves samples too, but only into the same format.
void copy(const Target& from, GLuint to, GLbitfield buffers);

}  // namespace fogbow::gl

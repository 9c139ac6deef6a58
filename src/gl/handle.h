// Owners of GL names. Their context must be current whenever one is made, used or destroyed.
#pragma once

#include <GLES3/gl3.h>

namespace fogbow::gl {

template <void (*generate)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*)>
class Handle {
 public:
  Handle() { generate(1, &name_); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { destroy(1, &name_); }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Handle<glGenBuffers, glDeleteBuffers>;
using Texture = Handle<glGenTextures, glDeleteTextures>;
using Sampler = Handle<glGenSamplers, glDeleteSamplers>;
using Framebuffer = Handle<glGenFramebuffers, glDeleteFramebuffers>;

}  // namespace fogbow::gl

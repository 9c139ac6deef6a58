// Owners of GL names. Their context must be current whenever one is made, used or destroyed.
#pragma once

#include <GLES3/gl3.h>

#include <utility>

namespace fogbow::gl {

template <void (*generate)(GLsizei, GLuint*), void (*destroy)(GLsizei, const GLuint*)>
class Handle {
 public:
  Handle() { generate(1, &name_); }
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() { destroy(1, &name_); }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Handle<glGenBuffers, glDeleteBuffers>;
using Texture = Handle<glGenTextures, glDeleteTextures>;
using Framebuffer = Handle<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Handle<glGenRenderbuffers, glDeleteRenderbuffers>;

}  // namespace fogbow::gl

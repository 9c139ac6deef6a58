#include "gl/target.h"

#include <algorithm>

namespace fogbow::gl {

void Target::bind(glm::ivec2 size, int samples) {
  glBindFramebuffer(GL_FRAMEBUFFER, name());
  constexpr int kAlwaysKeptPixels = 1 << 20;
  const bool wasteful = size_.x * size_.y > std::max(kAlwaysKeptPixels, 2 * size.x * size.y);
  if (size.x <= size_.x && size.y <= size_.y && samples == samples_ && !wasteful) return;
  size_ = size;
  samples_ = samples;
  const auto attach = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
  };
  attach(color_, format_, GL_COLOR_ATTACHMENT0);
  if (with_depth_) attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

}  // namespace fogbow::gl

#include "gl/target.h"

#include <algorithm>
#include <bit>

namespace fogbow::gl {

double Layout::bytes() const {
  const int texel = format == GL_RGBA16F ? 8 : format == GL_RGBA32F || format == GL_RGBA32UI ? 16 : 4;
  return 1.0 * size.x * size.y * (texel * outputs + 4 * depth) * std::max(samples, 1);
}

Target::Target(const Layout& layout) : layout_(layout) {
  const glm::ivec2 size = layout.size;
  glBindFramebuffer(GL_FRAMEBUFFER, name());
  for (int output = layout.depth ? -1 : 0; output < layout.outputs; ++output) {
    const GLenum format = output < 0 ? GL_DEPTH24_STENCIL8 : layout.format;
    const GLenum attachment = output < 0 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0 + output;
    GLuint& storage = attachments_[output + 1];
    if (layout.samples > 0) {
      glGenRenderbuffers(1, &storage);
      glBindRenderbuffer(GL_RENDERBUFFER, storage);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, layout.samples, format, size.x, size.y);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    } else {
      const int levels = layout.mipmapped && output >= 0 ? std::bit_width<unsigned>(size.x | size.y) : 1;
      glGenTextures(1, &storage);
      glBindTexture(GL_TEXTURE_2D, storage);
      glTexStorage2D(GL_TEXTURE_2D, levels, format, size.x, size.y);
      glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, storage, 0);
    }
  }
}

Target::~Target() {
  (layout_.samples > 0 ? glDeleteRenderbuffers : glDeleteTextures)(1 + layout_.outputs, attachments_);
}

void draw_to(int outputs, int attachments) {
  GLenum buffers[kMostOutputs];
  for (int i = 0; i < attachments; ++i) buffers[i] = outputs >> i & 1 ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
  glDrawBuffers(attachments, buffers);
}

void copy(const Target& from, GLuint to, GLbitfield buffers) {
  const glm::ivec2 size = from.layout().size;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, buffers, GL_NEAREST);
}

}  // namespace fogbow::gl

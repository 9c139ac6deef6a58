#include "gl/readbacks.h"

#include <algorithm>

// WebGL2 has this in place of GLES3's buffer mapping.
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);

namespace fogbow::gl {

int Readbacks::open(size_t words) {
  newest_ = std::ranges::find(pending_, size_t{0}, &Pending::words) - pending_.begin();
  if (newest_ == pending_.size()) pending_.emplace_back();
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pending_[newest_].buffer.name());
  glBufferData(GL_PIXEL_PACK_BUFFER, words * sizeof(uint32_t), nullptr, GL_STREAM_READ);
  return static_cast<int>(newest_);
}

void Readbacks::read(Rectangle area, bool integer) {
  size_t& words = pending_[newest_].words;
  glReadPixels(area.origin.x, area.origin.y, area.size.x, area.size.y, integer ? GL_RGBA_INTEGER : GL_RGBA,
               integer ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE,
               reinterpret_cast<void*>(words * sizeof(uint32_t)));
  words += area.size.x * area.size.y * (integer ? 4 : 1);
}

std::vector<uint32_t> Readbacks::collect(int ticket) {
  std::vector<uint32_t> words(std::exchange(pending_[ticket].words, 0));
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pending_[ticket].buffer.name());
  glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, words.size() * sizeof(uint32_t), words.data());
  glBufferData(GL_PIXEL_PACK_BUFFER, 0, nullptr, GL_STREAM_READ);
  return words;
}

}  // namespace fogbow::gl

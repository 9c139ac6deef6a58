#include "gl/readbacks.h"

#include <algorithm>
#include <utility>

namespace fogbow::gl {

int Readbacks::open(size_t words) {
  const auto idle = std::ranges::find(pending_, false, &Pending::taken);
  newest_ = idle == pending_.end() ? &pending_.emplace_front() : &*idle;
  newest_->taken = true;
  glBindBuffer(GL_PIXEL_PACK_BUFFER, newest_->buffer.name());
  glBufferData(GL_PIXEL_PACK_BUFFER, words * sizeof(uint32_t), nullptr, GL_STREAM_READ);
  return static_cast<int>(newest_->buffer.name());
}

void Readbacks::read(Rectangle area, bool integer) {
  size_t& words = newest_->words;
  glReadPixels(area.origin.x, area.origin.y, area.size.x, area.size.y, integer ? GL_RGBA_INTEGER : GL_RGBA,
               integer ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE,
               reinterpret_cast<void*>(words * sizeof(uint32_t)));
  words += area.size.x * area.size.y * (integer ? 4 : 1);
}

size_t Readbacks::bind(int ticket) {
  Pending& pending = *std::ranges::find(
      pending_, ticket, [](const Pending& each) { return static_cast<int>(each.buffer.name()); });
  glBindBuffer(GL_PIXEL_PACK_BUFFER, ticket);
  pending.taken = false;
  return std::exchange(pending.words, 0);
}

}  // namespace fogbow::gl

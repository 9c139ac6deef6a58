// Reads pixels without stalling: ask now, and collect when the GPU has caught up.
#pragma once

#include <cstdint>
#include <forward_list>
#include <glm/vec2.hpp>

#include "gl/handle.h"

namespace fogbow::gl {

// In pixels, from the bottom left.
struct Rectangle {
  glm::ivec2 origin;
  glm::ivec2 size;
};

class Readbacks {
 public:
  // Reserves room for `words` 32-bit words, and returns the ticket to collect them with.
  int open(size_t words);

  // Adds a rectangle of the bound framebuffer to the newest ticket: one word a pixel of RGBA8, or four of
  // RGBA32UI.
  void read(Rectangle area, bool integer);

  // Calls `take` with the number of words, while the buffer that holds them is bound as GL_PIXEL_PACK_BUFFER.
  // So a large picture can go to its reader without a copy here.
  void collect(int ticket, auto take) {
    take(bind(ticket));
    glBufferData(GL_PIXEL_PACK_BUFFER, 0, nullptr, GL_STREAM_READ);
  }

  // Frees a ticket, and returns -1.
  int cancel(int ticket) {
    collect(ticket, [](size_t) {});
    return -1;
  }

 private:
  struct Pending {
    Buffer buffer;
    bool taken = false;
    size_t words = 0;  // read so far
  };

  size_t bind(int ticket);

  std::forward_list<Pending> pending_;
  Pending* newest_ = nullptr;
};

}  // namespace fogbow::gl

// Reads pixels without stalling: ask now, and collect when the GPU has caught up.
#pragma once

#include <cstdint>
#include <forward_list>
#include <glm/vec2.hpp>
#include <vector>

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

  std::vector<uint32_t> collect(int ticket);

 private:
  struct Pending {
    Buffer buffer;
    size_t words = 0;  // read so far; 0 when the buffer is free
  };

  std::forward_list<Pending> pending_;
  Pending* newest_ = nullptr;
};

}  // namespace fogbow::gl

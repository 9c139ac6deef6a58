// Draws figures with one GL context, and owns every name in it. There is no routine to restore a lost
// context: the stage is destroyed, and a new one makes what it needs as it draws. The context must be current
// for every call.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "figure/figure.h"
#include "gl/readbacks.h"
#include "gl/target.h"
#include "stage/painter.h"

namespace fogbow {

class Stage {
 public:
  static constexpr int kSamplesPerAid = 768;

  const gl::Program& compile(const std::shared_ptr<const Lesson>& lesson);

  // To the context's canvas, which is `size` pixels.
  void draw(const Figure& figure, glm::ivec2 size);

  // These three draw off screen and return a ticket for `collect`, or -1 if their shader does not compile.
  // Part of the picture at `size`, as RGBA8.
  int read_picture(const Figure& figure, glm::ivec2 size, gl::Rectangle area);
  // A row of kSamplesPerAid vec4s for each aid.
  int read_aids(const Figure& figure, glm::ivec2 size);
  // What `fragment` writes in part of the picture, as a uvec4 a pixel, for each value of its uniform
  // fogbow_slot.
  int read_probe(const Figure& figure, const std::string& fragment, glm::ivec2 size, gl::Rectangle area,
                 std::span<const int> slots);

  // Rows run upwards. Waits for the GPU unless it has finished.
  std::vector<uint32_t> collect(int ticket) { return readbacks_.collect(ticket); }

  void sweep() { painter_.resources.sweep(); }

 private:
  bool draw_picture(const Figure& figure, glm::ivec2 size, gl::Rectangle area, GLuint framebuffer);

  Painter painter_;
  gl::Readbacks readbacks_;
  // Opaque like the canvas, since many shaders leave alpha at anything.
  gl::Target multisampled_{GL_RGB8, true};
  gl::Target plain_{GL_RGB8, false};
  gl::Target bits_{GL_RGBA32UI, true};
};

}  // namespace fogbow

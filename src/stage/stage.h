// Draws figures with one GL context, and owns every name in it. There is no routine to restore a lost
// context: the stage is destroyed, and a new one makes what it needs as it draws. The context must be current
// for every call. `size` is always the picture's, as its shaders know it. `canvas` is that, or is smaller for
// a coarse picture: the last pass then shades fewer pixels, and computes at each what it would have there.
#pragma once

#include <optional>
#include <string>

#include "gl/readbacks.h"
#include "stage/painter.h"

namespace fogbow {

class Stage {
 public:
  static constexpr int kSamplesPerPlot = 768;
  static constexpr int kCompiling = -2;

  gl::Readbacks readbacks;  // where tickets are collected. Rows run upwards

  explicit Stage(EnableExtension enable) : enable_(enable) {}

  // Hands the lesson's programs to the driver, and says whether it is still at work on them or on those of an
  // inspection. Until it is done, any other call waits for it. A driver that cannot tell is taken to be done.
  bool compiling(const std::shared_ptr<const Lesson>& lesson);
  // The driver's log, if it rejects one of the lesson's programs.
  std::optional<std::string> refusal(const std::shared_ptr<const Lesson>& lesson);

  // Runs a simulation towards its figure's clock, for at most so many frames. Whatever draws it runs the
  // rest.
  const Buffers& advance(const Figure& figure, glm::ivec2 size, int most_frames);

  // Whether it has passes before the last, and they are up to date at the figure's own size.
  bool keeps_passes(const Figure& figure);

  // Gives a figure's copy the state of its simulation.
  void fork(const Figure& original, const Figure& copy);

  // To the context's canvas.
  void draw(const Figure& figure, glm::ivec2 size, glm::ivec2 canvas);

  // These three draw off screen and return a ticket, or -1 if they cannot draw.
  // Part of the canvas, as RGBA8.
  int read_picture(const Figure& figure, glm::ivec2 size, glm::ivec2 canvas, gl::Rectangle area);
  // kSamplesPerPlot vec4s for each plot, and one for each other aid that has a function.
  int read_aids(const Figure& figure, glm::ivec2 size);
  // kCompiling the first time that it meets a program.
  int inspect(const Figure& figure, glm::ivec2 size, const Inspection& inspection);

  void forget(const Figure& figure);
  void sweep();

 private:
  Buffers& buffers_of(const Figure& figure);
  Buffers* update(const Figure& figure, glm::ivec2 size);
  void run_if_stale(const Figure& figure, Buffers& buffers, int index);
  void begin(const Figure& figure, GLuint framebuffer, const gl::Layout& layout, gl::Rectangle area);
  bool render(const Task& task, GLuint framebuffer, const gl::Layout& layout, gl::Rectangle area);
  bool draw_picture(const Figure& figure, glm::ivec2 size, glm::ivec2 canvas, gl::Rectangle area,
                    GLuint framebuffer);
  bool run_inspection(const Figure& figure, const Buffers& buffers, const Inspection& inspection);

  EnableExtension enable_;
  Painter painter_;
  std::forward_list<Buffers> buffers_;  // the last used first
  std::optional<gl::Program> presenter_;
};

}  // namespace fogbow

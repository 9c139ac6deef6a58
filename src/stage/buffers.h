// What one figure's passes last wrote in one context. For a simulation, that is its state.
#pragma once

#include <memory>
#include <vector>

#include "figure/figure.h"
#include "gl/target.h"

namespace fogbow {

// Turns on a WebGL extension in the current context, and returns whether there is one.
using EnableExtension = bool (*)(const char* name);

// A copy shares its textures with the original until either writes to them.
struct Buffers {
  struct Buffer {
    gl::Layout layout;  // of every pass; only one that is kept has targets
    bool filterable = true;
    std::shared_ptr<gl::Target> latest;
    std::shared_ptr<gl::Target> previous;  // of a stepped pass
    int version = 0;                       // of `latest`
    std::vector<double> reads;             // all that `latest` was made from
  };

  std::weak_ptr<const char> figure;
  std::weak_ptr<const Lesson> lesson;
  std::vector<Buffer> passes;
  glm::ivec2 size{};          // of the picture that they are fitted to
  std::vector<Value> values;  // of the figure, when they were last fitted
  int frame = -1;             // the last that the simulation ran
  bool usable = true;
  const char* notice = "";  // a Phrase: why they are not usable, or how they fall short of what was asked

  // Sizes them for a picture. A simulation starts again if its state cannot be kept, or is ahead of the
  // clock, or if a value changes while it has run only its first frame, and so has no history to lose.
  void fit(const Figure& figure, glm::ivec2 picture, EnableExtension enable);

  // The target for the next run of a pass, which becomes its latest.
  const gl::Target& begin_run(const Pass& pass, int index);
};

}  // namespace fogbow

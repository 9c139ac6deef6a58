// The executor: issues the draws of one pass into whatever framebuffer is bound. The picture, exports, aids
// and probes all come through here.
#pragma once

#include "stage/feed.h"
#include "stage/inspection.h"
#include "stage/state.h"
#include "stage/textures.h"

namespace fogbow {

struct Task {
  Moment moment;
  const Buffers& buffers;
  const Inspection* inspection = nullptr;
  int slot = 0;
  glm::vec2 stretch{1};  // from the framebuffer's gl_FragCoord to the pass's
};

class Painter {
 public:
  Resources resources;
  TextureUnits units;
  StateSetter state;

  // False if a program does not link.
  bool paint(const Task& task);

  // Every number that the pass's output depends on. While they stay the same, so does the output.
  std::vector<double> reads(const Task& task);

 private:
  bool paint_draw(const Task& task, int index);
  void issue(const Task& task, GLenum primitive, Geometry geometry, int instances, GLint place,
             glm::ivec4 where);

  VertexFeed feed_;
};

}  // namespace fogbow

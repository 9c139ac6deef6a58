// Issues a figure's draw calls into whatever framebuffer is bound.
#pragma once

#include "figure/figure.h"
#include "gl/handle.h"
#include "scenes/scenery.h"
#include "stage/resources.h"

namespace fogbow {

class Painter {
 public:
  Resources resources;

  // `size` is what the shader is told the picture's is. The pipeline's program must be linked.
  void paint(const Figure& figure, const Pipeline& pipeline, const Scenery& scenery, glm::ivec2 size);

 private:
  void bind_samplers(const Figure& figure, const Pipeline& pipeline, const Part& part);
  void draw_mesh(const Lesson& lesson, const Pipeline& pipeline, MeshMaker maker);
  void draw_table(const Figure& figure, const Pipeline& pipeline);

  gl::Buffer table_vertices_;
  gl::Buffer table_indices_;
};

}  // namespace fogbow

// Hands a draw's uniforms and vertices to GL.
#pragma once

#include "scenes/inputs.h"
#include "stage/resources.h"

namespace fogbow {

void set_uniform(GLint location, Shape shape, const Numbers& value);

// Makes an attribute the same for every vertex.
void set_attribute(GLint location, Shape shape, const Numbers& value);

// What was bound.
struct Geometry {
  int vertices = 0;
  int indices = 0;  // 0 if it has none
};

// Binds buffers, and points at them those attributes of the pipeline that they feed.
class VertexFeed {
 public:
  Geometry screen(const Program& program, const Pipeline& pipeline, glm::ivec2 size);
  Geometry table(const Figure& figure, const Draw& draw, const Pipeline& pipeline);
  // With `edges`, the indices are the ends of lines.
  static Geometry part(const Program& program, const Pipeline& pipeline,
                       const std::shared_ptr<const Asset>& model, int part, bool edges, Resources& resources);

 private:
  gl::Buffer screen_;
  glm::ivec3 screen_holds_{};  // the extent and the kind of the positions in it
  gl::Buffer table_vertices_;
  gl::Buffer table_indices_;
};

}  // namespace fogbow

#include "stage/feed.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "geometry/vertex.h"
#include "scenes/vertex_table.h"

namespace fogbow {
namespace {

// A value in each of the types that GL takes.
struct Converted {
  float floats[16];
  GLint ints[16];

  explicit Converted(const Numbers& value) {
    for (size_t i = 0; i < value.size(); ++i) {
      floats[i] = value[i];
      ints[i] = static_cast<GLint>(std::clamp(value[i], -2e9, 2e9));
    }
  }
  const GLuint* uints() const { return reinterpret_cast<const GLuint*>(ints); }
};

void point(GLint location, Reach reach) {
  if (location < 0 || reach.size == 0) return;
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, reach.size, GL_FLOAT, GL_FALSE, reach.stride * sizeof(float),
                        reinterpret_cast<const void*>(reach.offset * sizeof(float)));
}

// In an array of whole vertices.
Reach reach_of(Field field) {
  // Where each Field starts in a Vertex, and where the last ends.
  constexpr int kStarts[] = {0,
                             0,
                             offsetof(Vertex, normal),
                             offsetof(Vertex, uv),
                             offsetof(Vertex, color),
                             offsetof(Vertex, tangent),
                             offsetof(Vertex, bitangent),
                             sizeof(Vertex)};
  const int* start = &kStarts[static_cast<int>(field)];
  return {(start[1] - start[0]) / 4, sizeof(Vertex) / 4, start[0] / 4};
}

}  // namespace

void set_uniform(GLint location, Shape shape, const Numbers& value) {
  constexpr decltype(&glUniform1fv) kFloats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  constexpr decltype(&glUniform1iv) kInts[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
  constexpr decltype(&glUniform1uiv) kUints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
  constexpr decltype(&glUniformMatrix2fv) kMatrices[] = {glUniformMatrix2fv, glUniformMatrix3fv,
                                                         glUniformMatrix4fv};
  const Converted as(value);
  if (shape.matrix) return kMatrices[shape.size - 2](location, 1, GL_FALSE, as.floats);
  if (shape.scalar == 'f') return kFloats[shape.size - 1](location, 1, as.floats);
  if (shape.scalar == 'i') return kInts[shape.size - 1](location, 1, as.ints);
  kUints[shape.size - 1](location, 1, as.uints());
}

void set_attribute(GLint location, Shape shape, const Numbers& value) {
  const Converted as(value);
  if (shape.scalar == 'i') return glVertexAttribI4iv(location, as.ints);
  if (shape.scalar == 'u') return glVertexAttribI4uiv(location, as.uints());
  for (int column = 0; column < (shape.matrix ? shape.size : 1); ++column)
    glVertexAttrib4fv(location + column, as.floats + column * shape.size);
}

Geometry VertexFeed::screen(const Program& program, const Pipeline& pipeline, glm::ivec2 size) {
  constexpr glm::vec2 kCorners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
  constexpr glm::vec2 kCovering[] = {{0, 0}, {2, 0}, {0, 2}, {}, {}, {}};
  const Screen kind = program.screen;
  const glm::vec2 low(kind < Screen::unit ? -1 : 0);
  const glm::vec2 extent = kind == Screen::pixels ? glm::vec2(size) : 1.0F - low;
  glBindBuffer(GL_ARRAY_BUFFER, screen_.name());
  if (const glm::ivec3 wanted(extent, static_cast<int>(kind));
      std::exchange(screen_holds_, wanted) != wanted) {
    Vertex vertices[6];
    for (int i = 0; i < 6; ++i) {
      const glm::vec2 uv = (kind == Screen::triangle ? kCovering : kCorners)[i];
      vertices[i] = {.position = {low + uv * extent, 0}, .normal = {0, 0, 1}, .uv = uv};
    }
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
  }
  for (int i = 0; const Attribute& attribute : program.attributes)
    point(pipeline.attributes[i++], reach_of(attribute.field));
  return {kind == Screen::triangle ? 3 : 6};
}

Geometry VertexFeed::table(const Figure& figure, const Draw& draw, const Pipeline& pipeline) {
  const PackedTable table = pack_vertex_table(figure, draw);
  const std::vector<int>& indices = draw.object.table.indices;
  glBindBuffer(GL_ARRAY_BUFFER, table_vertices_.name());
  glBufferData(GL_ARRAY_BUFFER, table.floats.size() * sizeof(float), table.floats.data(), GL_STREAM_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, table_indices_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * sizeof(int), indices.data(), GL_STREAM_DRAW);
  for (size_t i = 0; i < table.reaches.size(); ++i) point(pipeline.attributes[i], table.reaches[i]);
  return {draw.object.table.rows(), static_cast<int>(indices.size())};
}

Geometry VertexFeed::part(const Program& program, const Pipeline& pipeline,
                          const std::shared_ptr<const Asset>& model, int part, bool edges,
                          Resources& resources) {
  for (int i = 0; const Attribute& attribute : program.attributes) {
    const GLint location = pipeline.attributes[i++];
    if (location < 0 || attribute.field == Field::none) continue;
    resources.bind(GL_ARRAY_BUFFER, model, static_cast<Stream>(attribute.field), part);
    point(location, {.size = reach_of(attribute.field).size});
  }
  resources.bind(GL_ELEMENT_ARRAY_BUFFER, model, edges ? Stream::edges : Stream::triangles, part);
  return {model->parts[part].vertices, model->parts[part].indices * (edges ? 2 : 1)};
}

}  // namespace fogbow

#include "stage/painter.h"

#include <cstddef>
#include <glm/mat3x3.hpp>

#include "scenes/inputs.h"
#include "scenes/vertex_table.h"

namespace fogbow {
namespace {

void upload(GLint location, Shape shape, const glm::mat4& value) {
  if (shape.size == 4) return glUniformMatrix4fv(location, 1, GL_FALSE, &value[0].x);
  glUniformMatrix3fv(location, 1, GL_FALSE, &glm::mat3(value)[0].x);
}

void upload(GLint location, Shape shape, const glm::dvec4& value) {
  const glm::vec4 f = value;
  constexpr decltype(&glUniform1fv) kFloats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  constexpr decltype(&glUniform1iv) kInts[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
  constexpr decltype(&glUniform1uiv) kUints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
  if (shape.scalar == 'f') return kFloats[shape.size - 1](location, 1, &f.x);
  GLint whole[4];
  for (int i = 0; i < 4; ++i) whole[i] = static_cast<GLint>(glm::clamp(value[i], -2e9, 2e9));
  if (shape.scalar == 'i') return kInts[shape.size - 1](location, 1, whole);
  kUints[shape.size - 1](location, 1, reinterpret_cast<const GLuint*>(whole));
}

void feed(GLint location, Reach reach) {
  if (location < 0) return;
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, reach.size, GL_FLOAT, GL_FALSE, reach.stride * sizeof(float),
                        reinterpret_cast<const void*>(reach.offset * sizeof(float)));
}

Reach reach_of(Field field) {
  constexpr size_t kOffsets[] = {offsetof(Vertex, position), offsetof(Vertex, normal), offsetof(Vertex, uv),
                                 offsetof(Vertex, color)};
  return {field == Field::uv ? 2 : 3, sizeof(Vertex) / sizeof(float),
          static_cast<int>(kOffsets[static_cast<int>(field) - 1] / sizeof(float))};
}

// An image that is still on its way is black and transparent.
Pattern stand_in(const Sampler& sampler, const Part& part) {
  const Pattern by_supply[] = {part.pattern, Pattern::card, Pattern::checks, Pattern::black};
  return by_supply[static_cast<int>(sampler.supply)];
}

}  // namespace

void Painter::paint(const Figure& figure, const Pipeline& pipeline, const Scenery& scenery, glm::ivec2 size) {
  const Lesson& lesson = *figure.lesson();
  glUseProgram(pipeline.program->name());
  for (const Part& part : scenery.parts) {
    for (size_t i = 0; i < lesson.uniforms.size(); ++i) {
      const Uniform& uniform = lesson.uniforms[i];
      if (pipeline.uniforms[i] < 0 || uniform.input == Input::channel_resolution) continue;
      if (uniform.shape.matrix)
        upload(pipeline.uniforms[i], uniform.shape, matrix_value(uniform.input, scenery.camera, part.model));
      else
        upload(pipeline.uniforms[i], uniform.shape, vector_value(uniform, figure, size, scenery));
    }
    bind_samplers(figure, pipeline, part);
    part.mesh ? draw_mesh(lesson, pipeline, part.mesh) : draw_table(figure, pipeline);
  }
  for (const GLint location : pipeline.attributes) {
    if (location >= 0) glDisableVertexAttribArray(location);
  }
}

void Painter::bind_samplers(const Figure& figure, const Pipeline& pipeline, const Part& part) {
  const Lesson& lesson = *figure.lesson();
  for (size_t unit = 0; unit < lesson.samplers.size(); ++unit) {
    const Sampler& sampler = lesson.samplers[unit];
    std::shared_ptr<const Image> image = figure.image(sampler.name);
    if (!image) image = resources.pattern(stand_in(sampler, part));
    glActiveTexture(GL_TEXTURE0 + unit);
    resources.bind_texture(image);
    // A palette's columns would run together in its mipmaps.
    const bool mipmapped = !image->floating && !sampler.nearest && part.pattern != Pattern::palette;
    const GLint filter = sampler.nearest ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmapped ? GL_LINEAR_MIPMAP_LINEAR : filter);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
      glTexParameteri(GL_TEXTURE_2D, axis, sampler.clamped ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    }
    glUniform1i(pipeline.samplers[unit], static_cast<GLint>(unit));

    // Shadertoy gives the size of iChannelN in iChannelResolution[N].
    if (!sampler.name.starts_with("iChannel")) continue;
    char size[] = "iChannelResolution[N]";
    size[sizeof size - 3] = sampler.name.back();
    glUniform3f(glGetUniformLocation(pipeline.program->name(), size), image->size.x, image->size.y, 1);
  }
}

void Painter::draw_mesh(const Lesson& lesson, const Pipeline& pipeline, MeshMaker maker) {
  const int vertices = resources.bind_mesh(maker).vertices;
  for (size_t i = 0; i < lesson.attributes.size(); ++i) {
    const Field field = lesson.attributes[i].field;
    if (field != Field::none) feed(pipeline.attributes[i], reach_of(field));
  }
  glDrawArrays(GL_TRIANGLES, 0, vertices);
}

void Painter::draw_table(const Figure& figure, const Pipeline& pipeline) {
  const VertexTable table = pack_vertex_table(figure);
  const std::vector<unsigned short>& indices = figure.lesson()->scene.indices;
  glBindBuffer(GL_ARRAY_BUFFER, table_vertices_.name());
  glBufferData(GL_ARRAY_BUFFER, table.floats.size() * sizeof(float), table.floats.data(), GL_STREAM_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, table_indices_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * sizeof(indices[0]), indices.data(), GL_STREAM_DRAW);
  for (size_t i = 0; i < table.reaches.size(); ++i) feed(pipeline.attributes[i], table.reaches[i]);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_SHORT, nullptr);
}

}  // namespace fogbow

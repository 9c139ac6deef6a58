#include "scenes/vertex_table.h"

#include <algorithm>

namespace fogbow {
namespace {

int rows_of(const Scene& scene) {
  return scene.columns > 0 ? static_cast<int>(scene.vertices.size()) / scene.columns : 0;
}

// A stride of 0 tells GL that the attribute's values are packed one after the other.
int step_of(const Reach& reach) { return reach.stride > 0 ? reach.stride : reach.size; }

}  // namespace

VertexTable pack_vertex_table(const Figure& figure) {
  const Lesson& lesson = *figure.lesson();
  const Scene& scene = lesson.scene;
  // WebGL wants multiples of a float's four bytes, and a stride of at most 255.
  const auto layout = [&](size_t i, int natural) {
    if (i >= scene.layout.size()) return natural;
    return static_cast<int>(std::clamp(figure.evaluate(scene.layout[i]), 0.0, 255.0) / sizeof(float));
  };

  VertexTable table;
  for (const Operand& operand : scene.vertices) table.floats.push_back(figure.evaluate(operand));
  for (size_t i = 0; i < lesson.attributes.size(); ++i) {
    const Attribute& attribute = lesson.attributes[i];
    const Reach reach{attribute.size, layout(0, scene.columns), i == 0 ? 0 : layout(i, attribute.column)};
    const size_t end = reach.offset + step_of(reach) * rows_of(scene) + reach.size;
    while (table.floats.size() < end) table.floats.push_back(0);
    table.reaches.push_back(reach);
  }
  return table;
}

std::vector<int> readers_of(const Figure& figure) {
  const Scene& scene = figure.lesson()->scene;
  const std::vector<Reach> reaches = pack_vertex_table(figure).reaches;
  std::vector<int> readers(scene.vertices.size());
  for (size_t attribute = 0; attribute < reaches.size(); ++attribute) {
    const Reach& reach = reaches[attribute];
    for (int i = 0; i < rows_of(scene) * reach.size; ++i) {
      const size_t cell = reach.offset + i / reach.size * step_of(reach) + i % reach.size;
      if (cell < readers.size()) readers[cell] |= 1 << attribute;
    }
  }
  return readers;
}

}  // namespace fogbow

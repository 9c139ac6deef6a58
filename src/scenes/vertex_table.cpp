#include "scenes/vertex_table.h"

#include <algorithm>

namespace fogbow {
namespace {

// A stride of 0 tells GL that the attribute's values are packed one after the other.
int step_of(const Reach& reach) { return reach.stride > 0 ? reach.stride : reach.size; }

}  // namespace

PackedTable pack_vertex_table(const Figure& figure, const Draw& draw) {
  const VertexTable& table = draw.object.table;
  // WebGL wants multiples of a float's four bytes, and a stride of at most 255.
  const auto layout = [&](size_t i, int natural) {
    return i < table.layout.size() ? std::clamp(figure.whole(table.layout[i]), 0, 255) / 4 : natural;
  };

  PackedTable packed;
  for (const Operand& operand : table.vertices) packed.floats.push_back(figure.evaluate(operand));
  for (size_t i = 0; const Attribute& attribute : figure.lesson()->programs[draw.program].attributes) {
    Reach reach{};
    if (attribute.column != kOff) {
      reach = {attribute.columns, layout(0, table.columns), i == 0 ? 0 : layout(i, attribute.column)};
      ++i;
    }
    const size_t end = reach.offset + step_of(reach) * table.rows() + reach.size;
    while (packed.floats.size() < end) packed.floats.push_back(0);
    packed.reaches.push_back(reach);
  }
  return packed;
}

std::vector<int> readers_of(const Figure& figure, const Draw& draw) {
  const VertexTable& table = draw.object.table;
  const std::vector<Reach> reaches = pack_vertex_table(figure, draw).reaches;
  std::vector<int> readers(table.vertices.size());
  for (size_t attribute = 0; attribute < reaches.size(); ++attribute) {
    const Reach& reach = reaches[attribute];
    for (int i = 0; i < table.rows() * reach.size; ++i) {
      const size_t cell = reach.offset + i / reach.size * step_of(reach) + i % reach.size;
      if (cell < readers.size()) readers[cell] |= 1 << attribute;
    }
  }
  return readers;
}

}  // namespace fogbow

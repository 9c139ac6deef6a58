// Indexed triangles. Y is up, and they wind anticlockwise seen from outside.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/vertex.h"

namespace fogbow {

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
};

// Adds a grid of `cells` quadrilaterals. `vertex_at` takes coordinates from 0 to 1.
void add_grid(Mesh& mesh, glm::ivec2 cells, auto vertex_at) {
  const int first = static_cast<int>(mesh.vertices.size()), row = cells.x + 1;
  for (int i = 0; i < row * (cells.y + 1); ++i) {
    const glm::ivec2 corner(i % row, i / row);
    mesh.vertices.push_back(vertex_at(glm::vec2(corner) / glm::vec2(cells)));
    if (corner.x == cells.x || corner.y == cells.y) continue;
    for (const int step : {0, 1, row + 1, 0, row + 1, row}) mesh.indices.push_back(first + i + step);
  }
}

// Adds those triangles of `more` that have an area, each with its own normal. Neighbours in one plane share
// their vertices.
void add_faceted(Mesh& mesh, const Mesh& more);

// Sets each vertex's tangent and bitangent from how the texture lies on its triangles.
void make_tangents(Mesh& mesh);

}  // namespace fogbow

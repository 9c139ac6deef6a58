// Meshes, generated from formulas. Y is up, and triangles wind anticlockwise seen from outside.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <vector>

namespace fogbow {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec2 uv;
  glm::vec3 color{1};
};

// Three vertices a triangle and no indices, so that a shader can find a triangle's corners from gl_VertexID.
using Mesh = std::vector<Vertex>;

// Adds a grid of `cells` quadrilaterals. `vertex_at` takes coordinates from 0 to 1.
void add_grid(Mesh& mesh, glm::ivec2 cells, auto vertex_at) {
  constexpr glm::ivec2 kCorners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
  for (int cell = 0; cell < cells.x * cells.y; ++cell) {
    for (const glm::ivec2 corner : kCorners) {
      mesh.push_back(
          vertex_at(glm::vec2(glm::ivec2(cell % cells.x, cell / cells.x) + corner) / glm::vec2(cells)));
    }
  }
}

// The point `turns` of the way round a unit circle about the y axis, anticlockwise from +z seen from above.
glm::vec3 around_y(float turns);

// Clip space, covered by one triangle or exactly by two.
Mesh screen_triangle();
Mesh plane();

// Models that fit a sphere of radius 1.3.
Mesh knot(bool coarse);
Mesh sphere();
Mesh cube();
Mesh torus();

}  // namespace fogbow

#include "geometry/mesh.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace fogbow {

void add_faceted(Mesh& mesh, const Mesh& more) {
  for (size_t i = 0; i < more.indices.size(); i += 3) {
    const auto corner = [&](int which) { return more.vertices[more.indices[i + which]]; };
    const glm::vec3 origin = corner(0).position;
    const glm::vec3 across = glm::cross(corner(1).position - origin, corner(2).position - origin);
    if (glm::length(across) < 1e-6F) continue;
    const glm::vec3 normal = glm::normalize(across);
    for (int which = 0; which < 3; ++which) {
      Vertex vertex = corner(which);
      vertex.normal = normal;
      // The facets beside it are among the last few.
      const size_t count = mesh.vertices.size();
      size_t index = count - std::min<size_t>(count, 6);
      while (index < count && (mesh.vertices[index].position != vertex.position ||
                               glm::dot(mesh.vertices[index].normal, normal) < 0.9999F))
        ++index;
      if (index == count) mesh.vertices.push_back(vertex);
      mesh.indices.push_back(index);
    }
  }
}

// Lengyel, Foundations of Game Engine Development, volume 2, section 7.5.
void make_tangents(Mesh& mesh) {
  for (Vertex& vertex : mesh.vertices) vertex.tangent = {}, vertex.bitangent = {};
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto corner = [&](size_t step) -> Vertex& {
      return mesh.vertices[mesh.indices[i - i % 3 + (i + step) % 3]];
    };
    Vertex& vertex = corner(0);
    const glm::vec3 edge1 = corner(1).position - vertex.position,
                    edge2 = corner(2).position - vertex.position;
    const glm::vec2 uv1 = corner(1).uv - vertex.uv, uv2 = corner(2).uv - vertex.uv;
    const float side = uv1.x * uv2.y < uv2.x * uv1.y ? -1 : 1;
    vertex.tangent += glm::vec4((edge1 * uv2.y - edge2 * uv1.y) * side, 0);
    vertex.bitangent += (edge2 * uv1.x - edge1 * uv2.x) * side;
  }
  for (Vertex& vertex : mesh.vertices) {
    const glm::vec3 normal = vertex.normal;
    glm::vec3 across = glm::cross(normal, glm::vec3(vertex.tangent));
    // With no texture coordinates, any direction in the surface will do.
    if (!(glm::dot(across, across) > 1e-36F))
      across = glm::cross(normal, normal.x * normal.x < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1));
    across = glm::normalize(across);
    const float side = glm::dot(across, vertex.bitangent) < 0 ? -1 : 1;
    vertex.tangent = {glm::cross(across, normal), side};
    vertex.bitangent = across * side;
  }
}

}  // namespace fogbow

#include "geometry/mesh.h"

#include <glm/geometric.hpp>

namespace fogbow {

void add_unshared(Mesh& mesh, const Mesh& more, bool faceted) {
  for (size_t i = 0; i < more.indices.size(); ++i) {
    const auto corner = [&](int which) { return more.vertices[more.indices[i - i % 3 + which]].position; };
    Vertex vertex = more.vertices[more.indices[i]];
    const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    if (faceted && glm::length(normal) > 0) vertex.normal = glm::normalize(normal);
    mesh.indices.push_back(mesh.vertices.size());
    mesh.vertices.push_back(vertex);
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

// Makes the normals that a file leaves out. Vertices that have one keep it.
#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>
#include <tuple>

#include "models/model.h"

namespace fogbow {
namespace {

constexpr float kCosCrease = 0.5F;
constexpr size_t kMostCompared = 64;  // the pole of a fine sphere has more faces, and they all count

// Twice its area long.
glm::dvec3 face_normal(const Mesh& mesh, uint32_t corner) {
  const auto at = [&](int i) {
    return glm::dvec3(mesh.vertices[mesh.indices[corner - corner % 3 + i]].position);
  };
  return glm::cross(at(1) - at(0), at(2) - at(0));
}

// The normals of the corners that meet at one point.
void smooth(const Mesh& mesh, std::span<const uint32_t> corners, std::vector<glm::vec3>& normals,
            std::vector<glm::dvec3>& faces) {
  faces.clear();
  for (const uint32_t corner : corners) faces.push_back(face_normal(mesh, corner));
  glm::dvec3 sum{};
  for (size_t i = 0; i < corners.size(); ++i) {
    if (i == 0 || corners.size() <= kMostCompared) {
      sum = {};
      for (const glm::dvec3& face : faces) {
        const double alike = glm::dot(face, faces[i]);
        const bool blends = alike >= 0 && alike * alike >= kCosCrease * kCosCrease * glm::dot(face, face) *
                                                               glm::dot(faces[i], faces[i]);
        if (blends || corners.size() > kMostCompared) sum += face;
      }
    }
    normals[corners[i]] = glm::length(sum) > 0 ? glm::normalize(sum) : glm::dvec3(0, 1, 0);
  }
}

}  // namespace

void make_normals(Mesh& mesh) {
  // By position, since the seams of a texture split vertices where the surface is smooth.
  struct Corner {
    glm::vec3 position;
    uint32_t index;
  };
  std::vector<Corner> sorted;
  sorted.reserve(mesh.indices.size());
  for (uint32_t i = 0; i < mesh.indices.size(); ++i)
    sorted.push_back({mesh.vertices[mesh.indices[i]].position, i});
  std::ranges::sort(sorted, {}, [](const Corner& each) {
    return std::tie(each.position.x, each.position.y, each.position.z);
  });

  std::vector<glm::vec3> normals(mesh.indices.size());
  std::vector<uint32_t> corners;
  std::vector<glm::dvec3> faces;
  for (size_t i = 0; i < sorted.size(); ++i) {
    corners.push_back(sorted[i].index);
    if (i + 1 < sorted.size() && sorted[i + 1].position == sorted[i].position) continue;
    smooth(mesh, corners, normals, faces);
    corners.clear();
  }

  // A vertex takes the normal of its first corner. A corner with another gets a copy, or shares the last
  // made.
  std::vector<uint32_t> copies(mesh.vertices.size());
  std::iota(copies.begin(), copies.end(), 0);
  std::vector<bool> given(mesh.vertices.size());
  for (size_t i = 0; i < given.size(); ++i) given[i] = mesh.vertices[i].normal != glm::vec3(0);
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    uint32_t& index = mesh.indices[i];
    if (given[index]) continue;
    if (mesh.vertices[index].normal == glm::vec3(0)) mesh.vertices[index].normal = normals[i];
    if (mesh.vertices[index].normal == normals[i]) continue;
    if (mesh.vertices[copies[index]].normal != normals[i]) {
      copies[index] = mesh.vertices.size();
      mesh.vertices.push_back(mesh.vertices[index]);
      mesh.vertices.back().normal = normals[i];
    }
    index = copies[index];
  }
  for (Vertex& vertex : mesh.vertices) {
    if (vertex.normal == glm::vec3(0)) vertex.normal = {0, 1, 0};  // no triangle uses it
  }
}

}  // namespace fogbow

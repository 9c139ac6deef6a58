#include "models/model.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/matrix.hpp>

namespace fogbow {
namespace {

bool is_finite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

// False for one with no direction, which exporters write for degenerate faces.
bool normalize(glm::vec3& vector) {
  const float length = glm::length(vector);
  vector /= length;
  return std::isnormal(length);
}

Mesh placed(const Primitive& primitive) {
  const size_t count = primitive.positions.size() / 3;
  const auto has = [count](std::span<const float> values, size_t size) {
    return values.size() == size * count;
  };
  const auto vec3_at = [](std::span<const float> values, size_t at) {
    return glm::vec3(values[at], values[at + 1], values[at + 2]);
  };
  const glm::mat3 turn(primitive.place), for_normals = glm::transpose(glm::inverse(turn));
  const bool mirrored = glm::determinant(turn) < 0;
  bool has_normals = has(primitive.normals, 3), has_tangents = has_normals && has(primitive.tangents, 4);

  Mesh mesh{std::vector<Vertex>(count), {primitive.indices.begin(), primitive.indices.end()}};
  for (size_t i = 0; i < count; ++i) {
    Vertex& vertex = mesh.vertices[i];
    vertex.position = primitive.place * glm::vec4(vec3_at(primitive.positions, 3 * i), 1);
    if (has(primitive.uvs, 2)) vertex.uv = {primitive.uvs[2 * i], primitive.uvs[2 * i + 1]};
    if (has(primitive.colors, 3)) vertex.color = {vec3_at(primitive.colors, 3 * i), 1};
    if (has(primitive.colors, 4))
      vertex.color = {vec3_at(primitive.colors, 4 * i), primitive.colors[4 * i + 3]};
    vertex.color *= primitive.color;
    if (primitive.linear_colors && vertex.color != glm::vec4(1))
      vertex.color = glm::convertLinearToSRGB(vertex.color);
    if (has_normals) vertex.normal = for_normals * vec3_at(primitive.normals, 3 * i);
    if (!normalize(vertex.normal)) vertex.normal = {};
    if (!has_tangents) continue;
    glm::vec3 tangent = turn * vec3_at(primitive.tangents, 4 * i);
    has_tangents = normalize(tangent);
    vertex.tangent = {tangent, (primitive.tangents[4 * i + 3] < 0) != mirrored ? -1 : 1};
    vertex.bitangent = glm::cross(vertex.normal, tangent) * vertex.tangent.w;
  }
  for (size_t i = 0; mirrored && i < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  if (std::ranges::contains(mesh.vertices, glm::vec3(0), &Vertex::normal)) make_normals(mesh);
  if (!has_tangents) make_tangents(mesh);
  return mesh;
}

}  // namespace

const char* Model::add(const Primitive& primitive) {
  const size_t count = primitive.positions.size() / 3;
  triangles_ += primitive.indices.size() / 3;
  if (triangles_ > kMostTriangles) return "model-too-large";
  if (primitive.indices.size() % 3 != 0 ||
      std::ranges::any_of(primitive.indices, [count](uint32_t index) { return index >= count; }))
    return "model-bad-index";
  if (!is_finite(primitive.positions) || !is_finite({&primitive.place[0].x, 16})) return "model-not-finite";
  if (primitive.indices.empty()) return nullptr;

  Mesh more = placed(primitive);
  Mesh& mesh = meshes_[primitive.material];
  if (mesh.vertices.empty()) {
    mesh = std::move(more);
    return nullptr;
  }
  for (const uint32_t index : more.indices) mesh.indices.push_back(mesh.vertices.size() + index);
  mesh.vertices.append_range(more.vertices);
  return nullptr;
}

std::map<int, Mesh> Model::finish() && {
  glm::vec3 low(INFINITY), high(-INFINITY);
  for (const auto& [material, mesh] : meshes_) {
    for (const uint32_t index : mesh.indices) {
      low = glm::min(low, mesh.vertices[index].position);
      high = glm::max(high, mesh.vertices[index].position);
    }
  }
  const glm::vec3 middle = low / 2.0F + high / 2.0F, half = high - middle;
  const float longest = std::max({half.x, half.y, half.z});
  for (auto& [material, mesh] : meshes_) {
    for (Vertex& vertex : mesh.vertices)
      vertex.position = (vertex.position - middle) / (longest > 0 ? longest : 1);
  }
  return std::move(meshes_);
}

}  // namespace fogbow

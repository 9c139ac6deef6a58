#include <doctest/doctest.h>

#include <glm/ext/matrix_transform.hpp>
#include <random>

#include "geometry/shapes.h"
#include "models/obj.h"

using namespace fogbow;

namespace {

constexpr std::string_view kBox = R"(mtllib box one.mtl
v 0 0 0
v 4 0 0
v 4 2 0
v 0 2 0
v 0 0 1
v 4 0 1
v 4 2 1
v 0 2 1
f 4 3 2 1
f 5 6 7 8
f 1 2 6 5
usemtl red
f 2 3 7 6
f 3 4 8 7
f -5 -8 -4 -1
)";

bool faces_outwards(const Mesh& mesh, float least_cosine) {
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto corner = [&](size_t which) { return mesh.vertices[mesh.indices[i - i % 3 + which]]; };
    const glm::vec3 face =
        glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    if (glm::length(face) < 1e-6F) continue;
    const Vertex vertex = corner(i % 3);
    if (glm::dot(glm::normalize(face), vertex.normal) < least_cosine ||
        glm::dot(vertex.normal, vertex.position) <= 0)
      return false;
  }
  return true;
}

}  // namespace

TEST_CASE("an OBJ is split by material, centred, two units long, and keeps its sharp edges") {
  CHECK(material_libraries(kBox) == std::vector<std::string>{"box one.mtl"});
  Model model;
  REQUIRE(!read_obj(kBox, "newmtl red\nKd 1 0 0.5\n", model).refusal);
  const std::map<int, Mesh> meshes = std::move(model).finish();
  REQUIRE(meshes.size() == 2);
  CHECK(meshes.at(0).vertices[0].color == glm::vec4(1, 0, 0.5, 1));
  for (const auto& [material, mesh] : meshes) {
    CHECK((mesh.indices.size() == 18 && faces_outwards(mesh, 0.999F)));
    for (const Vertex& vertex : mesh.vertices) CHECK(glm::abs(vertex.position) == glm::vec3(1, 0.5, 0.25));
  }
}

TEST_CASE("a mirrored sphere still faces outwards, and the normals made for it are its radii") {
  const Mesh ball = sphere();
  std::vector<float> positions;
  for (const Vertex& vertex : ball.vertices) positions.append_range(std::span(&vertex.position.x, 3));
  Model model;
  REQUIRE(!model.add(
      {.positions = positions, .indices = ball.indices, .place = glm::scale(glm::mat4(1), {-3, 3, 3})}));
  const Mesh mesh = std::move(model).finish().at(0);
  CHECK(faces_outwards(mesh, 0.99F));
  for (const Vertex& vertex : mesh.vertices) {
    if (std::abs(vertex.position.y) < 0.99F) REQUIRE(glm::dot(vertex.normal, vertex.position) > 0.998F);
  }
}

TEST_CASE("a damaged OBJ is refused, or gives triangles of vertices that exist") {
  Model unused;
  CHECK(std::string(read_obj("v 0 0 0\nf 1 2 3", "", unused).refusal) == "model-bad-index");
  std::mt19937 random(7);
  for (int round = 0; round < 400; ++round) {
    std::string text(kBox);
    for (int i = 0; i < 3; ++i) text[random() % text.size()] = "0123456789-/ \nvfe."[random() % 18];
    Model model;
    if (read_obj(text, "", model).refusal) continue;
    for (const auto& [material, mesh] : std::move(model).finish()) {
      for (const uint32_t index : mesh.indices) REQUIRE(glm::length(mesh.vertices.at(index).position) < 1.8F);
    }
  }
}

#include "geometry/shapes.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "geometry/field.h"
#include "geometry/orbit.h"

using namespace fogbow;
using doctest::Approx;

namespace {

std::vector<Vertex> corners_of(const Mesh& mesh) {
  std::vector<Vertex> corners(mesh.indices.size());
  for (size_t i = 0; i < corners.size(); ++i) corners[i] = mesh.vertices[mesh.indices[i]];
  return corners;
}

// By the divergence theorem. It is positive only if the triangles wind anticlockwise seen from outside.
double volume_of(const Mesh& solid) {
  const std::vector<Vertex> mesh = corners_of(solid);
  double volume = 0;
  for (size_t i = 0; i < mesh.size(); i += 3)
    volume += glm::dot(mesh[i].position, glm::cross(mesh[i + 1].position, mesh[i + 2].position)) / 6;
  return volume;
}

}  // namespace

TEST_CASE("solids enclose the volumes of their formulas") {
  constexpr double kPi = std::numbers::pi;
  CHECK(volume_of(cube()) == Approx(1.5 * 1.5 * 1.5));
  CHECK(volume_of(sphere()) == Approx(4 * kPi / 3).epsilon(0.01));
  CHECK(volume_of(torus()) == Approx(2 * kPi * kPi * 0.85 * 0.38 * 0.38).epsilon(0.01));
}

TEST_CASE("models fit their sphere, and their unit normals agree with their winding") {
  for (const Mesh& model : {knot(false), knot(true), sphere(), cube(), torus()}) {
    const std::vector<Vertex> mesh = corners_of(model);
    bool fits = true;
    bool agrees = true;
    for (size_t i = 0; i < mesh.size(); ++i) {
      const Vertex* corners = &mesh[i - i % 3];
      const glm::vec3 face =
          glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
      fits &= glm::length(mesh[i].position) <= 1.3F;
      agrees &= std::abs(glm::length(mesh[i].normal) - 1) < 1e-4F && glm::dot(face, mesh[i].normal) > -1e-6F;
    }
    CHECK(fits);
    CHECK(agrees);
  }
}

TEST_CASE("facets keep a solid's volume, drop what has no area, and share vertices within a plane") {
  Mesh box, ball;
  add_faceted(box, cube());
  CHECK(box.vertices.size() == 6 * 4);
  add_faceted(ball, sphere());
  CHECK(ball.indices.size() == sphere().indices.size() - 3 * 2 * 64);
  CHECK(volume_of(ball) == Approx(volume_of(sphere())));
}

TEST_CASE("the landscape is finite, within the camera's reach, and lit by a unit vector") {
  CHECK(glm::length(kSunDirection) == Approx(1));
  for (const Mesh& mesh : {field_lawn(false), field_lawn(true), field_avenue(), field_scenery(false),
                           field_scenery(true), field_dome()}) {
    CHECK(mesh.indices.size() % 3 == 0);
    CHECK(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
      return glm::length(vertex.position) < 2.1F * kFieldRadius &&
             std::abs(glm::length(vertex.normal) - 1) < 1e-3F;
    }));
  }
}

TEST_CASE("an orbit camera keeps its distance, centres its target, and sees 42° across the shorter side") {
  const Orbit orbit{.target = {1, 2, 3}, .distance = 5, .yaw_deg = 90, .pitch_deg = 30, .far = 100};
  for (const float aspect : {2.0F, 0.5F}) {
    const Camera camera = orbit_camera(orbit, aspect);
    CHECK(glm::distance(camera.eye, orbit.target + glm::vec3(2.5F * std::numbers::sqrt3_v<float>, 2.5F, 0)) <
          1e-5F);
    CHECK(glm::distance(camera.view * glm::vec4(orbit.target, 1), glm::vec4(0, 0, -5, 1)) < 1e-5F);
    const float edge = std::tan(glm::radians(21.0F));
    const glm::vec4 corner = camera.projection * glm::vec4(edge, edge, -1, 1);
    CHECK(std::max(corner.x, corner.y) / corner.w == Approx(1));
    CHECK(corner.y / corner.x == Approx(aspect));
  }
}

TEST_CASE("on a sphere, tangents point east and bitangents north") {
  Mesh mesh = sphere();
  make_tangents(mesh);
  for (const Vertex& vertex : mesh.vertices) {
    if (std::abs(vertex.position.y) > 0.99F) continue;
    const glm::vec3 east = glm::normalize(glm::cross(glm::vec3(0, 1, 0), vertex.position));
    REQUIRE(glm::dot(vertex.tangent, glm::vec4(east, 1)) > 1.99F);
    REQUIRE(glm::dot(vertex.bitangent, glm::cross(vertex.normal, east)) > 0.99F);
  }
}

#include "geometry/shapes.h"

#include <glm/geometric.hpp>

#include "geometry/angles.h"

namespace fogbow {
namespace {

// A tube round the closed curve `path`, whose texture repeats `repeats` times along it.
Mesh tube(glm::vec3 (*path)(float), float radius, glm::ivec2 cells, float repeats) {
  Mesh mesh;
  add_grid(mesh, cells, [=](glm::vec2 at) {
    const glm::vec3 centre = path(at.x);
    const glm::vec3 along = glm::normalize(path(at.x + 1e-3F) - path(at.x - 1e-3F));
    const glm::vec3 side = glm::normalize(glm::cross(centre, along));
    const glm::vec3 round = around_y(at.y);
    const glm::vec3 normal = round.z * glm::cross(along, side) + round.x * side;
    return Vertex{centre + radius * normal, normal, {at.x * repeats, at.y}};
  });
  return mesh;
}

}  // namespace

Mesh plane() {
  Mesh mesh;
  add_grid(mesh, {1, 1}, [](glm::vec2 uv) { return Vertex{{uv * 2.0F - 1.0F, 0}, {0, 0, 1}, uv}; });
  return mesh;
}

Mesh knot(bool coarse) {
  // The trefoil: twice round the z axis while it winds three times round a ring.
  const auto trefoil = [](float t) {
    const glm::vec3 ring = around_y(2 * t);
    const glm::vec3 wind = around_y(3 * t);
    return glm::vec3(glm::vec2(ring.x, ring.z) * (0.7F + 0.33F * wind.z), 0.38F * wind.x);
  };
  return tube(trefoil, 0.23F, coarse ? glm::ivec2(36, 5) : glm::ivec2(120, 14), 9);
}

Mesh torus() {
  return tube([](float t) { return 0.85F * around_y(t); }, 0.38F, {64, 32}, 2);
}

Mesh sphere() {
  Mesh mesh;
  add_grid(mesh, {64, 32}, [](glm::vec2 at) {
    const glm::vec3 meridian = around_y(at.y / 2);
    const glm::vec3 point = around_y(at.x - 0.5F) * meridian.x - glm::vec3(0, meridian.z, 0);
    return Vertex{point, point, at};
  });
  return mesh;
}

Mesh cube() {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    const glm::vec3 normal = face < 4 ? around_y(face / 4.0F) : glm::vec3(0, face == 4 ? 1 : -1, 0);
    const glm::vec3 right = around_y(face < 4 ? (face + 1) / 4.0F : 0.25F);
    add_grid(mesh, {1, 1}, [&](glm::vec2 uv) {
      const glm::vec3 point = normal + (2 * uv.x - 1) * right + (2 * uv.y - 1) * glm::cross(normal, right);
      return Vertex{0.75F * point, normal, uv};
    });
  }
  return mesh;
}

}  // namespace fogbow

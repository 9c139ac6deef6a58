#include "geometry/field.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <span>

#include "geometry/angles.h"
#include "geometry/patterns.h"

namespace fogbow {
namespace {

constexpr glm::vec3 kUp{0, 1, 0};
constexpr float kAvenueHalfWidth = 17;
constexpr float kAvenueLength = 900;  // that is seen: the mountains stand on the rest

// Radius and height, from the ground up.
using Profile = std::span<const glm::vec2>;
constexpr glm::vec2 kColumn[] = {{1.5, 0},    {1.5, 0.7},  {1, 1},   {0.8, 11},
                                 {1.4, 11.6}, {1.4, 12.3}, {0, 12.3}};
constexpr glm::vec2 kPedestal[] = {{9, 0}, {9, 1}, {7, 1}, {7, 2}, {0, 2}};
constexpr glm::vec2 kConifer[] = {{0.3, 0}, {0.3, 1.2}, {2.6, 1.2}, {1, 4.4}, {1.9, 4.2}, {0, 9.5}};
constexpr glm::vec2 kFarConifer[] = {{2.6, 0}, {0, 9.5}};

// Spins `profile` about the vertical through `foot`. It is darker towards the ground, where less sky reaches.
void add_turned(Mesh& mesh, Profile profile, int sides, glm::vec3 foot, float scale, Swatch swatch) {
  Mesh smooth;
  const int spans = static_cast<int>(profile.size()) - 1;
  add_grid(smooth, {sides, spans}, [&](glm::vec2 at) {
    const glm::vec2 point = profile[static_cast<size_t>(std::floor(at.y * spans + 0.5F))];
    const glm::vec3 position = foot + scale * (around_y(at.x + foot.x) * point.x + kUp * point.y);
    return Vertex{position, kUp, swatch_uv(swatch, std::sqrt(point.y / profile.back().y))};
  });
  add_faceted(mesh, smooth);
}

// The shadow of something `height` tall, which narrows to `taper` of its width at the top.
void add_shadow(Mesh& mesh, glm::vec3 foot, float radius, float height, float taper) {
  const glm::vec3 away = glm::vec3(-kSunDirection.x, 0, -kSunDirection.z) * (height / kSunDirection.y);
  const glm::vec3 across = glm::normalize(glm::cross(away, kUp)) * radius;
  add_grid(mesh, {1, 1}, [&](glm::vec2 at) {
    const glm::vec3 offset = away * at.y + across * (2 * at.x - 1) * (at.y > 0 ? taper : 1);
    return Vertex{foot + offset + 0.05F * kUp, kUp, swatch_uv(Swatch::shadow, 0.5F)};
  });
}

// A closed range of hills between two distances, with a pass where the avenue meets it.
void add_range(Mesh& mesh, float inner, float outer, float height, Swatch swatch) {
  constexpr glm::ivec2 kCells{72, 4};
  Mesh smooth;
  add_grid(smooth, kCells, [&](glm::vec2 at) {
    const int column = static_cast<int>(std::floor(at.x * kCells.x + 0.5F)) % kCells.x;
    const auto seed = static_cast<unsigned>(inner + column * 131 + at.y * 40);
    const glm::vec3 direction = around_y((column + scatter(seed) * 0.6F) / kCells.x);
    const float swell = 0.6F + 0.25F * around_y(at.x * 7 + inner / 77).x + 0.15F * around_y(at.x * 17).x;
    const float pass =
        direction.z < 0 && inner < kAvenueLength ? std::min(std::abs(direction.x) * 4, 1.0F) : 1;
    const float rise = around_y(at.y / 2).x * swell * pass * (0.75F + 0.35F * scatter(seed + 1));
    const glm::vec3 position = direction * (outer + (inner - outer) * at.y) + kUp * (rise * height - 2);
    return Vertex{position, kUp, swatch_uv(swatch, std::clamp(rise * rise * 1.2F, 0.0F, 1.0F))};
  });
  add_faceted(mesh, smooth);
}

void add_woods(Mesh& mesh) {
  constexpr unsigned kTrees = 420;
  for (unsigned tree = 0; tree < kTrees; ++tree) {
    // Near to far, so that a GPU's depth test rejects hidden fragments early.
    const float distance = 85 + 430 * std::pow(static_cast<float>(tree) / kTrees, 1.3F);
    const glm::vec3 foot = around_y(scatter(3 * tree)) * distance;
    const bool blocks_view = foot.z > 0 && distance < 270;
    if (blocks_view || (foot.z < 0 && std::abs(foot.x) < kAvenueHalfWidth + 24)) continue;
    const float scale = 1.5F + 1.5F * scatter(3 * tree + 1);
    const Swatch swatch = scatter(3 * tree + 2) < 0.2F ? Swatch::larch : Swatch::pine;
    const bool near = distance < 270;
    add_turned(mesh, near ? Profile(kConifer) : Profile(kFarConifer), near ? 6 : 5, foot, scale, swatch);
    if (near) add_shadow(mesh, foot, 2.4F * scale, 9.5F * scale, 0);
  }
}

// Fog that is computed per vertex shows the size of the ground's triangles, so they are small near the
// middle.
float graded(float at) { return at * at * at; }

// Adds level ground, whose texture repeats every `tile` metres. `point_at` gives an x and a z.
void add_ground(Mesh& mesh, glm::ivec2 cells, float height, float tile, auto point_at) {
  add_grid(mesh, cells, [&](glm::vec2 at) {
    const glm::vec2 point = point_at(glm::vec2(2 * at.x - 1, 1 - 2 * at.y));
    return Vertex{{point.x, height, point.y}, kUp, point / tile};
  });
}

}  // namespace

Mesh field_lawn(bool coarse) {
  constexpr float kTile = 40;
  Mesh mesh;
  if (coarse) {
    add_ground(mesh, {15, 15}, 0, kTile, [](glm::vec2 at) { return kFieldRadius * at; });
    return mesh;
  }
  // It only tucks under the avenue, since software shades even what is hidden.
  for (const float side : {-1, 1}) {
    add_ground(mesh, {12, 30}, 0, kTile, [side](glm::vec2 at) {
      return glm::vec2(side * (kAvenueHalfWidth - 3) + kFieldRadius * graded((at.x + side) / 2),
                       kFieldRadius * graded(at.y));
    });
  }
  return mesh;
}

Mesh field_avenue() {
  Mesh mesh;
  add_ground(mesh, {2, 30}, 0.15F, kAvenueHalfWidth,
             [](glm::vec2 at) { return glm::vec2(kAvenueHalfWidth * at.x, kFieldRadius * graded(at.y)); });
  return mesh;
}

Mesh field_scenery(bool coarse) {
  Mesh mesh;
  add_turned(mesh, kPedestal, coarse ? 8 : 24, {}, 1, Swatch::stone);
  for (int i = 0; i < 2 * 14; ++i) {
    const int row = i / 2;
    const glm::vec3 foot((i % 2 ? 1 : -1) * (kAvenueHalfWidth + 7), 0, -25 - 40 * row);
    add_turned(mesh, kColumn, coarse ? 4 : 8, foot, 2, Swatch::stone);
    if (!coarse) add_shadow(mesh, foot, 2, 24, 0.8F);
  }
  if (coarse) return mesh;
  add_woods(mesh);
  add_range(mesh, 420, 700, 95, Swatch::hill);
  add_range(mesh, 680, 1000, 170, Swatch::hill);
  add_range(mesh, 1000, kFieldRadius, 340, Swatch::mountain);
  return mesh;
}

Mesh field_dome() {
  Mesh mesh;
  add_grid(mesh, {24, 6}, [](glm::vec2 at) {
    const glm::vec3 elevation = around_y(at.y * at.y * 0.255F - 0.005F);
    const glm::vec3 direction = around_y(-at.x) * elevation.z + kUp * elevation.x;
    return Vertex{direction * 2.0F * kFieldRadius, kSunDirection, swatch_uv(Swatch::sky, at.y)};
  });
  return mesh;
}

}  // namespace fogbow

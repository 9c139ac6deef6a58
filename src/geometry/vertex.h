// The vertex of every mesh. web/assets/mesh.ts knows where its fields start.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace fogbow {

struct Vertex {
  glm::vec3 position{};
  glm::vec3 normal{};
  glm::vec2 uv{};  // from the bottom left
  glm::vec4 color{1};
  glm::vec4 tangent{1, 0, 0, 1};  // along u; w is -1 where the texture is mirrored
  glm::vec3 bitangent{0, 1, 0};   // along v
};

}  // namespace fogbow

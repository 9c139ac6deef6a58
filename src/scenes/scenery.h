// What a figure's shader is drawn on at one moment: a camera, and meshes with their textures. No GL.
#pragma once

#include <glm/mat4x4.hpp>
#include <vector>

#include "figure/figure.h"
#include "geometry/image.h"
#include "geometry/mesh.h"
#include "geometry/orbit.h"

namespace fogbow {

// A mesh is known by the function that makes it, so a GPU's copy can be looked up without making it again.
using MeshMaker = Mesh (*)();

struct Part {
  MeshMaker mesh = nullptr;  // null for the figure's vertex table
  Pattern pattern = Pattern::card;
  glm::mat4 model{1};
};

struct Scenery {
  Camera camera;
  glm::vec3 light_direction{0.36F, 0.8F, 0.48F};
  std::vector<Part> parts;
};

Scenery arrange_scenery(const Figure& figure, float aspect);

}  // namespace fogbow

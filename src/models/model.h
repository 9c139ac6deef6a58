// A model from a file, as one mesh for each of its materials.
#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>

#include "geometry/mesh.h"

namespace fogbow {

inline constexpr size_t kMostTriangles = 4'000'000;

// Triangles as a file has them. An attribute that it lacks is empty.
struct Primitive {
  std::span<const float> positions;  // three a vertex
  std::span<const float> normals;    // three
  std::span<const float> uvs;        // two, from the bottom left
  std::span<const float> colors;     // three or four
  std::span<const float> tangents;   // four
  std::span<const uint32_t> indices;
  glm::mat4 place{1};
  glm::vec4 color{1};
  bool linear_colors = false;  // as in glTF; a figure's are as displayed
  int material = 0;
};

class Model {
 public:
  // Makes the normals and tangents that it lacks. Returns a Phrase if it is unsound, or one too many.
  const char* add(const Primitive& primitive);

  // By material, centred, with a longest side of 2.
  std::map<int, Mesh> finish() &&;

 private:
  std::map<int, Mesh> meshes_;
  size_t triangles_ = 0;
};

// Smooth, except across edges that are sharper than about 60°, where vertices are split.
void make_normals(Mesh& mesh);

}  // namespace fogbow

// An image or a model that the page supplies. Its bytes stay with the page, once for all figures, and go from
// there straight to the GPU.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <vector>

namespace fogbow {

struct Asset;

// A piece of a model with one material. Its vertices are those of geometry/vertex.h, its indices 32-bit.
struct Part {
  int vertices = 0;
  int indices = 0;                           // three a triangle
  std::shared_ptr<const Asset> textures[2];  // base colours and normals, if it has them
};

enum class Stream { texels, vertices, triangles, edges };

struct Asset {
  int serial = 0;  // no other asset has it
  glm::ivec2 size{};
  bool mipmapped = false;
  std::vector<Part> parts;

  virtual ~Asset() = default;
  // Fills the texture or the buffer that is bound. Edges are two indices each, three to a triangle.
  virtual void upload(Stream stream, int part) const = 0;
};

}  // namespace fogbow

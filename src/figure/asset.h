// An image or a model that the page supplies. Its bytes stay with the page, once for all figures, and go from
// there straight to the GPU.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <vector>

namespace fogbow {

struct Asset;

// A piece of a model with one material. Its vertices have the fields of geometry/vertex.h.
struct Part {
  int vertices = 0;
  int indices = 0;                           // three a triangle, of 32 bits
  std::shared_ptr<const Asset> textures[2];  // base colours and normals, if it has them
};

// Each field of a part's vertices is a buffer of its own, so one that no shader reads never goes to the GPU.
// They are numbered as in Field.
enum class Stream { texels, positions, normals, uvs, colors, tangents, bitangents, triangles, edges };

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

// Reads Wavefront OBJ, through tinyobjloader.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/model.h"

namespace fogbow {

// The files of a material's textures, as its library names them.
struct MaterialFiles {
  std::string colors;
  std::string normals;
};

struct ObjReport {
  const char* refusal = nullptr;  // a Phrase
  std::string detail;
  std::vector<MaterialFiles> materials;  // a mesh with none has the material -1
};

// The names after `mtllib`.
std::vector<std::string> material_libraries(std::string_view obj);

// `mtl` is the text of those libraries.
ObjReport read_obj(std::string_view obj, std::string_view mtl, Model& model);

}  // namespace fogbow

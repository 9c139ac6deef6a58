#include "models/obj.h"

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>

namespace fogbow {
namespace {

// Lets a stream read text where it lies.
struct TextBuffer : std::streambuf {
  explicit TextBuffer(std::string_view text) {
    char* start = const_cast<char*>(text.data());
    setg(start, start, start + text.size());
  }
};

// OBJ indexes positions, texture coordinates and normals apart. A vertex is one combination of them.
class Gatherer {
 public:
  explicit Gatherer(const tinyobj::attrib_t& file) : file_(file), newest_(file.vertices.size() / 3, -1) {}

  // Returns a Phrase if a corner names something that the file lacks, or if the model refuses them.
  const char* add(std::span<const tinyobj::index_t> corners, Primitive primitive, Model& model) {
    std::vector<float> positions, normals, uvs, colors;
    std::vector<uint32_t> indices;
    std::vector<Made> made;
    for (const tinyobj::index_t& corner : corners) {
      if (corner.vertex_index < 0 || corner.vertex_index >= std::ssize(newest_)) return "model-bad-index";
      int& newest = newest_[corner.vertex_index];
      int found = newest;
      // A point that many faces meet at, each with its own normal, is not searched to the end.
      for (int tries = 16; found >= 0 && !made[found].is(corner);)
        found = --tries > 0 ? made[found].earlier : -1;
      if (found < 0) {
        made.push_back({corner, newest});
        found = newest = static_cast<int>(made.size()) - 1;
        if (!copy(file_.vertices, corner.vertex_index, 3, positions) ||
            !copy(file_.normals, corner.normal_index, 3, normals) ||
            !copy(file_.texcoords, corner.texcoord_index, 2, uvs))
          return "model-bad-index";
        if (!file_.colors.empty()) copy(file_.colors, corner.vertex_index, 3, colors);
      }
      indices.push_back(found);
    }
    for (const Made& vertex : made) newest_[vertex.corner.vertex_index] = -1;

    primitive.positions = positions;
    primitive.normals = normals;
    primitive.uvs = uvs;
    primitive.colors = colors;
    primitive.indices = indices;
    return model.add(primitive);
  }

 private:
  struct Made {
    tinyobj::index_t corner;
    int earlier;  // with the same position

    bool is(const tinyobj::index_t& other) const {
      return corner.normal_index == other.normal_index && corner.texcoord_index == other.texcoord_index;
    }
  };

  // An index of -1 is one that the face leaves out, and gives zeros.
  static bool copy(const std::vector<float>& from, int index, int size, std::vector<float>& to) {
    if (index < -1 || index >= std::ssize(from) / size) return false;
    for (int i = 0; i < size; ++i) to.push_back(index < 0 ? 0 : from[index * size + i]);
    return true;
  }

  const tinyobj::attrib_t& file_;
  std::vector<int> newest_;  // for each position, the last vertex made with it
};

}  // namespace

std::vector<std::string> material_libraries(std::string_view obj) {
  constexpr std::string_view kKeyword = "mtllib";
  constexpr size_t kMostLibraries = 16;
  std::vector<std::string> names;
  for (size_t at = obj.find(kKeyword); at != obj.npos && names.size() < kMostLibraries;
       at = obj.find(kKeyword, at + 1)) {
    if (at > 0 && obj[at - 1] != '\n' && obj[at - 1] != '\r') continue;
    std::string_view name = obj.substr(at, obj.find_first_of("\r\n", at) - at).substr(kKeyword.size());
    name.remove_prefix(std::min(name.find_first_not_of(" \t"), name.size()));
    name = name.substr(0, name.find_last_not_of(" \t") + 1);
    if (!name.empty() && !std::ranges::contains(names, name)) names.emplace_back(name);
  }
  return names;
}

ObjReport read_obj(std::string_view obj, std::string_view mtl, Model& model) {
  TextBuffer obj_buffer(obj), mtl_buffer(mtl);
  std::istream obj_stream(&obj_buffer), mtl_stream(&mtl_buffer);
  tinyobj::MaterialStreamReader library(mtl_stream);
  tinyobj::attrib_t file;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warnings;
  ObjReport report;
  if (!tinyobj::LoadObj(&file, &shapes, &materials, &warnings, &report.detail, &obj_stream, &library, true,
                        false)) {
    report.refusal = "model-unreadable";
    return report;
  }
  // The library drops a polygon whose vertices are missing, and says so only here.
  if (warnings.contains("out of bounds")) return {.refusal = "model-bad-index"};

  std::map<int, std::vector<tinyobj::index_t>> corners;
  for (const tinyobj::shape_t& shape : shapes) {
    for (size_t i = 0; i < shape.mesh.indices.size(); ++i)
      corners[shape.mesh.material_ids[i / 3]].push_back(shape.mesh.indices[i]);
  }
  shapes = {};
  for (const tinyobj::material_t& each : materials)
    report.materials.push_back(
        {each.diffuse_texname, each.normal_texname.empty() ? each.bump_texname : each.normal_texname});

  Gatherer gatherer(file);
  for (const auto& [material, of_material] : corners) {
    Primitive primitive{.material = material};
    // As in Blender, whose files leave Kd out when there is one, a texture takes the place of the colour.
    if (material >= 0 && materials[material].diffuse_texname.empty()) {
      const float* diffuse = materials[material].diffuse;
      primitive.color = {diffuse[0], diffuse[1], diffuse[2], materials[material].dissolve};
    }
    report.refusal = gatherer.add(of_material, primitive, model);
    if (report.refusal) break;
  }
  return report;
}

}  // namespace fogbow

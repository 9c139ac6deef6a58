// Models as web/models sees them. It declares the types of what goes in and comes out.
#include <emscripten/bind.h>

#include <glm/gtc/type_ptr.hpp>

#include "bindings/record.h"
#include "bindings/typed_array.h"
#include "models/obj.h"

namespace fogbow {
namespace {

using emscripten::val;

template <typename Number>
std::vector<Number> field(const val& record, const char* name) {
  const val array = record[name];
  return array.isUndefined() ? std::vector<Number>()
                             : emscripten::convertJSArrayToNumberVector<Number>(array);
}

std::string phrase(const char* refusal) { return refusal ? refusal : ""; }

// One of glTF's, whose texture coordinates start at the top.
std::string add(Model& model, const val& primitive) {
  std::vector<float> uvs = field<float>(primitive, "uvs");
  for (size_t i = 1; i < uvs.size(); i += 2) uvs[i] = 1 - uvs[i];
  const std::vector<float> places = field<float>(primitive, "places");
  glm::mat4 place(1);
  for (size_t i = 0; i + 16 <= places.size(); i += 16) place *= glm::make_mat4(&places[i]);
  std::vector<float> color = field<float>(primitive, "color");
  color.resize(4, 1);
  return phrase(model.add({.positions = field<float>(primitive, "positions"),
                           .normals = field<float>(primitive, "normals"),
                           .uvs = uvs,
                           .colors = field<float>(primitive, "colors"),
                           .tangents = field<float>(primitive, "tangents"),
                           .indices = field<uint32_t>(primitive, "indices"),
                           .place = place,
                           .color = glm::make_vec4(color.data()),
                           .linear_colors = true,
                           .material = primitive["material"].as<int>()}));
}

val add_obj(Model& model, const std::string& obj, const std::string& mtl) {
  const ObjReport report = read_obj(obj, mtl, model);
  const auto files = [](const MaterialFiles& each) {
    return list(std::array{each.colors, each.normals}, std::identity());
  };
  return Record()
      .with("refusal", phrase(report.refusal))
      .with("detail", report.detail)
      .with("materials", list(report.materials, files));
}

val finish(Model& model) {
  return list(std::move(model).finish(), [](const auto& entry) -> val {
    const std::vector<Vertex>& vertices = entry.second.vertices;
    return Record()
        .with("material", entry.first)
        .with("vertices",
              typed_array<float>({&vertices[0].position.x, vertices.size() * sizeof(Vertex) / sizeof(float)}))
        .with("indices", typed_array<uint32_t>(entry.second.indices));
  });
}

val libraries(const std::string& obj) { return list(material_libraries(obj), std::identity()); }

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  emscripten::function("materialLibraries", &libraries);
  emscripten::class_<Model>("Model")
      .constructor()
      .function("add", &add)
      .function("addObj", &add_obj)
      .function("finish", &finish);
}

}  // namespace fogbow

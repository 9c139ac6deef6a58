// Reads what a lesson is drawn on, and how that feeds the vertex stage.
#include <algorithm>

#include "glsl/text.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

constexpr size_t kMostCellsInDiagram = 512;
constexpr const char* kSceneNames = "knot, sphere, cube, torus, plane, field";

// The camera's parameters are annotations like any other. The holes are the yaw, the lowest pitch and the
// pitch.
constexpr char kOrbit[] = {
#embed "shaders/lib/orbit.glsl"
    , 0};

void read_model(Reader& reader, const Annotation& annotation) {
  Scene& scene = reader.lesson.scene;
  const std::vector<std::string_view> names = split(kSceneNames, ' ');
  for (size_t i = 0; i < names.size(); ++i) {
    if (split(names[i], ',')[0] != annotation.values[0]) continue;
    scene.kind = static_cast<SceneKind>(static_cast<size_t>(SceneKind::knot) + i);
  }
  if (!scene.has_camera()) {
    reader.diagnostics.error(annotation.line, kUnknownName, {annotation.values[0], kSceneNames});
    return;
  }
  scene.spin_deg_per_s = annotation.number("spin", 0);
  scene.coarse = annotation.has("coarse");
  scene.dome = annotation.has("dome");

  const bool grounded = scene.kind == SceneKind::field;
  const std::string orbit = grounded ? fill(kOrbit, {"14", "0", "6"}) : fill(kOrbit, {"25", "-85", "20"});
  for (Annotation& control : read_annotations(tokenize(orbit), reader.diagnostics)) {
    control.line = annotation.line;
    if (!declares_parameter(control)) {
      read_aid(reader, control, {});
      continue;
    }
    for (const Operand& operand : read_parameter(reader, control, nullptr)) scene.camera.push_back(operand);
  }
}

void read_vertex(Reader& reader, const Annotation& annotation, size_t row) {
  Scene& scene = reader.lesson.scene;
  const size_t before = scene.vertices.size();
  reader.add_operands(annotation.values, annotation.line, scene.vertices);
  const int columns = static_cast<int>(scene.vertices.size() - before);
  if (row == 0) scene.columns = columns;
  // A stride can be at most 255 bytes.
  if (columns != scene.columns || columns > 63) {
    reader.diagnostics.error(annotation.line, "vertex-lengths");
  }
  if (!reader.lesson.own_vertex_stage && row == 0) {
    reader.diagnostics.error(annotation.line, "table-needs-vertex-stage");
  }
  scene.kind = SceneKind::table;
}

void read_indices(Reader& reader, const Annotation& annotation, size_t rows) {
  for (const std::string& value : annotation.values) {
    const double index = to_number(value).value_or(-1);
    if (index >= 0 && index < rows && index == static_cast<unsigned short>(index)) {
      reader.lesson.scene.indices.push_back(static_cast<unsigned short>(index));
    } else {
      reader.diagnostics.error(annotation.line, "no-such-vertex", {value});
    }
  }
}

void read_layout(Reader& reader, const Annotation& annotation) {
  Scene& scene = reader.lesson.scene;
  within_limit(reader.diagnostics, scene.vertices.size(), kMostCellsInDiagram, "too-many-cells",
               annotation.line);
  reader.add_operands(annotation.values, annotation.line, scene.layout);
}

void read_background(Reader& reader, const Annotation& annotation) {
  Operands& background = reader.lesson.scene.background;
  reader.add_operands(annotation.values, annotation.line, background);
  if (background.size() == 3) return;
  reader.diagnostics.error(annotation.line, "background-color");
}

}  // namespace

void read_scene(Reader& reader, std::span<const Annotation> annotations) {
  Scene& scene = reader.lesson.scene;
  size_t rows = 0;
  for (const Annotation& annotation : annotations) {
    const bool is_model = annotation.keyword == "scene", is_vertex = annotation.keyword == "vertex";
    if ((is_model && scene.kind != SceneKind::screen) || (is_vertex && scene.has_camera())) {
      return reader.diagnostics.error(annotation.line, "one-scene");
    }
    if (is_model) read_model(reader, annotation);
    if (is_vertex) read_vertex(reader, annotation, rows++);
  }
  for (const Annotation& annotation : annotations) {
    if (annotation.keyword == "indices") read_indices(reader, annotation, rows);
    if (annotation.keyword == "layout") read_layout(reader, annotation);
    if (annotation.keyword == "background") read_background(reader, annotation);
  }
  if (scene.indices.empty()) {
    for (size_t row = 0; row < rows; ++row) scene.indices.push_back(static_cast<unsigned short>(row));
  }
}

void read_attributes(Reader& reader, std::span<const Global> globals) {
  constexpr size_t kMostAttributes = 16;
  std::vector<const Global*> inputs;  // by location, else in order of declaration
  const auto location = [](const Global* input) { return to_number(input->location).value_or(1e9); };
  for (const Global& global : globals) {
    if (global.storage != "in" && global.storage != "attribute") continue;
    if (!within_limit(reader.diagnostics, inputs.size() + 1, kMostAttributes, "too-many-attributes",
                      global.line))
      return;
    inputs.insert(std::ranges::upper_bound(inputs, location(&global), {}, location), &global);
  }

  const Scene& scene = reader.lesson.scene;
  const bool names_position = std::ranges::any_of(
      inputs, [](const Global* input) { return field_named(input->name) == Field::position; });
  int column = 0;
  for (const Global* input : inputs) {
    const Shape shape = shape_of(input->type);
    Attribute attribute{.name = std::string(input->name), .size = shape.size};
    if (scene.kind != SceneKind::table) {
      attribute.field = input == inputs[0] && !names_position ? Field::position : field_named(input->name);
    } else if (column < scene.columns) {
      attribute.column = column;
      attribute.size = std::min(shape.size, scene.columns - column);
      column += attribute.size;
    }
    if (shape.scalar != 'f' || shape.matrix || shape.size == 0) {
      reader.diagnostics.error(input->line, kUnknownName, {input->type, "float, vec2, vec3, vec4"});
    } else if (attribute.field != Field::none || attribute.column >= 0) {
      reader.lesson.attributes.push_back(std::move(attribute));
    } else {
      reader.diagnostics.warn(input->line, kUnfed, {input->name});
    }
  }
}

}  // namespace fogbow

// Reads what is drawn: built-in shapes, models and vertex tables, and where each stands.
#include <algorithm>

#include "base/numbers.h"
#include "base/word_set.h"
#include "geometry/field.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr size_t kMostCellsInDiagram = 512;
constexpr WordSet kShapes = "knot sphere cube torus plane";

void read_vertex(Reader& reader, const Annotation& annotation, VertexTable& table) {
  const size_t before = table.vertices.size();
  reader.add_operands(annotation.values, annotation.place, table.vertices);
  const int columns = static_cast<int>(table.vertices.size() - before);
  if (before == 0) table.columns = columns;
  // A stride can be at most 255 bytes.
  if (columns != table.columns || columns > 63) reader.diagnostics.error(annotation.place, "vertex-lengths");
}

void read_indices(Reader& reader, const Annotation& annotation, VertexTable& table) {
  for (const std::string& value : annotation.values) {
    const double index = to_number(value).value_or(-1);
    if (index >= 0 && index < table.rows() && index == static_cast<int>(index)) {
      table.indices.push_back(static_cast<int>(index));
    } else {
      reader.diagnostics.error(annotation.place, "no-such-vertex", {value});
    }
  }
}

void read_layout(Reader& reader, const Annotation& annotation, VertexTable& table) {
  within_limit(reader.diagnostics, table.vertices.size(), kMostCellsInDiagram, "too-many-cells",
               annotation.place);
  reader.add_operands(annotation.values, annotation.place, table.layout);
  for (const Operand& bytes : table.layout) {
    if (bytes.parameter < 0) continue;
    Parameter& parameter = reader.lesson.parameters[bytes.parameter];
    if (parameter.kind == Kind::number) parameter.grain = sizeof(float);
  }
}

VertexTable read_vertex_table(Reader& reader, const Branch& branch) {
  VertexTable table;
  for (const Annotation* annotation : branch.annotations) {
    if (annotation->keyword != "vertex") continue;
    if (table.vertices.empty() && !branch.pair->own_vertex_stage)
      reader.diagnostics.error(annotation->place, "table-needs-vertex-stage");
    read_vertex(reader, *annotation, table);
  }
  for (const Annotation* annotation : branch.annotations) {
    if (annotation->keyword == "indices") read_indices(reader, *annotation, table);
    if (annotation->keyword == "layout") read_layout(reader, *annotation, table);
  }
  if (table.indices.empty()) {
    for (int row = 0; row < table.rows(); ++row) table.indices.push_back(row);
  }
  return table;
}

// The words after a built-in shape's name are its options, as src/bindings/shapes reads them.
int add_shape(Reader& reader, const Annotation& annotation, std::string_view name) {
  std::vector<std::string> words = {std::string(name)};
  for (const char* option : {"coarse", "dome"}) {
    if (annotation.has(option)) words.emplace_back(option);
  }
  return add_asset(reader, {.kind = "shape", .urls = std::move(words), .place = annotation.place});
}

int shape_named(Reader& reader, const Annotation& annotation, std::string_view name) {
  if (name == "table") return Object::kTable;
  if (name == "screen") return Object::kScreen;
  if (kShapes.contains(name)) return add_shape(reader, annotation, name);
  if (name.find_first_of("./:") != name.npos)
    return add_asset(reader, {.kind = "model", .urls = {std::string(name)}, .place = annotation.place});
  reader.diagnostics.error(
      annotation.place, kUnknownName,
      {name, annotation.keyword == "scene" ? "knot, sphere, cube, torus, plane, field, table, \"….obj\""
                                           : "knot, sphere, cube, torus, plane, table, screen, \"….obj\""});
  return Object::kScreen;
}

Operands read_placement(Reader& reader, const Annotation& annotation, double height, double scale) {
  Operands placement;
  add_numbers(reader, annotation, "position", {0, height, 0}, placement);
  add_numbers(reader, annotation, "rotation", {0, 0, 0}, placement);
  add_numbers(reader, annotation, "scale", {scale, scale, scale}, placement);
  placement.push_back(read_number(reader, annotation, "spin", 0));
  return placement;
}

// A turning model, and the landscape around it.
std::vector<Object> read_landscape(Reader& reader, const Annotation& annotation) {
  Scene& scene = reader.lesson.scene;
  scene.target_height = 15;
  scene.distance = 62;
  scene.far = 3 * kFieldRadius;
  scene.sun = {kSunDirection.x, kSunDirection.y, kSunDirection.z};
  reader.outline.landscape = true;
  return {{.shape = fixed(add_shape(reader, annotation, "monument")),
           .placement = read_placement(reader, annotation, scene.target_height, 10)},
          {.shape = fixed(add_shape(reader, annotation, "field"))}};
}

}  // namespace

bool declares_object(const Annotation& annotation) {
  return annotation.keyword == "object" || annotation.keyword == "scene";
}

std::string object_name(const Annotation& annotation) {
  return annotation.keyword == "object" ? annotation.values[0] : "scene";
}

std::vector<Object> read_objects(Reader& reader, const Branch& branch, const Annotation* annotation,
                                 bool tables_are_objects) {
  Object object;
  if (!annotation) {
    if (!tables_are_objects) object.table = read_vertex_table(reader, branch);
    if (object.table.columns > 0) object.shape = fixed(Object::kTable);
    return {object};
  }

  const std::string& shape = annotation->values[annotation->keyword == "object" ? 1 : 0];
  if (const Annotation* vertex = branch.last("vertex"); vertex && !tables_are_objects)
    reader.diagnostics.error(vertex->place.line > annotation->place.line ? vertex->place : annotation->place,
                             "one-scene");
  const bool field = shape == "field" && annotation->keyword == "scene";
  if (annotation->has("dome") && !field)
    reader.diagnostics.warn(annotation->place, "option-unused", {"dome", "scene[field]"});
  if (annotation->has("coarse") && !field && shape != "knot")
    reader.diagnostics.warn(annotation->place, "option-unused", {"coarse", "scene[field], scene[knot]"});
  if (field) return read_landscape(reader, *annotation);

  object.shape =
      read_word(reader, shape, [&](std::string_view name) { return shape_named(reader, *annotation, name); });
  const std::vector<int> shapes = meanings_of(object.shape);
  if (shapes.size() > 1 && std::ranges::min(shapes) < 0)
    reader.diagnostics.error(annotation->place, "shapes-mixed");
  if (shapes[0] == Object::kTable) {
    object.table = read_vertex_table(reader, branch);
    if (object.table.columns == 0) reader.diagnostics.error(annotation->place, "table-empty");
  }
  if (shapes[0] != Object::kScreen) object.placement = read_placement(reader, *annotation, 0, 1);
  object.instances = read_number(reader, *annotation, "instances", 1);
  return {object};
}

}  // namespace fogbow

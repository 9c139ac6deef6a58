// Finds which field of a mesh each attribute is, and the range of positions that a flat shader expects.
#include <algorithm>

#include "guess/clues.h"

namespace fogbow::guess {
namespace {

// In the order of Field.
constexpr const char* kFieldNames[] = {"", "position", "normal", "uv", "color", "tangent", "bitangent"};

bool may_be_field(const Variable& variable) {
  return !variable.is_uniform && variable.type.base == glsl::Base::real && variable.type.is_vector();
}

Field field_by_name(const Variable& attribute) {
  const Name name(attribute.family);
  const bool is_spatial = attribute.type.rows >= 3;
  if (is_spatial && name.has("bitangent binormal")) return Field::bitangent;
  if (is_spatial && name.has("tangent tan")) return Field::tangent;
  if (is_spatial && name.has("norm nor nrm n")) return Field::normal;
  if (is_spatial && name.has("color colour col rgb rgba diffuse tint")) return Field::color;
  if (name.has("uv uvs tex texc texture st tc")) return Field::uv;
  return Field::none;
}

Field field_by_use(const Clues& clues, const Variable& attribute) {
  const Flow& flow = clues.flow;
  const Usage& usage = flow.usage(attribute.family);
  const bool is_spatial = attribute.type.rows >= 3;
  if (usage.coordinate) return Field::uv;
  if (!clues.subject.vertex && is_spatial && (usage.met_point || Name(attribute.family).has("pos position")))
    return Field::position;
  if (is_spatial && (usage.direction || usage.normalised)) return Field::normal;
  if (flow.among(flow.position.sources, attribute.family) || !attribute.is_read) return Field::none;
  return is_spatial ? Field::color : Field::uv;
}

// Of those that go into gl_Position: the one whose name says so, else the one that the others are added to.
int find_position(const Clues& clues) {
  int best = -1, best_score = 0;
  for (const Variable& each : clues.subject.variables) {
    if (each.field == Field::position) return clues.index_of(each);
    if (!may_be_field(each) || each.is_set() || !clues.flow.among(clues.flow.position.sources, each.family))
      continue;
    const Name name(each.family);
    const int score = 1 + (clues.flow.find(each.family) == clues.flow.position.origin) +
                      2 * name.has("pos position vert vtx corner point") +
                      4 * (field_by_name(each) == Field::none) - name.has("offset instance center centre");
    if (score > best_score) best = clues.index_of(each), best_score = score;
  }
  return best;
}

}  // namespace

void find_fields(Clues& clues) {
  if (clues.subject.vertex) clues.position = find_position(clues);
  for (const Variable& each : clues.subject.variables) {
    Field field = clues.index_of(each) == clues.position ? Field::position : each.field;
    if (field == Field::none && may_be_field(each) && !each.is_annotated) {
      field = field_by_name(each);
      if (field == Field::none) field = field_by_use(clues, each);
      // A second vector that is used as a normal is a tangent.
      if (field == Field::normal && std::ranges::contains(clues.fields, field)) field = Field::tangent;
    }
    clues.fields.push_back(field);
  }
}

// Such a stage puts the position 0 in a corner of the picture.
Range range_of(const Clues& clues) {
  const auto& [at_zero, at_one] = clues.flow.position.samples;
  const double across = at_one[0] - at_zero[0], up = (at_one[1] - at_zero[1]) / 2;
  if (clues.position < 0 || at_zero[0] != -1 || std::abs(at_zero[1]) != 1) return {};
  for (const Variable& each : clues.subject.variables) {
    if (each.is_uniform && clues.flow.usage(each.family).divides_vertex &&
        clues.flow.among(clues.flow.position.sources, each.family))
      return {.screen = Screen::pixels, .from_top = at_zero[1] > 0};
  }
  if (!(across > 0 && up * at_zero[1] < 0)) return {};
  Range range{.screen = Screen::unit, .width = 2 / across, .height = 2 / std::abs(up), .from_top = up < 0};
  // p5 has this name for it, and gives its images top row first.
  range.from_top |= clues.subject.variables[clues.position].family == "aPosition";
  return range;
}

std::string attribute_input(const Clues& clues, const Variable& attribute, bool is_flat) {
  const Field field = clues.fields[clues.index_of(attribute)];
  if (field == Field::none) return "";
  if (field == Field::color && !clues.reads_an_image()) return "input[rainbow]";
  if (clues.index_of(attribute) == clues.position && is_flat) {
    const Range range = range_of(clues);
    const char* top = range.from_top ? " topleft" : "";
    if (range.screen == Screen::pixels) return fill("input[pixelPosition]{0}", {top});
    if (range.screen == Screen::unit && std::abs(range.width - 1) + std::abs(range.height - 1) > 1e-6) {
      return fill("input[unitPosition] width={0} height={1}{2}",
                  {listed({range.width}), listed({range.height}), top});
    }
    if (range.screen == Screen::unit) return fill("input[unitPosition]{0}", {top});
    if (attribute.type.rows == 4 && clues.flow.usage(attribute.family).second_half)
      return "input[positionAndUv]";
  }
  return fill("input[{0}]", {kFieldNames[static_cast<int>(field)]});
}

}  // namespace fogbow::guess

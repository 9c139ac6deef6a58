// Finds what to draw a pair on, where the whole picture would be one flat colour or has the wrong dimensions.
#include <algorithm>

#include "guess/clues.h"

namespace fogbow::guess {
namespace {

// Whether any of `sources` differs from one pixel of a full-screen quad to another.
bool varies(const Clues& clues, const Sources& sources) {
  return clues.has(sources, Field::position) || clues.has(sources, Field::uv) ||
         clues.flow.among(sources, "gl_FragCoord") || clues.flow.among(sources, "gl_VertexID");
}

bool has_keyword(const Clues& clues, std::string_view keyword) {
  return std::ranges::contains(clues.subject.keywords, keyword);
}

void add_state(const Clues& clues, std::string_view annotation, Guess& guess) {
  if (!has_keyword(clues, annotation.substr(0, annotation.find('['))))
    guess.lines.push_back({.annotation = std::string(annotation)});
}

// Without a mesh's own, colours are white, which only shows something as the tint of an image.
void add_colors(const Clues& clues, Guess& guess) {
  for (const Variable& each : clues.subject.variables) {
    if (each.field == Field::color && !each.is_annotated && each.is_read && !clues.reads_an_image())
      guess.lines.push_back({"input[rainbow]", each.name});
  }
}

// Tools disagree on what a name means: one's normalMatrix leads to the eye's space, another's to the world's.
void overrule_names(const Clues& clues, Guess& guess) {
  const Roles roles = find_roles(clues, true, false);
  for (const Variable& each : clues.subject.variables) {
    if (each.is_annotated || each.input == Input::none) continue;
    if (each.type.is_matrix() && roles.find(each.family)->input != each.input)
      guess.lines.push_back({roles.find(each.family)->annotation(), each.name});
    if (each.input == Input::light_direction && each.type.rows == 3 &&
        clues.flow.usage(each.family).points_away)
      guess.lines.push_back({fill("value[{0}]", {listed(light_direction(true, 0).numbers)}), each.name});
  }
}

// A light whose power is written into the shader has to stand as far off as that power reaches.
void place_light(const Clues& clues, std::span<const Start> starts, Guess& guess) {
  for (const Variable& each : clues.subject.variables) {
    const double power = clues.flow.usage(each.family).divided_gain;
    if (each.input != Input::light_position &&
        std::string_view(starts[clues.index_of(each)].input) != "lightPosition")
      continue;
    if (power < 10) return add_state(clues, fill("light[{0}]", {listed(light_place(0))}), guess);
    const double side = std::min(std::round(std::sqrt(power / 2)), 10.0);
    return add_state(clues, fill("light[{0}]", {listed({std::round(side / 2), side, side})}), guess);
  }
}

Guess guess_model(const Clues& clues, std::span<const Start> starts) {
  const Flow& flow = clues.flow;
  const bool is_displaced =
      clues.has(flow.position.sources, Field::normal) ||
      std::ranges::any_of(flow.usages, [&](const Usage& each) {
        return each.kind == Usage::Kind::sampler && flow.among(flow.position.sources, each.name);
      });
  const bool is_lit = clues.has(flow.color.sources, Field::normal);
  const bool is_mapped = clues.has(flow.color.sources, Field::uv);
  Guess guess{.phrase = kModelGuess, .variable = clues.position};
  if (flow.position.at_horizon) {
    guess.lines.push_back({.annotation = "scene[cube] scale=30"});
    add_state(clues, "depth[lequal]", guess);
  } else {
    const bool is_round = is_displaced || flow.sets_point_size;
    guess.lines.push_back({.annotation = fill("scene[{0}]", {is_round               ? "sphere"
                                                             : is_lit && !is_mapped ? "knot"
                                                                                    : "cube"})});
  }
  if (flow.sets_point_size) add_state(clues, "primitive[points]", guess);
  add_colors(clues, guess);
  overrule_names(clues, guess);
  place_light(clues, starts, guess);
  return guess;
}

// The columns of one corner of the first triangle of every tutorial.
std::vector<double> corner_of(const Clues& clues, const Variable& attribute, const Start& start, int corner) {
  constexpr double kCorners[][2] = {{0.2, 0.2}, {0.8, 0.2}, {0.5, 0.85}};
  constexpr double kPixels = 100;
  const auto [u, v] = kCorners[corner];
  const Range range = range_of(clues);
  switch (clues.fields[clues.index_of(attribute)]) {
    case Field::position:
      if (range.screen == Screen::clip) return {2 * u - 1, 2 * v - 1, 0, 1};
      if (range.screen == Screen::pixels) return {kPixels * u, kPixels * v, 0, 1};
      return {range.width * u, range.height * v, 0, 1};
    case Field::color: return {corner == 0 ? 1.0 : 0, corner == 1 ? 1.0 : 0, corner == 2 ? 1.0 : 0, 1};
    case Field::uv: return {u, v, 0, 1};
    case Field::normal: return {0, 0, 1, 0};
    case Field::tangent: return {1, 0, 0, 1};
    case Field::bitangent: return {0, 1, 0, 0};
    case Field::none: break;
  }
  return start.numbers;
}

Guess guess_triangle(const Clues& clues, std::span<const Start> starts) {
  Guess guess{.phrase = kTriangleGuess, .variable = clues.position};
  for (int corner = 0; corner < 3; ++corner) {
    std::vector<double> row;
    for (const Variable& each : clues.subject.variables) {
      const bool is_constant = each.is_annotated && each.field == Field::none;
      if (each.is_uniform || is_constant || each.type.base != glsl::Base::real || each.type.is_matrix())
        continue;
      const Numbers columns = corner_of(clues, each, starts[clues.index_of(each)], corner);
      for (int i = 0; i < each.type.rows; ++i) row.push_back(i < std::ssize(columns) ? columns[i] : 0);
    }
    guess.lines.push_back({.annotation = fill("vertex[{0}]", {listed(row)})});
  }
  if (clues.flow.sets_point_size) add_state(clues, "primitive[points]", guess);
  return guess;
}

// three.js declares the matrices, whether a shader is about a model or only about its uv.
bool is_image_effect(const Clues& clues) {
  const Variable* first = clues.variable_of(clues.flow.position.factors[0].source);
  return first && first->is_added && !clues.needs_a_solid() &&
         !clues.has(clues.flow.position.sources, Field::normal) && varies(clues, clues.flow.color.sources);
}

}  // namespace

std::optional<Guess> guess_shape(const Clues& clues, std::span<const Start> starts) {
  const Flow& flow = clues.flow;
  const bool has_vertex_stage = clues.subject.vertex != nullptr;
  if (has_vertex_stage ? is_in_space(clues) && !is_image_effect(clues) : clues.needs_a_solid())
    return guess_model(clues, starts);
  if (varies(clues, flow.color.color_sources)) return {};

  Guess guess{.phrase = "guess-state", .variable = clues.position};
  const bool has_colors = clues.has(flow.color.sources, Field::color);
  if (varies(clues, flow.color.sources)) {
    if (has_vertex_stage && !has_keyword(clues, "background"))
      add_state(clues, "blend[src_alpha, one_minus_src_alpha]", guess);
  } else if (clues.position >= 0 && !clues.subject.variables[clues.position].is_annotated &&
             (range_of(clues).screen != Screen::unit || has_colors || flow.sets_point_size)) {
    return guess_triangle(clues, starts);
  } else {
    if (flow.sets_point_size) add_state(clues, "primitive[points]", guess);
    add_colors(clues, guess);
  }
  return guess.lines.empty() ? std::optional<Guess>() : guess;
}

}  // namespace fogbow::guess

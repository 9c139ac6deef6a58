// Writes out the shaders that the driver compiles.
#include <algorithm>

#include "base/word_set.h"
#include "glsl/edits.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;

constexpr size_t kMostVaryings = 64;

// The holes are the outputs that the fragment stage asks for, and their assignments.
constexpr char kDefaultVertexStage[] = {
#embed "shaders/lib/default.vert"
    , 0};

constexpr char kSamplingVertexStage[] = {
#embed "shaders/lib/screen.vert"
    , 0};

// Replaces a fragment stage's main. Pixel i holds, as exact bits, the function of the aid that fogbow_slot
// numbers at the ith point of a sweep; its fourth component counts the other three. The hole takes the calls.
constexpr char kSamplingMain[] = {
#embed "shaders/lib/sampling.frag"
    , 0};

// What the default vertex stage declares for each Field, and what it passes on, in world space.
struct Passed {
  const char* attribute;
  int size;
  const char* value;
};
constexpr Passed kPassed[] = {
    {"", 0, "0"},
    {"fogbow_position", 3, "fogbow_model * vec4(fogbow_position, 1.0)"},
    {"fogbow_normal", 3, "normalize(fogbow_worldNormalMatrix * vec4(fogbow_normal, 0.0))"},
    {"fogbow_uv", 2, "vec4(fogbow_uv, 0.0, 1.0)"},
    {"fogbow_color", 4, "fogbow_color"},
    {"fogbow_tangent", 4, "vec4(normalize(mat3(fogbow_model) * fogbow_tangent.xyz), fogbow_tangent.w)"},
    {"fogbow_bitangent", 3, "normalize(fogbow_model * vec4(fogbow_bitangent, 0.0))"},
};
constexpr std::pair<const char*, Input> kDefaultMatrices[] = {
    {"fogbow_model", Input::model},
    {"fogbow_mvp", Input::model_view_projection},
    {"fogbow_worldNormalMatrix", Input::world_normal_matrix}};

}  // namespace

std::string stage_text(const glsl::Shader& stage, const Feeds& feeds) {
  Map<std::string_view, const Feeds::value_type*> wrapped;
  for (const auto& each : feeds) {
    if (!each.second.before.empty()) wrapped[each.first->name] = &each;
  }
  glsl::Edits edits(stage);
  for (const Node& node : stage.nodes) {
    const auto* found = node.kind == Node::Kind::name ? wrapped.value_or(node.text, nullptr) : nullptr;
    if (!found) continue;
    const auto& [slot, feed] = *found;
    if (node.symbol == slot->variable || (slot->is_uniform() && node.symbol->storage == Storage::uniform))
      edits.wrap(node, feed.before, feed.after);
  }
  return edits.print();
}

void write_default_vertex_stage(Reader& reader, const Feeds& feeds, bool is_flat, Program& program) {
  for (int field = 1; field < std::ssize(kPassed); ++field) {
    program.attributes.push_back(
        {.value = {.name = kPassed[field].attribute, .shape = {'f', kPassed[field].size}},
         .field = static_cast<Field>(field)});
  }
  for (const auto& [name, input] : kDefaultMatrices)
    program.uniforms.push_back(
        {.name = name, .shape = {'f', 4, true}, .input = is_flat ? Input::identity : input});

  std::string outputs, assignments;
  for (size_t count = 0; const auto& [slot, feed] : feeds) {
    if (slot->is_uniform()) continue;
    const glsl::Symbol& input = *slot->variable;
    if (!within_limit(reader.diagnostics, ++count, kMostVaryings, "too-many-varyings", input.place)) break;
    const std::string type = input.type.name();
    append(outputs, "{0}out {1} {2};", {input.flat ? "flat " : "", type, input.name});
    std::string value = kPassed[static_cast<int>(feed.attribute.field)].value;
    if (input.name == "v_uv0" && !slot->annotation) {
      reader.outline.top_left_origin = true;
      value = "vec4(fogbow_uv.x, 1.0 - fogbow_uv.y, 0.0, 1.0)";
    } else if (feed.is_set() && feed.attribute.field == Field::none) {
      value = fill("fogbow_for_{0}", {count});
      append(outputs, "uniform {0} {1};", {type, value});
      program.uniforms.emplace_back(feed.attribute.value).name = value;
    } else if (!feed.is_set() && input.uses > 0) {
      reader.diagnostics.warn(input.place, kUnfed, {slot->family});
    }
    if (input.type.is_basic()) append(assignments, "{0} = {1}({2});", {input.name, type, value});
  }
  program.shaders.vertex = fill(kDefaultVertexStage, {outputs, assignments});
}

// Inputs and outputs become plain globals, so that the stage links with any other and has one output.
Shaders sampling_shaders(const glsl::Shader& fragment, std::string_view calls) {
  glsl::Edits edits(fragment);
  for (const Node* node : fragment.root->children) {
    const bool is_invariant = fragment.source.tokens[node->first].text == "invariant";
    if (node->kind == Node::Kind::function ? node->text == "main"
                                           : node->kind == Node::Kind::qualification && is_invariant)
      edits.erase(*node);
    if (node->kind != Node::Kind::declaration || node->children.size() < 2) continue;
    if (const Storage storage = (*node)[1].symbol->storage; storage != Storage::in && storage != Storage::out)
      continue;
    for (int token = node->first; token < (*node)[0].first; ++token) {
      if (!is_one_of(edits.text_of(token), "highp mediump lowp")) edits.erase(token, token);
    }
  }
  // The initialisers that are not constant run there.
  const std::string_view setup = fragment.function("fogbow_setup") ? "fogbow_setup(); " : "";
  return {kSamplingVertexStage,
          edits.print({.footer = fill(kSamplingMain, {fill("{0}{1}", {setup, calls})})})};
}

}  // namespace fogbow

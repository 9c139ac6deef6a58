#include "probe/capture.h"

#include <algorithm>

#include "base/word_set.h"
#include "probe/pieces.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Shader;
using glsl::Storage;
using glsl::Symbol;
using std::to_string;

constexpr char kCapturePrelude[] = {
#embed "src/probe/capture.glsl"
    , 0};

constexpr int kFirstInputSlot = 2;

constexpr char kPassingStage[] = R"(#version 300 es
flat in highp uvec4 Fogbow_output;
out highp uvec4 words;
void main() { words = Fogbow_output; }
)";

bool has_node(const Shader& shader, Node::Kind kind, WordSet texts) {
  return std::ranges::any_of(
      shader.nodes, [&](const Node& node) { return node.kind == kind && texts.contains(node.text); });
}

std::vector<Piece> input_pieces(const Shader& shader) {
  std::vector<Piece> pieces;
  for (const Symbol* input : stage_inputs(shader)) pieces.append_range(pieces_of(whole(*input)));
  return pieces;
}

// The stage with a main that writes the chosen slot, and then runs `ending`.
std::string capturing(const Shader& shader, std::string_view ending) {
  const bool is_vertex = shader.source.stage == glsl::Stage::vertex;
  glsl::Edits edits(shader);
  rename_main(shader, edits);
  make_plain(shader, Storage::out, edits);
  std::string footer = "void main() {\n";
  int index = 0;
  for (const Piece& piece : input_pieces(shader)) {
    for (const std::string& column : columns_of(piece))
      footer += fill("Fogbow_offer({0}, {1});\n", {to_string(index++), column});
  }
  footer += fill("Fogbow_write();\n{0}}\n", {ending});
  const std::string header = fill("#define FOGBOW_VERTEX {0}\n#define FOGBOW_LANES {1}\n{2}",
                                  {is_vertex ? "1" : "0", to_string(lanes_of(shader)), kCapturePrelude});
  return edits.print({.header = header, .footer = footer});
}

}  // namespace

Capture capture_fragment(const Shader& vertex, const Shader& fragment) {
  glsl::Edits edits(vertex);
  rename_main(vertex, edits);
  constexpr std::string_view kNumbering =
      "flat out ivec2 Fogbow_vertex;\n"
      "void main() { Fogbow_entry(); Fogbow_vertex = ivec2(gl_VertexID, gl_InstanceID); }\n";
  // Most shaders have no say in which fragment shows, and need not run.
  const bool decides = discards(fragment) || has_node(fragment, Node::Kind::name, "gl_FragDepth");
  return {edits.print({.footer = kNumbering}),
          capturing(fragment, decides ? "if (fogbow_slot >= 0) Fogbow_entry();\n" : ""), slots_of(fragment),
          discards(fragment)};
}

Capture capture_vertex(const Shader& vertex) {
  return {capturing(vertex, ""), kPassingStage, slots_of(vertex)};
}

std::vector<const Symbol*> stage_inputs(const Shader& shader) {
  const std::string_view always = shader.source.stage == glsl::Stage::vertex ? "gl_VertexID" : "gl_FragCoord";
  std::vector<const Symbol*> inputs;
  for (const Symbol& symbol : shader.symbols) {
    const bool is_input =
        symbol.global && symbol.kind == Symbol::Kind::variable && symbol.storage == Storage::in;
    if (is_input && (symbol.uses > 0 || symbol.name == always)) inputs.push_back(&symbol);
  }
  return inputs;
}

int lanes_of(const Shader& shader) {
  constexpr WordSet kDifferentiating = "dFdx dFdy fwidth texture textureProj textureOffset textureProjOffset";
  return shader.source.stage == glsl::Stage::fragment && has_node(shader, Node::Kind::call, kDifferentiating)
             ? 4
             : 1;
}

int slots_of(const Shader& shader) {
  int columns = 0;
  for (const Piece& piece : input_pieces(shader)) columns += static_cast<int>(bare_columns_of(piece).size());
  return kFirstInputSlot + columns * lanes_of(shader);
}

bool discards(const Shader& shader) { return has_node(shader, Node::Kind::jump, "discard"); }

std::string load_inputs(const Shader& shader) {
  std::string statements;
  int index = 0;
  for (const Piece& piece : input_pieces(shader)) {
    const std::string_view reader =
        piece.type.base == glsl::Base::real ? "Fogbow_real_input" : "Fogbow_input";
    for (const std::string& column : bare_columns_of(piece)) {
      statements += fill("{0} = {1}({2}({3}));\n",
                         {column, column_type(piece.type).name(), reader, to_string(index++)});
    }
  }
  return statements;
}

void make_plain(const Shader& shader, Storage storage, glsl::Edits& edits) {
  for (const Node* node : shader.root->children) {
    if (node->kind == Node::Kind::qualification && edits.text_of(node->first) == "invariant")
      edits.erase(*node);
    if (node->kind != Node::Kind::declaration || node->children.size() < 2) continue;
    if ((*node)[1].symbol->storage != storage) continue;
    for (int token = node->first; token < (*node)[0].first; ++token) {
      if (!is_one_of(edits.text_of(token), "highp mediump lowp")) edits.replace(token, "");
    }
  }
}

void rename_main(const Shader& shader, glsl::Edits& edits) {
  for (const Node* node : shader.root->children) {
    if (node->kind == Node::Kind::function && node->text == "main")
      edits.replace(node->token, "Fogbow_entry");
  }
}

}  // namespace fogbow

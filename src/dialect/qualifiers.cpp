// Qualifiers, layouts, interface blocks and outputs, as ES 3.00 wants them.
#include <algorithm>

#include "base/word_set.h"
#include "dialect/port.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;

const char* keyword_for(Storage storage) {
  return storage == Storage::in ? "in" : storage == Storage::out ? "out" : "uniform";
}

bool is_varying(const Port& port, const Symbol& symbol) {
  return symbol.storage == (port.shader.source.stage == glsl::Stage::vertex ? Storage::out : Storage::in);
}

// Writes the qualifiers of a declaration anew, in ES 3.00's order. A layout only locates an attribute or an
// output.
void requalify(Port& port, const Node& declaration, const Symbol& symbol) {
  const std::vector<glsl::Token>& tokens = port.shader.source.tokens;
  const bool varies = is_varying(port, symbol);
  const bool is_located = symbol.location >= 0 && !varies && symbol.storage != Storage::uniform;
  std::string_view precision, invariant, centroid;
  for (int i = declaration.first; i < declaration[0].first; ++i) {
    const std::string_view word = tokens[i].text;
    if (is_one_of(word, "highp mediump lowp")) precision = word;
    if (word == "invariant" && symbol.storage == Storage::out) invariant = "invariant ";
    if (word == "centroid") centroid = "centroid ";
    if (is_one_of(word, "attribute varying")) port.respell(i, keyword_for(symbol.storage));
    if (word == "layout" && !is_located) port.note(tokens[i].place, "layout-dropped");
  }
  const std::string layout = is_located ? fill("layout(location = {0}) ", {symbol.location}) : "";
  const bool is_flat = varies && (symbol.flat || symbol.type.is_integral());
  port.edits.erase(declaration.first, declaration[0].first - 1);
  port.edits.wrap(declaration[0],
                  fill("{0}{1}{2}{3}{4} {5} ", {invariant, layout, is_flat ? "flat " : "", centroid,
                                                keyword_for(symbol.storage), precision}),
                  "");
}

// ES 3.00 has no blocks of varyings, and a figure sets uniforms one by one, so members become globals.
void flatten(Port& port, const Node& declaration, const Node& block) {
  const Symbol& symbol = *block.symbol;
  if (symbol.name == "gl_PerVertex") return port.edits.erase(declaration);
  port.edits.erase(declaration.first, block.first - 1);
  if (declaration.children.size() > 1 && declaration[1].type.is_array())
    return port.edits.wrap(block, fill("{0} struct ", {keyword_for(symbol.storage)}), "");
  port.edits.erase(block.first, block.first + 1);
  port.edits.erase(block.last, declaration.last);
  for (const Node* member : block.children) {
    if (member->children.size() > 1) requalify(port, *member, *(*member)[1].symbol);
  }
  port.note(block.place, "block-members", {symbol.name});
}

// Desktop GLSL lets an author say `in vec4 gl_FragCoord;` again.
bool repeats_built_in(const Port& port, const Node& declaration) {
  const Symbol* symbol = declaration.children.size() == 2 ? declaration[1].symbol : nullptr;
  return symbol && symbol->hides && symbol->hides->token < port.shader.source.host_start &&
         symbol->storage == symbol->hides->storage && !port.names.contains(symbol);
}

bool is_flattened(const Node& node) {
  return node.type.structure && node.type.structure->kind == Symbol::Kind::block &&
         node.bare().kind == Node::Kind::name;
}

}  // namespace

void adapt_qualifiers(Port& port) {
  for (const Node* top : port.shader.root->children) {
    const Node& node = *top;
    // `layout(std140) uniform;` and the like.
    if (node.kind == Node::Kind::empty ||
        (node.kind == Node::Kind::qualification && node.text != "precision" &&
         (node.text != "invariant" || port.shader.source.stage == glsl::Stage::fragment)))
      port.edits.erase(node);
    if (node.kind != Node::Kind::declaration) continue;
    const Symbol* structure = node[0].symbol;
    if (structure && structure->kind == Symbol::Kind::block) {
      flatten(port, node, *structure->node);
    } else if (repeats_built_in(port, node)) {
      port.edits.erase(node);
    } else if (node.children.size() > 1 && node[1].symbol->storage >= Storage::uniform) {
      requalify(port, node, *node[1].symbol);
    }
  }
  for (const Node& node : port.shader.nodes) {
    if (node.kind == Node::Kind::member && is_flattened(node[0]))
      port.edits.erase(node.first, node.token - 1);
    if (node.kind != Node::Kind::type) continue;
    for (int i = node.parent->first; i < node.first; ++i) {
      if (port.edits.text_of(i) == "precise") port.edits.replace(i, "");
    }
  }
}

void adapt_outputs(Port& port) {
  const glsl::Shader& shader = port.shader;
  if (shader.source.stage == glsl::Stage::vertex) return;
  std::vector<const Symbol*> own = shader.globals();
  std::erase_if(own, [](const Symbol* symbol) {
    return symbol->storage != Storage::out || symbol->name.starts_with("gl_");
  });
  // Desktop linkers number the outputs themselves.
  for (size_t i = 0; i < own.size() && own.size() > 1 && i < 16; ++i) {
    if (own[i]->location >= 0) continue;
    const Symbol& output = *own[i];
    port.fates[&output] = Port::Fate::removed;
    port.declare(output.token, output.place,
                 fill("layout(location = {0}) out {1} {2};", {i, output.type.name(), port.name_of(output)}));
  }

  unsigned written = 0;  // a bit for each of the outputs that ES 3.00 dropped
  for (const Node& node : shader.nodes) {
    if (node.kind != Node::Kind::name || !node.symbol->is_added()) continue;
    if (node.text == "gl_FragDepthEXT") port.respell(node.token, "gl_FragDepth");
    if (!is_one_of(node.text, "gl_FragColor gl_FragData")) continue;
    const bool is_indexed = node.text == "gl_FragData";
    const Node& whole = is_indexed ? *node.parent : node;
    const bool is_known = whole.kind == Node::Kind::index && whole[1].value.size() == 1 &&
                          whole[1].value[0] >= 0 && whole[1].value[0] < 8;
    if (is_indexed && !is_known) return port.diagnostics.error(node.place, "output-index");
    const int index = is_indexed ? static_cast<int>(whole[1].value[0]) : 0;
    if (!own.empty() && node.place.file != kAddedFile)
      return port.diagnostics.error(own[0]->place, "two-outputs", {own[0]->name});
    const std::string name = fill(index == 0 ? "fogbow_gl_FragColor" : "fogbow_gl_FragData{0}", {index});
    port.edits.replace(whole, own.empty() ? name : port.name_of(*own[0]));
    if (!own.empty() || (written >> index & 1)) continue;
    written |= 1U << index;
    append(port.header, "layout(location = {0}) out vec4 {1};\n", {index, name});
    port.note(node.place, "output-stands-in", {node.text});
  }
}

}  // namespace fogbow

// Gives new names to what ES 3.00 would refuse or mistake under its own.
#include "base/word_set.h"
#include "dialect/port.h"
#include "glsl/built_ins.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Symbol;

// Keywords and reserved words of ES 3.00 that some other dialect lets an author use as a name.
constexpr WordSet kReserved =
    "sample filter active common partition patch subroutine resource coherent restrict readonly writeonly "
    "smooth flat centroid layout input output half fixed long short interface external superp noperspective "
    "uint uvec2 uvec3 uvec4 class union enum typedef template this goto inline noinline volatile public "
    "static extern unsigned sizeof cast namespace using asm";

bool is_in_named_block(const Symbol& symbol) {
  const Node* block = symbol.kind == Symbol::Kind::member ? symbol.node->parent->parent : nullptr;
  return block && block->symbol && block->symbol->kind == Symbol::Kind::block;
}

// Before ES 3.00, a function's body was a scope within that of its parameters.
bool hides_its_parameter(const Symbol& symbol) {
  if (!symbol.hides || symbol.hides->kind != Symbol::Kind::parameter || symbol.kind != Symbol::Kind::variable)
    return false;
  return symbol.node->parent->parent->parent->kind == Node::Kind::function;
}

// WebGL refuses a name with two underscores in a row, or with gl_ in front.
std::string unreserved(std::string_view name) {
  std::string changed = glsl::prefixed("");
  for (const char letter : name) changed += letter == '_' && changed.back() == '_' ? '0' : letter;
  return changed;
}

}  // namespace

void choose_names(Port& port) {
  const glsl::Shader& shader = port.shader;
  Names called, members;
  for (const Node& node : shader.nodes) {
    if (node.kind == Node::Kind::call && !node.symbol) called.insert(glsl::modern_name(node.text));
  }
  // The members of blocks become globals under their own names, by which the two stages find each other.
  for (const Symbol& symbol : shader.symbols) {
    if (is_in_named_block(symbol)) members.insert(symbol.name);
  }

  for (const Symbol& symbol : shader.symbols) {
    const bool is_function = symbol.kind == Symbol::Kind::function,
               is_member = symbol.kind == Symbol::Kind::member;
    if (symbol.token < shader.source.start) {
      const bool is_built_in = symbol.token < shader.source.host_start;
      if (!is_built_in && symbol.global &&
          (is_function || symbol.name.starts_with("gl_") || symbol.name == "texture"))
        port.names[&symbol] = glsl::prefixed(symbol.name);
      continue;
    }
    const bool is_taken = kReserved.contains(symbol.name) ||
                          (is_function && glsl::is_built_in_function(symbol.name) &&
                           glsl::modern_name(symbol.name) == symbol.name) ||
                          (symbol.global && (called.contains(symbol.name) || symbol.name == "texture"));
    const bool hides_used = symbol.global && symbol.hides && symbol.hides->token < shader.source.start &&
                            symbol.hides->uses > 0 && symbol.hides->kind == Symbol::Kind::variable &&
                            !port.names.contains(symbol.hides);
    const bool clashes = !is_member && (called.contains(symbol.name) || members.contains(symbol.name) ||
                                        hides_its_parameter(symbol));
    if (is_taken) port.note(symbol.place, "name-taken", {symbol.name, glsl::prefixed(symbol.name)});
    if (is_taken || clashes || hides_used) port.names[&symbol] = glsl::prefixed(symbol.name);
    if (symbol.name.contains("__") || symbol.name == "gl_FragColor")
      port.names[&symbol] = unreserved(symbol.name);
    // Its parameter may have been renamed too.
    if (hides_its_parameter(symbol)) port.names[&symbol] = glsl::prefixed(port.name_of(*symbol.hides));
  }
  for (const MacroControl& control : port.reading.macro_controls) {
    for (const Symbol& symbol : shader.symbols) {
      if (symbol.token >= shader.source.start) break;
      if (symbol.name == control.stand_in()) port.names[&symbol] = glsl::prefixed(control.name);
    }
  }

  for (const Node& node : shader.nodes) {
    const Symbol* symbol = node.kind == Node::Kind::construct ? node.type.structure : node.symbol;
    if (symbol && port.names.contains(symbol) && node.text == symbol->name)
      port.edits.replace(node.token, port.name_of(*symbol));
    if (node.kind == Node::Kind::call && !symbol && glsl::modern_name(node.text) != node.text)
      port.respell(node.token, glsl::modern_name(node.text));
  }
}

}  // namespace fogbow

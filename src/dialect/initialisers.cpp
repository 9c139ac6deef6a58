// ES 3.00 wants a const and a global to start as a constant. Any other const becomes a variable, and any
// other global is set just before main.
#include <algorithm>

#include "base/word_set.h"
#include "dialect/port.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Symbol;
using Fate = Port::Fate;

Fate fate_of(const Port& port, const Symbol* symbol) { return port.fates.value_or(symbol, Fate::kept); }

void defer(Port& port, const Node& declarator, const Node& initialiser) {
  const Symbol& variable = *declarator.symbol;
  port.run_first(variable.place,
                 fill("{0} = {1};", {port.name_of(variable), port.edits.text_of(initialiser)}));
  port.edits.remove(initialiser);
  port.edits.replace(initialiser.first - 1, "");
  // The initialiser may have given an array its length.
  for (const Node* owner : {&declarator, declarator.parent->children[0]}) {
    for (const Node* size : owner->children) {
      if (size->kind == Node::Kind::size && size->children.empty() && variable.type.length > 0)
        port.edits.replace(size->last, fill("{0}]", {variable.type.length}));
    }
  }
  if (!port.is_annotated(variable)) port.note(variable.place, "initialiser-deferred", {variable.name});
}

// Gives each variable of a list a declaration of its own, so that each can go its way.
void rewrite(Port& port, const Node& declaration) {
  const Node& type = declaration[0];
  const bool defines_struct = !type.children.empty() && type[0].kind == Node::Kind::structure;
  const std::string whole = port.edits.text_of(type);
  std::string qualifiers, precision;
  for (int i = declaration.first; i < type.first; ++i) {
    const std::string_view written = port.shader.source.tokens[i].text;
    append(qualifiers, "{0} ", {port.edits.text_of(i)});
    if (is_one_of(written, "highp mediump lowp")) precision = written;
  }
  port.edits.erase(declaration.first, type.first - 1);
  // Its text without the qualifiers that have been wrapped around it.
  std::string bare;
  for (int i = type.first; i <= type.last; ++i) append(bare, "{0} ", {port.edits.text_of(i)});
  port.edits.remove(type);

  const bool in_loop_head = declaration.parent->kind != Node::Kind::file &&
                            declaration.parent->kind != Node::Kind::block &&
                            declaration.parent->kind != Node::Kind::structure;
  for (const Node* declarator : std::span(declaration.children).subspan(1)) {
    const Fate fate = fate_of(port, declarator->symbol);
    const bool is_first = declarator == declaration.children[1];
    if (in_loop_head) {
      if (is_first) port.edits.wrap(*declarator, fill("{0} {1} ", {precision, bare}), "");
      continue;
    }
    if (fate == Fate::removed) port.edits.remove(*declarator);
    port.edits.replace(declarator->last + 1, fate == Fate::removed ? "" : ";");
    if (fate == Fate::removed) continue;
    const std::string head = !is_first && defines_struct ? fill("{0} ", {port.name_of(*type.symbol)})
                             : fate == Fate::plain       ? fill("{0} {1} ", {precision, bare})
                                                         : fill("{0}{1} ", {qualifiers, whole});
    port.edits.wrap(*declarator, head, "");
  }
}

}  // namespace

void defer_initialisers(Port& port) {
  // Expressions that were constant until a const in them became a variable.
  Set<const Node*> loosened;
  for (const Node& node : port.shader.nodes) {
    const bool is_loose = node.kind == Node::Kind::name
                              ? node.constant && fate_of(port, node.symbol) == Fate::plain
                              : loosened.contains(&node);
    if (is_loose && node.is_expression() && node.parent && node.kind != Node::Kind::length) {
      loosened.insert(&node);
      loosened.insert(node.parent);
    }

    const Node* initialiser = node.kind == Node::Kind::declarator ? node.initialiser() : nullptr;
    if (!initialiser || fate_of(port, node.symbol) == Fate::removed) continue;
    const Symbol& variable = *node.symbol;
    const bool is_plain = fate_of(port, &variable) == Fate::plain,
               is_const = variable.storage == glsl::Storage::constant;
    if (variable.storage == glsl::Storage::uniform && !is_plain) continue;
    if (initialiser->constant && !loosened.contains(initialiser) && !(is_const && is_plain)) continue;
    if (is_const) port.fates[&variable] = Fate::plain;
    if (variable.global) defer(port, node, *initialiser);
  }
}

void rewrite_declarations(Port& port) {
  for (const Node& node : port.shader.nodes) {
    if (node.kind != Node::Kind::declaration) continue;
    const auto changes = [&port](const Node* child) {
      return child->kind == Node::Kind::declarator && fate_of(port, child->symbol) != Fate::kept;
    };
    if (std::ranges::any_of(node.children, changes)) rewrite(port, node);
  }
}

}  // namespace fogbow

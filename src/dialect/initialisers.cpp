// ES 3.00 wants a const and a global to start as a constant. Any other const becomes a variable, and any
// other global is set just before main.
#include <algorithm>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Symbol;
using Fate = Draft::Fate;

Fate fate_of(const Draft& draft, const Symbol* symbol) { return draft.fates.value_or(symbol, Fate::kept); }

void defer(Draft& draft, const Node& declarator, const Node& initialiser) {
  const Symbol& variable = *declarator.symbol;
  draft.run_first(variable.place,
                  fill("{0} = {1};", {draft.name_of(variable), draft.edits.text_of(initialiser)}));
  draft.edits.remove(initialiser);
  draft.edits.replace(initialiser.first - 1, "");
  // The initialiser may have given an array its length.
  for (const Node* owner : {&declarator, declarator.parent->children[0]}) {
    for (const Node* size : owner->children) {
      if (size->kind == Node::Kind::size && size->children.empty() && variable.type.length > 0)
        draft.edits.replace(size->last, fill("{0}]", {variable.type.length}));
    }
  }
  if (!draft.is_annotated(variable)) draft.note(variable.place, "initialiser-deferred", {variable.name});
}

// Gives each variable of a list a declaration of its own, so that each can go its way.
void rewrite(Draft& draft, const Node& declaration) {
  const Node& type = declaration[0];
  const bool defines_struct = !type.children.empty() && type[0].kind == Node::Kind::structure;
  const std::string whole = draft.edits.text_of(type);
  std::string qualifiers, precision;
  for (int i = declaration.first; i < type.first; ++i) {
    const std::string_view written = draft.shader.source.tokens[i].text;
    append(qualifiers, "{0} ", {draft.edits.text_of(i)});
    if (is_one_of(written, "highp mediump lowp")) precision = written;
  }
  draft.edits.erase(declaration.first, type.first - 1);
  // Its text without the qualifiers that have been wrapped around it.
  std::string bare;
  for (int i = type.first; i <= type.last; ++i) append(bare, "{0} ", {draft.edits.text_of(i)});
  draft.edits.remove(type);

  const bool in_loop_head = declaration.parent->kind != Node::Kind::file &&
                            declaration.parent->kind != Node::Kind::block &&
                            declaration.parent->kind != Node::Kind::structure;
  for (const Node* declarator : std::span(declaration.children).subspan(1)) {
    const Fate fate = fate_of(draft, declarator->symbol);
    const bool is_first = declarator == declaration.children[1];
    if (in_loop_head) {
      if (is_first) draft.edits.wrap(*declarator, fill("{0} {1} ", {precision, bare}), "");
      continue;
    }
    if (fate == Fate::removed) draft.edits.remove(*declarator);
    draft.edits.replace(declarator->last + 1, fate == Fate::removed ? "" : ";");
    if (fate == Fate::removed) continue;
    const std::string head = !is_first && defines_struct ? fill("{0} ", {draft.name_of(*type.symbol)})
                             : fate == Fate::plain       ? fill("{0} {1} ", {precision, bare})
                                                         : fill("{0}{1} ", {qualifiers, whole});
    draft.edits.wrap(*declarator, head, "");
  }
}

}  // namespace

void defer_initialisers(Draft& draft) {
  // Expressions that were constant until a const in them became a variable.
  Set<const Node*> loosened;
  for (const Node& node : draft.shader.nodes) {
    const bool is_loose = node.kind == Node::Kind::name
                              ? node.constant && fate_of(draft, node.symbol) == Fate::plain
                              : loosened.contains(&node);
    if (is_loose && node.is_expression() && node.parent && node.kind != Node::Kind::length) {
      loosened.insert(&node);
      loosened.insert(node.parent);
    }

    const Node* initialiser = node.kind == Node::Kind::declarator ? node.initialiser() : nullptr;
    if (!initialiser || fate_of(draft, node.symbol) == Fate::removed) continue;
    const Symbol& variable = *node.symbol;
    const bool is_plain = fate_of(draft, &variable) == Fate::plain,
               is_const = variable.storage == glsl::Storage::constant;
    if (variable.storage == glsl::Storage::uniform && !is_plain) continue;
    if (initialiser->constant && !loosened.contains(initialiser) && !(is_const && is_plain)) continue;
    if (is_const) draft.fates[&variable] = Fate::plain;
    if (variable.global) defer(draft, node, *initialiser);
  }
}

void rewrite_declarations(Draft& draft) {
  for (const Node& node : draft.shader.nodes) {
    if (node.kind != Node::Kind::declaration) continue;
    const auto changes = [&draft](const Node* child) {
      return child->kind == Node::Kind::declarator && fate_of(draft, child->symbol) != Fate::kept;
    };
    if (std::ranges::any_of(node.children, changes)) rewrite(draft, node);
  }
}

}  // namespace fogbow

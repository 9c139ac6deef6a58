// Decides which expressions are constant, and works out the values of those that are scalars, vectors or
// matrices. Arrays, structs and the rarer built-in functions are constant with no known value.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/word_set.h"
#include "glsl/operators.h"
#include "glsl/parser.h"

namespace fogbow::glsl {
namespace {

using Components = std::vector<double>;

// A scalar stands for every component.
double component(const Node& node, int i) { return node.value[node.value.size() == 1 ? 0 : i]; }

std::optional<double> call_component(const Node& call, int i) {
  const std::string_view name = call.text;
  const double x = component(call[0], i), y = component(*call.children.back(), i);
  if (name == "abs") return std::abs(x);
  if (name == "floor") return std::floor(x);
  if (name == "ceil") return std::ceil(x);
  if (name == "sqrt") return std::sqrt(x);
  if (name == "radians") return x * std::numbers::pi / 180;
  if (name == "min") return std::min(x, y);
  if (name == "max") return std::max(x, y);
  if (name == "clamp") return std::min(std::max(x, component(call[1], i)), y);
  return std::nullopt;
}

std::optional<double> constructed_component(const Node& node, int i) {
  const Node& head = node[0];
  if (node.children.size() == 1 && node.type.is_matrix() && !head.type.is_vector()) {
    const int column = i / node.type.rows, row = i % node.type.rows;
    if (head.type.is_scalar()) return column == row ? head.value[0] : 0;
    return column < head.type.columns && row < head.type.rows ? head.value[column * head.type.rows + row]
                                                              : column == row;
  }
  for (const Node* argument : node.children) {
    if (i < std::ssize(argument->value)) return argument->value[i];
    i -= static_cast<int>(argument->value.size());
  }
  return head.value[0];
}

std::optional<double> binary_component(const Node& node, int i) {
  const Node &left = node[0], &right = node[1];
  if (is_one_of(node.text, "== !=")) return (left.value == right.value) == (node.text == "==");
  const bool is_product = node.text == "*" && (left.type.is_matrix() || right.type.is_matrix());
  if (is_product && !left.type.is_scalar() && !right.type.is_scalar()) return std::nullopt;
  return apply_binary(node.text, component(left, i), component(right, i), left.type.base);
}

std::optional<double> component_of(const Node& node, int i) {
  using enum Node::Kind;
  const Node& head = node[0];
  switch (node.kind) {
    case unary: return apply_unary(node.text, head.value[i], node.type.base);
    case binary: return binary_component(node, i);
    case select: return component(node[head.value[0] != 0 ? 1 : 2], i);
    case call: return call_component(node, i);
    case construct: return constructed_component(node, i);
    case swizzle: return head.value[component_named(node.text[i])];
    case index: {
      const double at = node[1].value[0] * node.type.components() + i;
      return at >= 0 && at < head.value.size() ? std::optional(head.value[static_cast<size_t>(at)])
                                               : std::nullopt;
    }
    default: return component(head, i);
  }
}

bool may_be_constant(const Node& node) {
  if (node.kind != Node::Kind::call) return node.kind != Node::Kind::increment;
  return !node.symbol && !node.text.starts_with("tex") &&
         !is_one_of(modern_name(node.text), "dFdx dFdy fwidth modf");
}

}  // namespace

Node* folded(Node& node) {
  if (node.kind == Node::Kind::name) {
    const Node* initialiser = node.symbol->storage == Storage::constant && node.symbol->node
                                  ? node.symbol->node->initialiser()
                                  : nullptr;
    node.constant = initialiser && initialiser->constant;
    if (initialiser && initialiser->type == node.type) node.value = initialiser->value;
    return &node;
  }
  if (node.kind == Node::Kind::length) {
    const Type& whole = node[0].type;
    const int count = whole.is_array() ? whole.length : whole.is_matrix() ? whole.columns : whole.rows;
    node.constant = true;
    if (count > 0) node.value.push_back(count);
    return &node;
  }

  node.constant = may_be_constant(node) && std::ranges::all_of(node.children, &Node::constant);
  const bool are_known = std::ranges::all_of(
      node.children, [](const Node* child) { return child->type && !child->value.empty(); });
  if (!node.constant || !are_known || !node.type.is_basic()) return &node;
  if (node.kind == Node::Kind::select && node[1].type != node[2].type) return &node;
  Components components;
  for (int i = 0; i < node.type.components(); ++i) {
    const std::optional<double> value = component_of(node, i);
    if (!value || std::isnan(*value)) return &node;
    components.push_back(stored_as(node.type.base, *value));
  }
  node.value = std::move(components);
  return &node;
}

}  // namespace fogbow::glsl

// Expressions, from the weakest operator to the strongest.
#include <algorithm>

#include "base/word_set.h"
#include "glsl/operators.h"
#include "glsl/parser.h"

namespace fogbow::glsl {
namespace {

bool is_swizzle(std::string_view letters, const Type& type) {
  if (!type.is_basic() || type.is_matrix() || letters.size() > 4) return false;
  return std::ranges::any_of(std::initializer_list<std::string_view>{"xyzw", "rgba", "stpq"}, [&](auto axes) {
    return letters.find_first_not_of(axes.substr(0, type.rows)) == letters.npos;
  });
}

}  // namespace

const Node* Parser::read_expression() {
  const Node* head = read_assignment();
  if (!is_at(",")) return head;
  const int comma = at_;
  Nodes operands = {head};
  while (accept(",")) operands.push_back(read_assignment());
  const Type last = operands.back()->type;
  return &make(sequence, head->first, comma, operands, last);
}

const Node* Parser::read_assignment() {
  const Level level(*this);
  const Node* left = read_binary(1);
  const int token = at_;
  if (accept("?")) {
    left = required(left, kBool);
    const Node* then = read_expression();
    expect(":");
    const Node* otherwise = read_assignment();
    unify(then, otherwise);
    otherwise = required(otherwise, then->type);
    return folded(make(select, left->first, token, {left, then, otherwise}, then->type));
  }
  if (!is_one_of(peek().text, "= += -= *= /= %= <<= >>= &= |= ^=")) return left;
  take();
  return make_assignment(token, left, read_assignment());
}

const Node* Parser::read_binary(int weakest) {
  const Node* left = read_unary();
  for (int precedence = 0; (precedence = precedence_of(peek().text)) >= weakest;) {
    const int token = take();
    left = make_binary(token, left, read_binary(precedence + 1));
  }
  return left;
}

const Node* Parser::read_unary() {
  if (is_one_of(peek().text, "+ - ! ~ ++ --")) {
    const Level level(*this);
    const int token = take();
    return make_unary(token, token, read_unary());
  }
  for (const Node* operand = read_primary();;) {
    const int token = at_;
    if (accept("[")) {
      const Node* subscript = read_expression();
      close(token, "]");
      operand = make_index(token, operand, subscript);
    } else if (accept(".")) {
      operand = read_field(operand);
    } else if (accept("++") || accept("--")) {
      operand = make_unary(operand->first, token, operand);
    } else {
      return operand;
    }
  }
}

const Node* Parser::read_field(const Node* operand) {
  const Token& field = peek();
  if (!field.is_word()) stop_unexpected();
  const int token = take();
  const Type& whole = operand->type;
  if (field.text == "length" && accept("(")) {
    expect(")");
    if (whole && !whole.is_array() && whole.rows == 1)
      error(field.place, "no-field", {whole.name(), "length()"});
    return folded(make(length, operand->first, token, {operand}, kInt));
  }
  if (is_swizzle(field.text, whole))
    return folded(
        make(swizzle, operand->first, token, {operand}, {whole.base, static_cast<int>(field.text.size())}));
  Node& node = make(member, operand->first, token, {operand});
  if (!whole.is_array()) node.symbol = members_[whole.structure].value_or(field.text, nullptr);
  if (node.symbol) {
    node.type = node.symbol->type;
    count_use(*node.symbol);
  } else if (whole) {
    error(field.place, "no-field", {whole.name(), field.text});
  }
  return folded(node);
}

Parser::Nodes Parser::read_arguments() {
  const int opening = at_;
  expect("(");
  Nodes arguments;
  if (is_at("void") && peek(1).text == ")") take();
  for (bool more = !is_at(")"); more; more = accept(",")) arguments.push_back(read_assignment());
  close(opening, ")");
  return arguments;
}

const Node* Parser::read_primary() {
  const Token& token = peek();
  const int first = at_;
  if (accept("(")) {
    const Node* inner = read_expression();
    close(first, ")");
    return folded(make(group, first, first, {inner}, inner->type));
  }
  if (token.kind == Token::Kind::number || is_at("true") || is_at("false")) {
    const Literal number =
        token.is_word() ? Literal{Base::boolean, is_at("true") ? 1.0 : 0.0} : read_literal(token.text);
    if (number.base == Base::unknown) error(token.place, "not-a-number", {token.text});
    Node& node = make(literal, first, take(), {}, {number.base});
    node.constant = true;
    node.value.push_back(number.value);
    return &node;
  }
  if (Type constructed = type_at()) {
    if (!is_one_of(peek(1).text, "( [")) stop_unexpected();
    take();
    Nodes brackets;
    read_size(constructed, brackets);
    return make_construct(first, constructed, read_arguments());
  }
  if (!token.is_word() || is_one_of(token.text, "if else for while do return break continue discard"))
    stop_unexpected();
  take();
  if (is_at("(")) return make_call(first, read_arguments());

  Node& node = make(name, first, first);
  const Symbol* symbol = look_up(token.text);
  // A function may have the name of a variable of the host's, and not hide it.
  while (symbol && symbol->kind == Symbol::Kind::function) symbol = symbol->hides;
  if (!symbol || stopped_) {
    report_undeclared(token, false);
    return &node;
  }
  count_use(*symbol);
  node.symbol = symbol;
  node.type = symbol->type;
  return folded(node);
}

}  // namespace fogbow::glsl

// Statements.
#include "base/word_set.h"
#include "glsl/parser.h"

namespace fogbow::glsl {

const Node* Parser::read_statement() {
  const Level level(*this);
  const int first = at_;
  if (is_at("{")) return read_block();
  if (is_at("for")) return read_for();
  if (is_one_of(peek().text, "return break continue discard")) return read_jump();
  if (accept("if")) {
    Nodes children = {read_bracketed_condition(), read_scoped_statement()};
    if (accept("else")) children.push_back(read_scoped_statement());
    return &make(if_else, first, first, children);
  }
  if (accept("while")) {
    open_scope();
    Nodes children = {read_bracketed_condition(), read_statement()};
    close_scope();
    return &make(while_loop, first, first, children);
  }
  if (accept("do")) {
    Nodes children = {read_scoped_statement()};
    expect("while");
    children.push_back(read_bracketed_condition());
    expect(";");
    return &make(do_loop, first, first, children);
  }
  if (accept("switch")) {
    expect("(");
    const Node* value = read_expression();
    expect(")");
    return &make(switch_on, first, first,
                 {value->type.is_integral() ? value : required(value, kInt), read_block()});
  }
  if (accept("case") || accept("default")) {
    Nodes value;
    if (peek(-1).text == "case") value.push_back(read_expression());
    expect(":");
    return &make(label, first, first, value);
  }
  return read_simple_statement();
}

const Node* Parser::read_scoped_statement() {
  open_scope();
  const Node* statement = read_statement();
  close_scope();
  return statement;
}

const Node* Parser::read_simple_statement() {
  const int first = at_;
  if (accept(";")) return &make(empty, first, first);
  if (is_at_declaration()) return read_declaration();
  const Node* value = read_expression();
  expect(";");
  return &make(expression, first, first, {value});
}

const Node* Parser::read_block() {
  const int first = at_;
  expect("{");
  open_scope();
  Nodes statements;
  while (!is_at("}") && !is_at_end()) statements.push_back(read_statement());
  close_scope();
  close(first, "}");
  return &make(block, first, first, statements);
}

const Node* Parser::read_condition() {
  return is_at_declaration() ? read_declaration(nullptr, true) : required(read_expression(), kBool);
}

const Node* Parser::read_bracketed_condition() {
  expect("(");
  const Node* condition = read_condition();
  expect(")");
  return condition;
}

const Node* Parser::read_for() {
  const int first = take();
  expect("(");
  open_scope();
  Nodes children = {read_simple_statement()};
  children.push_back(is_at(";") ? &make(empty, at_, at_) : read_condition());
  expect(";");
  children.push_back(is_at(")") ? &make(empty, at_, at_) : read_expression());
  expect(")");
  children.push_back(read_scoped_statement());
  close_scope();
  return &make(for_loop, first, first, children);
}

const Node* Parser::read_jump() {
  const Token& keyword = peek();
  const int first = take();
  Nodes value;
  if (keyword.text == "return" && !is_at(";") && !is_at("}")) {
    value.push_back(required(read_expression(), function_->type));
  } else if (keyword.text == "return" && function_->type != kVoid) {
    error(keyword.place, "return-without-value", {function_->name, function_->type.name()});
  }
  expect(";");
  return &make(jump, first, first, value);
}

}  // namespace fogbow::glsl

#include "glsl/tree.h"

#include <algorithm>

#include "glsl/parser.h"

namespace fogbow::glsl {

const Node* Node::initialiser() const {
  return !children.empty() && children.back()->is_expression() ? children.back() : nullptr;
}

const Node* Node::body() const {
  return !children.empty() && children.back()->kind == Kind::block ? children.back() : nullptr;
}

const Node* Node::enclosing(Kind outer) const {
  const Node* node = parent;
  while (node && node->kind != outer) node = node->parent;
  return node;
}

const Symbol* Node::variable() const {
  const bool is_part =
      kind == Kind::group || kind == Kind::index || kind == Kind::member || kind == Kind::swizzle;
  return is_part ? children[0]->variable() : kind == Kind::name ? symbol : nullptr;
}

const Node& Node::bare() const {
  return kind == Kind::group || kind == Kind::conversion ? children[0]->bare() : *this;
}

std::vector<const Symbol*> Shader::globals() const {
  std::vector<const Symbol*> found;
  for (const Symbol& symbol : symbols) {
    if (symbol.global && symbol.kind == Symbol::Kind::variable && symbol.token >= source.start)
      found.push_back(&symbol);
  }
  return found;
}

const Symbol* Shader::function(std::string_view name) const {
  for (const Symbol& symbol : symbols) {
    const bool is_defined = symbol.kind == Symbol::Kind::function && symbol.node && symbol.node->body();
    if (is_defined && symbol.name == name && symbol.token >= source.start) return &symbol;
  }
  return nullptr;
}

Tokens Shader::tokens_of(const Node& node) const {
  return Tokens(source.tokens).subspan(node.first, node.last + 1 - node.first);
}

bool Shader::has_line_to_itself(const Symbol& variable) const {
  const Node& declaration = *variable.node->parent;
  const Token &before = source.tokens[declaration.first - 1], &after = source.tokens[declaration.last + 1];
  return declaration.children.size() == 2 && before.place != variable.place &&
         (after.place != variable.place || after.kind == Token::Kind::end);
}

Shader parse(Source source, Diagnostics& diagnostics) {
  Shader shader{.source = std::move(source)};
  Parser(shader, diagnostics).read();
  return shader;
}

Shader analyse(Files files, const Options& options, Diagnostics& diagnostics) {
  const int errors = diagnostics.errors();
  Source source = preprocess(files, options, diagnostics);
  // What is left of a file with a broken directive would only give errors that mislead.
  if (diagnostics.errors() > errors) {
    source.tokens.resize(source.start);
    source.tokens.emplace_back();
    for (Comment& comment : source.comments) comment.next = source.start;
  }
  return parse(std::move(source), diagnostics);
}

}  // namespace fogbow::glsl

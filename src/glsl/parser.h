// Reads tokens into a tree by recursive descent, and types each node as it is made. Private to this folder.
#pragma once

#include "glsl/built_ins.h"
#include "glsl/tree.h"

namespace fogbow::glsl {

class Parser {
 public:
  Parser(Shader& shader, Diagnostics& diagnostics) : shader_(shader), diagnostics_(diagnostics) {}
  void read();

 private:
  using enum Node::Kind;
  using Nodes = std::vector<const Node*>;

  // Counts one level of recursion for as long as it lives.
  struct Level {
    explicit Level(Parser& parser);
    ~Level() { --parser.depth_; }
    Parser& parser;
  };

  // parser.cpp: tokens, nodes and scopes.
  const Token& peek(int ahead = 0) const;
  bool is_at(const char* text) const { return peek().text == text; }
  bool is_at_end() const { return peek().kind == Token::Kind::end; }
  int take();
  bool accept(const char* text);
  void expect(const char* text);
  void close(int opening, const char* text);
  void error(const Place& place, Phrase phrase, const Arguments& arguments = {});
  // Reports a mistake of syntax, after which every token reads as the end.
  void stop(const Place& place, Phrase phrase, const Arguments& arguments = {});
  void stop_unexpected();
  // The node runs from the token `first` to the last one taken.
  Node& make(Node::Kind kind, int first, int token, const Nodes& children = {}, const Type& type = {});
  Symbol& make_symbol(const Symbol& qualified, int token);
  void declare(Symbol& symbol);
  Symbol* look_up(const std::string_view& name) const;
  void report_undeclared(const Token& name, bool is_function);
  Type type_at(int ahead = 0) const;
  void count_use(const Symbol& symbol);
  void open_scope() { scopes_.emplace_back(); }
  void close_scope();

  // statements.cpp
  const Node* read_statement();
  const Node* read_scoped_statement();
  const Node* read_simple_statement();
  const Node* read_block();
  const Node* read_condition();
  const Node* read_bracketed_condition();
  const Node* read_for();
  const Node* read_jump();

  // declarations.cpp
  bool is_at_qualifier() const;
  bool is_at_declaration() const;
  Symbol read_qualifiers();
  void read_layout(Symbol& qualified);
  int read_name();
  void read_size(Type& type, Nodes& children);
  const Node* read_type(const Symbol& qualified);
  const Node* read_structure(const Symbol& qualified, bool is_block);
  const Node* read_declaration(Symbol* owner = nullptr, bool is_condition = false);
  const Node* read_declarator(const Symbol& qualified, Symbol* owner);
  const Node* read_initialiser(const Type& type);
  const Node* read_parameter();
  const Node* read_function(int first, const Node* result);
  Symbol& function_symbol(int name, const Type& result, const std::vector<const Symbol*>& parameters);

  // expressions.cpp
  const Node* read_expression();
  const Node* read_assignment();
  const Node* read_binary(int weakest);
  const Node* read_unary();
  const Node* read_primary();
  const Node* read_field(const Node* operand);
  Nodes read_arguments();

  // typing.cpp. Each reports what is wrong, and then gives the node an unknown type.
  bool converts(const Type& from, const Type& to) const;
  const Node* converted(const Node* node, const Type& type);
  const Node* required(const Node* node, const Type& type);
  void unify(const Node*& left, const Node*& right);
  void require_writable(const Node& node);
  const Node* make_unary(int first, int token, const Node* operand);
  const Node* make_binary(int token, const Node* left, const Node* right);
  const Node* make_assignment(int token, const Node* target, const Node* value);
  const Node* make_index(int token, const Node* array, const Node* subscript);
  const Node* make_construct(int token, Type type, Nodes arguments);
  const Node* make_call(int token, Nodes arguments);
  int cost_of(const Signature& signature, std::span<const Type> arguments) const;

  Shader& shader_;
  Diagnostics& diagnostics_;
  int at_ = 0, end_ = 0;
  int depth_ = 0;
  bool stopped_ = false;
  const Symbol* function_ = nullptr;  // whose body is being read
  std::vector<std::vector<Symbol*>> scopes_;
  struct Meaning {
    Symbol* symbol;
    size_t scope;
  };
  Map<std::string_view, std::vector<Meaning>> names_;                 // the innermost last
  Map<const Symbol*, Map<std::string_view, const Symbol*>> members_;  // of each struct, by name
};

// folding.cpp: sets `constant` and `value` from the node's children.
Node* folded(Node& node);

}  // namespace fogbow::glsl

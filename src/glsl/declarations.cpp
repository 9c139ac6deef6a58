// Declarations of variables, structs, blocks and functions.
#include <algorithm>

#include "base/word_set.h"
#include "glsl/operators.h"
#include "glsl/parser.h"

namespace fogbow::glsl {
namespace {

constexpr WordSet kQualifiers =
    "const uniform in out inout attribute varying highp mediump lowp invariant precision";
// Some version of GLSL lets an author use these as names.
constexpr WordSet kLaterQualifiers = "flat smooth noperspective centroid sample precise";
constexpr WordSet kKeywords =
    "if else for while do switch case default return break continue discard struct true false";

Storage storage_named(std::string_view word, Stage stage) {
  if (word == "varying") return stage == Stage::vertex ? Storage::out : Storage::in;
  if (word == "in" || word == "attribute") return Storage::in;
  if (word == "out") return Storage::out;
  if (word == "inout") return Storage::inout;
  return word == "uniform" ? Storage::uniform : word == "const" ? Storage::constant : Storage::none;
}

}  // namespace

bool Parser::is_at_qualifier() const {
  const std::string_view word = peek().text;
  return kQualifiers.contains(word) || (kLaterQualifiers.contains(word) && peek(1).is_word()) ||
         (word == "layout" && peek(1).text == "(" && !look_up(word));
}

bool Parser::is_at_declaration() const {
  if (is_at_qualifier() || is_at("struct")) return true;
  // Two words in a row, of which the first means nothing, are a declaration with a mistyped type.
  if (!type_at())
    return peek().is_word() && peek(1).is_word() && !kKeywords.contains(peek().text) && !look_up(peek().text);
  int after = 1;
  while (peek(1).text == "[" && peek(after).kind != Token::Kind::end && peek(after++).text != "]") continue;
  return peek(after).text != "(";
}

// A symbol with nothing but what its qualifiers say.
Symbol Parser::read_qualifiers() {
  Symbol qualified;
  while (is_at_qualifier()) {
    const std::string_view word = peek().text;
    take();
    if (word == "layout") read_layout(qualified);
    qualified.flat |= word == "flat";
    const Storage storage = storage_named(word, shader_.source.stage);
    const bool both_ways =
        std::min(storage, qualified.storage) == Storage::in && storage != qualified.storage;
    qualified.storage = both_ways ? Storage::inout : std::max(storage, qualified.storage);
  }
  return qualified;
}

void Parser::read_layout(Symbol& qualified) {
  expect("(");
  do {
    const bool is_location = is_at("location");
    take();
    if (!accept("=")) continue;
    const Node* value = required(read_binary(1), kInt);
    if (is_location && value->type == kInt && !value->value.empty())
      qualified.location = static_cast<int>(value->value[0]);
  } while (accept(","));
  expect(")");
}

int Parser::read_name() {
  const Token& token = peek();
  const Type type = type_named(token.text);
  // ES 1.00 has no unsigned types, and no version before 4.00 has doubles.
  const bool is_type = type && type.base != Base::natural && !token.text.starts_with('d');
  if (!token.is_word()) stop_unexpected();
  if (is_type || kKeywords.contains(token.text) || kQualifiers.contains(token.text))
    stop(token.place, "keyword-as-name", {token.text});
  return take();
}

// Makes `type` an array if brackets follow.
void Parser::read_size(Type& type, Nodes& children) {
  const int first = at_;
  if (!accept("[")) return;
  if (type.is_array()) stop(peek(-1).place, "array-of-arrays");
  type.length = Type::kUnknownLength;
  Nodes given;
  if (!is_at("]")) {
    const Node* count = read_assignment();
    given.push_back(count->type.is_integral() && count->type.is_scalar() ? count : required(count, kInt));
    if (count->type && !count->constant) error(count->place, "length-not-constant");
    if (count->value.size() == 1 && count->value[0] >= 1 && count->value[0] < 1e9)
      type.length = static_cast<int>(count->value[0]);
  }
  expect("]");
  children.push_back(&make(size, first, first, given));
  if (is_at("[")) stop(peek().place, "array-of-arrays");
}

const Node* Parser::read_type(const Symbol& qualified) {
  const int first = at_;
  Type named = type_at();
  Nodes children;
  const bool is_block = qualified.storage >= Storage::uniform && peek().is_word() && peek(1).text == "{";
  if (is_at("struct") || is_block) {
    children.push_back(read_structure(qualified, !is_at("struct")));
    named = children[0]->type;
  } else {
    if (!peek().is_word() || kKeywords.contains(peek().text)) stop_unexpected();
    if (!named) stop(peek().place, "unknown-type", {peek().text});
    if (named.structure) count_use(*named.structure);
    take();
  }
  read_size(named, children);
  Node& node = make(type, first, first, children, named);
  node.symbol = named.structure;
  return &node;
}

const Node* Parser::read_structure(const Symbol& qualified, bool is_block) {
  const Level level(*this);
  const int first = is_block ? at_ : take();
  Symbol& symbol = make_symbol(qualified, is_at("{") ? -1 : read_name());
  symbol.kind = is_block ? Symbol::Kind::block : Symbol::Kind::structure;
  symbol.type = {.base = Base::structure, .structure = &symbol};
  const int opening = at_;
  expect("{");
  Nodes children;
  while (!is_at("}") && !is_at_end()) children.push_back(read_declaration(&symbol));
  close(opening, "}");
  if (!is_block) declare(symbol);
  // Without an instance name, a block's members are global variables.
  if (is_block && is_at(";")) {
    for (const Symbol* member : symbol.members) {
      const_cast<Symbol*>(member)->kind = Symbol::Kind::variable;
      declare(const_cast<Symbol&>(*member));
    }
  }
  Node& node = make(structure, first, symbol.token, children, symbol.type);
  node.symbol = &symbol;
  return symbol.node = &node;
}

// `owner` is the struct or block whose members these are.
const Node* Parser::read_declaration(Symbol* owner, bool is_condition) {
  const int first = at_;
  const bool is_precision = is_at("precision");
  Symbol qualified = read_qualifiers();
  const bool names_a_variable = !type_at() && look_up(peek().text) && is_one_of(peek(1).text, "; ,");
  if (at_ > first && (is_precision || is_at(";") || names_a_variable)) {
    for (bool more = peek().is_word(); more; more = accept(",")) take();
    expect(";");
    return &make(qualification, first, first);
  }

  Nodes children = {read_type(qualified)};
  if (peek().is_word() && peek(1).text == "(" && !owner) {
    if (!function_) return read_function(first, children[0]);
    stop(shader_.source.tokens[first - 1].place, "function-not-closed", {function_->name, peek().text});
  }
  qualified.type = children[0]->type;
  // A struct that lacks its semicolon is followed by the next declaration.
  if (!is_one_of(peek().text, "; ,") &&
      !(children[0]->text == "struct" && (type_at() || is_at_qualifier() || is_at("struct"))))
    children.push_back(read_declarator(qualified, owner));
  while (!is_condition && accept(",")) children.push_back(read_declarator(qualified, owner));
  if (!is_condition) expect(";");
  return &make(declaration, first, first, children);
}

const Node* Parser::read_declarator(const Symbol& qualified, Symbol* owner) {
  const int name = read_name();
  Nodes children;
  Type declared = qualified.type;
  read_size(declared, children);
  if (declared.base == Base::nothing) error(peek(-1).place, "void-variable");
  // A name comes into scope after its initialiser.
  if (accept("=")) {
    children.push_back(read_initialiser(declared));
    if (declared.length < 0 && children.back()->type.is_array())
      declared.length = children.back()->type.length;
  }
  Symbol& symbol = make_symbol(qualified, name);
  symbol.type = declared;
  Node& node = make(declarator, name, name, children, symbol.type);
  node.symbol = &symbol;
  if (owner) {
    symbol.kind = Symbol::Kind::member;
    if (owner->kind == Symbol::Kind::block) symbol.storage = owner->storage;
    owner->members.push_back(&symbol);
    if (!members_[owner].insert(symbol.name, &symbol)) error(symbol.place, "declared-twice", {symbol.name});
  } else {
    declare(symbol);
  }
  return symbol.node = &node;
}

const Node* Parser::read_initialiser(const Type& wanted) {
  const int first = at_;
  if (!accept("{")) return required(read_assignment(), wanted);
  const Level level(*this);
  Nodes items;
  while (!is_at("}") && !is_at_end()) {
    const bool is_member =
        wanted.structure && !wanted.is_array() && items.size() < wanted.structure->members.size();
    items.push_back(
        read_initialiser(is_member ? wanted.structure->members[items.size()]->type : wanted.element()));
    if (!accept(",")) break;
  }
  close(first, "}");
  return make_construct(first, wanted, std::move(items));
}

const Node* Parser::read_parameter() {
  const int first = at_;
  Symbol qualified = read_qualifiers();
  Nodes children = {read_type({})};
  const int name = peek().is_word() ? read_name() : -1;
  qualified.kind = Symbol::Kind::parameter;
  qualified.storage = std::max(qualified.storage, Storage::in);
  qualified.type = children[0]->type;
  read_size(qualified.type, children);
  Symbol& symbol = make_symbol(qualified, name);
  Node& node = make(parameter, first, symbol.token, children, symbol.type);
  node.text = symbol.name;
  node.symbol = &symbol;
  return symbol.node = &node;
}

// The symbol of the function's prototype, or else a new one.
Symbol& Parser::function_symbol(int name, const Type& result, const std::vector<const Symbol*>& parameters) {
  const Token& token = shader_.source.tokens[name];
  for (const auto& [symbol, scope] : names_[token.text]) {
    if (scope != scopes_.size() || symbol->kind != Symbol::Kind::function ||
        !std::ranges::equal(symbol->members, parameters, {}, &Symbol::type, &Symbol::type))
      continue;
    if (symbol->type != result || (is_at("{") && symbol->node->body()))
      error(token.place, "declared-twice", {token.text});
    return *symbol;
  }
  Symbol& symbol = make_symbol({.kind = Symbol::Kind::function, .type = result, .members = parameters}, name);
  declare(symbol);
  return symbol;
}

const Node* Parser::read_function(int first, const Node* result) {
  const int name = read_name();
  const int opening = take();
  Nodes children = {result};
  std::vector<const Symbol*> parameters;
  if (is_at("void") && peek(1).text == ")") take();
  for (bool more = !is_at(")"); more; more = accept(",")) {
    children.push_back(read_parameter());
    parameters.push_back(children.back()->symbol);
  }
  close(opening, ")");
  Symbol& symbol = function_symbol(name, result->type, parameters);
  const bool is_defined = is_at("{");
  if (is_defined) {
    symbol.members = parameters;
    symbol.token = name;
    symbol.place = shader_.source.tokens[name].place;
    function_ = &symbol;
    open_scope();
    for (const Symbol* each : parameters) declare(const_cast<Symbol&>(*each));
    children.push_back(read_block());
    close_scope();
    function_ = nullptr;
  } else if (!accept(";")) {
    expect("{");
  }
  Node& node = make(function, first, name, children, result->type);
  node.symbol = &symbol;
  if (is_defined || !symbol.node) symbol.node = &node;
  return &node;
}

}  // namespace fogbow::glsl

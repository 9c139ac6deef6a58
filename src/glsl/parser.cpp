#include "glsl/parser.h"

#include <algorithm>

namespace fogbow::glsl {

void Parser::read() {
  const Source& source = shader_.source;
  const int last = static_cast<int>(source.tokens.size()) - 1;
  Nodes children;
  const auto read_part = [&](int start, int end) {
    at_ = start;
    end_ = end;
    while (!is_at_end())
      children.push_back(accept(";") ? &make(empty, at_ - 1, at_ - 1) : read_declaration());
  };
  open_scope();
  read_part(0, source.start - 1);
  children.clear();
  open_scope();
  // What the author left unfinished must not run on into the epilogue.
  read_part(source.start, std::min(source.epilogue_start, last));
  if (!stopped_) read_part(at_, last);
  shader_.root = &make(file, source.start, source.start, children);
}

Parser::Level::Level(Parser& parser) : parser(parser) {
  if (++parser.depth_ > kTallestTree) parser.stop(parser.peek().place, "too-deep", {kTallestTree});
}

const Token& Parser::peek(int ahead) const {
  const std::vector<Token>& tokens = shader_.source.tokens;
  return stopped_ || at_ + ahead >= end_ ? tokens.back() : tokens[at_ + ahead];
}

int Parser::take() { return is_at_end() ? at_ : at_++; }

bool Parser::accept(const char* text) {
  if (!is_at(text)) return false;
  take();
  return true;
}

// What is missing at the end of a line is marked there, and not on the next line that has code.
void Parser::expect(const char* text) {
  if (accept(text) || stopped_) return;
  const Token& before = peek(-1);
  if (peek().kind == Token::Kind::stray) return stop_unexpected();
  if (is_at_end() || before.place != peek().place)
    return stop(before.place, "missing-after", {text, before.text});
  stop(before.place, "missing-before", {text, peek().text});
}

void Parser::close(int opening, const char* text) {
  const Token& token = shader_.source.tokens[opening];
  if (is_at_end()) stop(token.place, "never-closed", {token.text, text});
  expect(text);
}

void Parser::error(const Place& place, Phrase phrase, const Arguments& arguments) {
  if (!stopped_) diagnostics_.error(place, phrase, arguments);
}

void Parser::stop(const Place& place, Phrase phrase, const Arguments& arguments) {
  error(place, phrase, arguments);
  stopped_ = true;
}

void Parser::stop_unexpected() { stop(peek().place, is_at_end() ? "cut-off" : "unexpected", {peek().text}); }

Node& Parser::make(Node::Kind kind, int first, int token, const Nodes& children, const Type& type) {
  const Token& main = shader_.source.tokens[token];
  Node& node = (first < shader_.source.start ? shader_.host_nodes : shader_.nodes)
                   .emplace_back(Node{.kind = kind,
                                      .text = main.text,
                                      .place = main.place,
                                      .token = token,
                                      .first = first,
                                      .last = at_ - 1,
                                      .type = type,
                                      .children = children});
  for (const Node* child : node.children) {
    const_cast<Node*>(child)->parent = &node;
    node.height = std::max(node.height, child->height + 1);
  }
  if (node.height > kTallestTree) stop(node.place, "too-deep", {kTallestTree});
  return node;
}

// A negative `token` is no name.
Symbol& Parser::make_symbol(const Symbol& qualified, int token) {
  Symbol& symbol = shader_.symbols.emplace_back(qualified);
  symbol.token = token < 0 ? at_ - 1 : token;
  const Token& name = shader_.source.tokens[symbol.token];
  symbol.name = token < 0 || stopped_ ? "" : name.text;
  symbol.place = name.place;
  return symbol;
}

void Parser::declare(Symbol& symbol) {
  if (symbol.name.empty()) return;
  std::vector<Meaning>& meanings = names_[symbol.name];
  symbol.global = !function_ && symbol.kind != Symbol::Kind::parameter;
  if (!meanings.empty()) {
    symbol.hides = meanings.back().symbol;
    const bool overloads = symbol.kind == Symbol::Kind::function && symbol.hides->kind == symbol.kind;
    if (meanings.back().scope == scopes_.size() && !overloads)
      error(symbol.place, "declared-twice", {symbol.name});
  }
  if (meanings.size() == kMostOverloads) stop(symbol.place, "too-many-overloads", {kMostOverloads});
  meanings.push_back({&symbol, scopes_.size()});
  scopes_.back().push_back(&symbol);
}

void Parser::close_scope() {
  for (const Symbol* symbol : scopes_.back()) names_[symbol->name].pop_back();
  scopes_.pop_back();
}

Symbol* Parser::look_up(const std::string_view& name) const {
  const std::vector<Meaning>* meanings = names_.find(name);
  return !meanings || meanings->empty() ? nullptr : meanings->back().symbol;
}

void Parser::report_undeclared(const Token& name, bool is_function) {
  std::string_view meant = is_function ? built_in_like(name.text) : "";
  // The search takes as long as there are names, so errors that nobody will see go without.
  for (size_t scope = 0; scope < scopes_.size() && diagnostics_.errors() < kMostPerSeverity; ++scope) {
    for (const Symbol* symbol : scopes_[scope]) {
      const bool fits =
          is_function ? symbol->kind == Symbol::Kind::function : symbol->kind <= Symbol::Kind::parameter;
      // The innermost holds, but not over one that differs only in case.
      if (fits && is_slip_for(name.text, symbol->name) && lower_case(meant) != lower_case(name.text))
        meant = symbol->name;
    }
  }
  if (!meant.empty()) return error(name.place, "undeclared-slip", {name.text, meant});
  error(name.place, is_function ? "undeclared-function" : "undeclared", {name.text});
}

Type Parser::type_at(int ahead) const {
  if (!peek(ahead).is_word()) return {};
  const Symbol* symbol = look_up(peek(ahead).text);
  return !symbol                                   ? type_named(peek(ahead).text)
         : symbol->kind == Symbol::Kind::structure ? symbol->type
                                                   : Type();
}

void Parser::count_use(const Symbol& symbol) {
  if (at_ >= shader_.source.start) ++const_cast<Symbol&>(symbol).uses;
}

}  // namespace fogbow::glsl

#include "syntax/code.h"

#include <algorithm>
#include <unordered_set>

#include "glsl/conditions.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

std::vector<Fate> fates_in(Stages stage, Tokens tokens) {
  const Switch switches[] = {{"VERTEX", stage == kVertex}, {"FRAGMENT", stage == kFragment}};
  return resolve_conditions(tokens, switches);
}

void define_macro(Code& code, const Directive& directive) {
  const std::vector<Lexeme>& tokens = directive.tokens;
  if (directive.name != "define" || tokens.size() < 2 || !directive.hash.stages) return;
  const std::string_view name = tokens[1].text;
  Macro& macro = code.macros[name];
  macro.has_parameters = is_called(tokens, 1) && tokens[2].text.data() == name.data() + name.size();
  std::unordered_set<std::string_view> parameters;
  size_t i = 2;
  for (bool open = macro.has_parameters; open && i < tokens.size(); ++i) {
    if (tokens[i].is_word()) parameters.insert(tokens[i].text);
    open = tokens[i].text != ")";
  }
  // A macro with several definitions has all of their bodies, one after the other.
  for (; i < tokens.size(); ++i) {
    if (!parameters.contains(tokens[i].text)) macro.body.push_back(tokens[i]);
  }
}

// Pairs brackets. Every branch of an #if starts from the same open brackets, so that two branches may each
// open the function or loop that one brace closes.
class Nesting {
 public:
  void follow(const Directive& directive, bool uncertain) {
    if (directive.name.starts_with("if")) chains_.push_back({scope_, conditional()});
    if (chains_.empty()) return;
    if (directive.name == "elif" || directive.name == "else") {
      if (chains_.back().conditional) scope_ = chains_.back().scope;
    }
    if (is_one_of(directive.name, "if ifdef ifndef elif") && uncertain) chains_.back().conditional = true;
    if (directive.name == "endif") chains_.pop_back();
  }

  void add(std::vector<Lexeme>& tokens, Lexeme token) {
    const int index = static_cast<int>(tokens.size());
    if (is_one_of(token.text, ") ] }") && scope_ != kNone) {
      token.partner = scope_;
      tokens[scope_].partner = index;
      scope_ = tokens[scope_].scope;
    }
    token.scope = scope_;
    token.conditional = conditional();
    if (is_one_of(token.text, "( [ {")) scope_ = index;
    tokens.push_back(token);
  }

 private:
  struct Chain {
    int scope;
    bool conditional;
  };
  bool conditional() const { return !chains_.empty() && chains_.back().conditional; }

  std::vector<Chain> chains_;
  int scope_ = kNone;
};

void read_tokens(Code& code) {
  const std::vector<Token> all = tokenize(code.source);
  const bool has_vertex = names_a_stage(all);
  code.stages = has_vertex ? kVertex | kFragment : kFragment;

  const std::vector<Fate> fragment = fates_in(kFragment, all);
  const std::vector<Fate> vertex =
      has_vertex ? fates_in(kVertex, all) : std::vector(all.size(), Fate::dropped);
  const auto lexeme = [&](size_t i) {
    return Lexeme{
        all[i], (vertex[i] != Fate::dropped ? kVertex : 0) | (fragment[i] != Fate::dropped ? kFragment : 0)};
  };

  Nesting nesting;
  code.tokens.reserve(all.size());
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].kind == TokenKind::comment) {
      code.comments.push_back(all[i]);
    } else if (all[i].kind == TokenKind::hash) {
      Directive directive{.hash = lexeme(i), .position = code.size()};
      const size_t count = directive_at(Tokens(all).subspan(i)).size();
      for (size_t j = i + 1; j < i + count; ++j) {
        if (all[j].kind != TokenKind::comment) directive.tokens.push_back(lexeme(j));
      }
      if (!directive.tokens.empty()) directive.name = directive.tokens[0].text;
      nesting.follow(directive, vertex[i] == Fate::kept || fragment[i] == Fate::kept);
      define_macro(code, directive);
      code.directives.push_back(std::move(directive));
    } else if (const Lexeme token = lexeme(i); !token.in_directive && token.stages) {
      nesting.add(code.tokens, token);
    }
  }
}

// From the back, since a statement ends where some later one does.
void find_statement_ends(Code& code) {
  const auto last = [&code](int index) {
    return index >= 0 && index < code.size() ? code[index].last : code.size();
  };
  for (int i = code.size() - 1; i >= 0; --i) {
    Lexeme& token = code.tokens[i];
    if (is_one_of(token.text, "( [ {") && token.partner == kNone) token.partner = code.size();
    if (is_one_of(token.text, "; ) ] }")) {
      token.last = i;
    } else if (token.text == "{") {
      token.last = token.partner;
    } else if (token.text == "(" || token.text == "[") {
      token.last = last(token.partner + 1);
    } else {
      token.last = last(i + 1);
      const bool goes_on = token.text == "do" || (token.text == "if" && code[token.last + 1].text == "else");
      if (goes_on) token.last = last(token.last + 1);
    }
  }
}

}  // namespace

Job<Code> read_code(std::string_view source) {
  Code code{.source = source};
  for (const auto pass : {read_tokens, find_statement_ends, list_declarations, bind_names, list_undeclared}) {
    pass(code);
    co_await kPause;
  }
  co_return code;
}

const Lexeme& Code::operator[](int index) const {
  static constexpr Lexeme kNothing{{TokenKind::symbol, "", 0, false}};
  return index >= 0 && index < size() ? tokens[index] : kNothing;
}

std::string_view Code::type_of(const Declaration& declaration) const {
  const std::string_view type = tokens[declaration.type].text;
  const auto macro = macros.find(type);
  return macro == macros.end() || macro->second.body.empty() ? type : macro->second.body.back().text;
}

int Code::body_of(const Declaration& declaration) const {
  const int after = (*this)[declaration.name + 1].partner + 1;
  return declaration.function && (*this)[after].text == "{" ? after : kNone;
}

}  // namespace fogbow

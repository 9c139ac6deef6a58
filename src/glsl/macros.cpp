#include "glsl/macros.h"

#include <algorithm>

namespace fogbow::glsl {

// Tokens that wait to be read: the bodies of the macros being expanded, innermost first, and then the input.
struct Macros::Stream {
  struct Expansion {
    Macro* macro;
    std::vector<Token> tokens;
    size_t at = 0;
  };

  Tokens input;
  std::vector<Token>& output;
  std::vector<Expansion> open;

  // Null at the end. Comments on the way go straight to the output.
  const Token* peek() {
    for (; !open.empty(); open.pop_back()) {
      if (open.back().at < open.back().tokens.size()) return &open.back().tokens[open.back().at];
      open.back().macro->expanding = false;
    }
    for (; !input.empty(); input = input.subspan(1)) {
      if (input[0].kind != Token::Kind::comment) return input.data();
      output.push_back(input[0]);
    }
    return nullptr;
  }

  Token take() {
    const Token* token = peek();
    if (!token) return {};
    if (open.empty()) {
      input = input.subspan(1);
    } else {
      ++open.back().at;
    }
    return *token;
  }

  bool accept(const char* text) { return peek() && peek()->text == text && !take().text.empty(); }
};

Macros::Macro* Macros::find(const std::string_view& name) {
  Macro* macro = macros_.find(name);
  return macro && macro->is_defined ? macro : nullptr;
}

bool Macros::defines(std::string_view name) { return find(name) || name == "__LINE__" || name == "__FILE__"; }

void Macros::give_up(Place place, Phrase phrase, int limit) {
  if (!gave_up_) diagnostics_.error(place, phrase, {limit});
  gave_up_ = true;
}

void Macros::spend(size_t count, Place place) {
  spent_ += count;
  if (spent_ > kMostExpandedTokens) give_up(place, "too-much-expansion", kMostExpandedTokens);
}

void Macros::define(Tokens definition, Place place) {
  if (definition.empty() || !definition[0].is_word())
    return diagnostics_.error(place, "bad-directive", {"define"});
  Macro macro{.is_defined = true};
  std::vector<std::string_view> parameters;
  size_t at = 1;
  if (at < definition.size() && definition[at].text == "(" && !definition[at].spaced) {
    for (++at; at + 1 < definition.size() && definition[at].is_word(); at += definition[at].text == ",")
      parameters.push_back(definition[at++].text);
    if (at == definition.size() || definition[at++].text != ")")
      return diagnostics_.error(place, "bad-directive", {"define"});
    macro.parameters = static_cast<int>(parameters.size());
    if (macro.parameters > kMostMacroParameters)
      return give_up(place, "too-many-macro-parameters", kMostMacroParameters);
  }
  for (const Token& token : definition.subspan(at)) {
    const auto found = std::ranges::find(parameters, token.text);
    macro.body.push_back(token);
    macro.slots.push_back(found == parameters.end() ? -1 : static_cast<int>(found - parameters.begin()));
  }
  macros_[definition[0].text] = std::move(macro);
}

// Reads up to the closing bracket.
bool Macros::read_arguments(Stream& stream, const Macro& macro, const Token& use, ArgumentTokens& arguments) {
  arguments.emplace_back();
  for (int depth = 0; !gave_up_;) {
    Token token = stream.take();
    if (token.kind == Token::Kind::end) {
      diagnostics_.error(use.place, "never-closed", {"(", ")"});
      return false;
    }
    spend(1, use.place);
    if (depth == 0 && token.text == ")") break;
    depth += (token.text == "(") - (token.text == ")");
    if (const Macro* named = find(token.text)) token.spent |= named->expanding;
    if (depth == 0 && token.text == ",") {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  if (macro.parameters == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (std::ssize(arguments) == macro.parameters || gave_up_) return !gave_up_;
  diagnostics_.error(use.place, "macro-arguments", {use.text, macro.parameters, arguments.size()});
  return false;
}

// Joins tokens[right] to the token before it.
void Macros::paste(std::vector<Token>& tokens, size_t right) {
  Token& left = tokens[right - 1];
  const std::string& text = spellings_.emplace_back(fill("{0}{1}", {left.text, tokens[right].text}));
  spend(text.size(), left.place);
  const std::vector<Token> joined = lex(text, spellings_);
  if (joined.size() != 1 || joined[0].kind == Token::Kind::comment) return;
  left.text = joined[0].text;
  left.kind = joined[0].kind;
  left.spent = false;
  tokens.erase(tokens.begin() + static_cast<ptrdiff_t>(right));
}

std::vector<Token> Macros::substitute(const Macro& macro, const Token& use, const ArgumentTokens& arguments) {
  std::vector<Token> tokens;
  ArgumentTokens expanded(arguments.size());
  std::vector<char> is_expanded(arguments.size());
  const auto pastes = [&macro](size_t i) { return i < macro.body.size() && macro.body[i].text == "##"; };
  size_t operand = 0;  // where the tokens left of a ## start
  for (size_t i = 0; i < macro.body.size() && !gave_up_; ++i) {
    const size_t before = tokens.size();
    const int slot = macro.slots[i];
    if (slot >= 0) {
      const bool as_written = pastes(i - 1) || pastes(i + 1);
      if (!as_written && !is_expanded[slot]) {
        expand(arguments[slot], expanded[slot]);
        is_expanded[slot] = true;
      }
      for (const Token& token : (as_written ? arguments : expanded)[slot]) tokens.push_back(token);
    } else if (!pastes(i)) {
      Token& token = tokens.emplace_back(macro.body[i]);
      token.place = use.place;
      token.begin = use.begin;
      token.end = use.end;
    }
    spend(1 + tokens.size() - before, use.place);
    if (pastes(i - 1) && operand < before && before < tokens.size()) paste(tokens, before);
    if (!pastes(i) && !pastes(i - 1)) operand = before;
  }
  for (Token& token : tokens) token.expanded = true;
  return tokens;
}

// Turns `defined NAME` or `defined(NAME)` into 0 or 1.
void Macros::read_defined(Stream& stream, Token& token) {
  const bool bracketed = stream.accept("(");
  const Token name = stream.take();
  const bool is_whole = name.is_word() && (!bracketed || stream.accept(")"));
  token.kind = is_whole ? Token::Kind::number : Token::Kind::stray;
  token.text = defines(name.text) ? "1" : "0";
}

void Macros::expand(Tokens input, std::vector<Token>& output) {
  if (++depth_ > kDeepestMacroCall && !input.empty()) give_up(input[0].place, "too-deep", kDeepestMacroCall);
  Stream stream{.input = input, .output = output};
  while (!gave_up_ && stream.peek()) {
    Token token = stream.take();
    Macro* macro = token.is_word() && !token.spent ? find(token.text) : nullptr;
    if (macro && macro->expanding) {
      token.spent = true;
    } else if (macro && (macro->parameters < 0 || stream.accept("("))) {
      ArgumentTokens arguments;
      if (macro->parameters >= 0 && !read_arguments(stream, *macro, token, arguments)) continue;
      stream.open.push_back({macro, substitute(*macro, token, arguments)});
      macro->expanding = true;
      continue;
    } else if (in_condition_ && token.text == "defined") {
      read_defined(stream, token);
    } else if (token.text == "__LINE__" || token.text == "__FILE__") {
      token.kind = Token::Kind::number;
      token.text =
          spellings_.emplace_back(fill("{0}", {token.text[2] == 'L' ? token.place.line : token.place.file}));
    }
    output.push_back(token);
  }
  --depth_;
}

}  // namespace fogbow::glsl

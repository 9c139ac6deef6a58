#include "probe/sites.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "glsl/words.h"

namespace fogbow {
namespace {

constexpr Words kControl = "if for while switch";

// Operators arrive a character at a time, and `a - -b` is not `a--`.
bool spells(const Code& code, int index, std::string_view symbols) {
  const Lexeme& token = code[index];
  return !token.text.empty() && code.source.substr(offset(code.source, token)).starts_with(symbols);
}

bool is_assigned(const Code& code, int name) {
  int next = name + 1;
  while (code[next].text == "." || code[next].text == "[")
    next = code[next].text == "." ? next + 2 : code[next].partner + 1;
  if (code[next].text == "=") return !spells(code, next, "==");
  const auto follows = [&](const char* symbols) { return spells(code, next, symbols); };
  return spells(code, name - 2, "++") || spells(code, name - 2, "--") ||
         std::ranges::any_of(
             std::array{"++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="}, follows);
}

class Walk {
 public:
  Walk(const Code& code, const Declaration& function) : code_(code) {
    int place = 0;
    for (const Declaration& declaration : code.declarations) {
      const int scope = code[declaration.name].scope;
      place = code[declaration.start - 1].text == "," ? place + 1 : 0;
      if (scope != kNone && is_one_of(declaration.storage, "out inout"))
        written_parameters_[code[scope - 1].text] |= bit(place);
    }
    const int body = code.body_of(function);
    note_changes(function.name + 2, body);
    // Parameters share the scope of the body.
    locals_[body] = std::move(locals_[function.name + 1]);
    add_site(Site::Kind::after, body, body);
    for (int i = body + 1; i <= code[body].partner && i < code.size();) i = std::max(i + 1, step(i));
  }

  std::vector<Site> sites;

 private:
  static unsigned bit(int place) { return 1U << std::min(place, 31); }

  // Deals with the statement, or the part of one, at `i`. Returns the token after it.
  int step(int i) {
    const std::string_view text = code_[i].text;
    if (is_one_of(text, kControl) && code_[i + 1].text == "(") return header(i);
    if (is_one_of(text, "{ else do ;")) return i + 1;
    if (text == "}") {
      // Catches what macros changed.
      for (const int declaration : locals_[code_[i].partner]) note(declaration, 0);
      add_site(Site::Kind::before, i, i);
      return i + 1;
    }
    const bool is_label = text == "case" || text == "default";
    int end = i;
    while (end < code_.size() && code_[end].text != (is_label ? ":" : ";")) {
      // A macro can stand for a statement, or for the head of a loop, with no semicolon.
      const bool defines_struct = code_[end - 2].text == "struct";
      if (end > i && !defines_struct &&
          (is_one_of(code_[end].text, "{ } else do return") || is_one_of(code_[end].text, kControl)))
        return end;
      end = std::max(end, code_[end].partner) + 1;
    }
    const bool is_body = is_one_of(code_[i - 1].text, ") else do");
    const bool jumps = is_one_of(text, "return break continue discard");
    if (is_label || jumps || (is_body && code_.macros.contains(text))) return end + 1;
    note_changes(i, end);
    add_site(is_body ? Site::Kind::body : Site::Kind::after, i, end);
    return end + 1;
  }

  // The condition is the one part of a loop's head that runs after each of the others.
  int header(int keyword) {
    const int open = keyword + 1, close = code_[open].partner;
    int first = open + 1, last = close - 1;
    if (code_[keyword].text == "for") {
      first = code_[open + 1].last + 1;
      last = code_[first].last - 1;
    }
    const bool declares = code_[first + 1].is_word() && code_[first].is_word();
    if (code_[keyword].text == "switch" || last >= close || first > close || declares) return close + 1;
    note_changes(open + 1, close);
    add_site(Site::Kind::condition, first, last);
    return close + 1;
  }

  void note_changes(int begin, int end) {
    std::unordered_map<int, int> commas;  // by bracket
    for (int i = begin; i < end; ++i) {
      const Lexeme& token = code_[i];
      if (token.text == ",") ++commas[token.scope];
      if (!token.is_word()) continue;
      if (const auto macro = code_.macros.find(token.text); macro != code_.macros.end())
        note_macro(macro->second, i);
      if (token.binding == kNone) continue;
      const Declaration& declaration = code_.declarations[token.binding];
      const bool is_member = code_[token.scope].text == "{" && code_[token.scope - 2].text == "struct";
      if (declaration.function || is_member) continue;
      const std::string_view callee = code_[token.scope].text == "(" ? code_[token.scope - 1].text : "";
      if (declaration.name == i) {
        if (code_.macros.contains(callee)) continue;
        locals_[token.scope].push_back(token.binding);
        named_[token.text].push_back(token.binding);
        note(token.binding, declaration.equals != kNone ? token.line : 0);
      } else if (is_assigned(code_, i) || is_written_argument(callee, commas[token.scope])) {
        note(token.binding, token.line);
      } else if (code_.macros.contains(callee)) {
        note(token.binding, 0);
      }
    }
  }

  bool is_written_argument(std::string_view callee, int place) const {
    const auto found = written_parameters_.find(callee);
    return found != written_parameters_.end() && (found->second & bit(place));
  }

  // A macro may change a variable that only its body names.
  void note_macro(const Macro& macro, int index) {
    constexpr size_t kMostTokens = 32;
    for (const Lexeme& token : std::span(macro.body).first(std::min(macro.body.size(), kMostTokens))) {
      const auto found = named_.find(token.text);
      if (found == named_.end()) continue;
      std::vector<int>& stack = found->second;
      while (!stack.empty() && code_[code_[code_.declarations[stack.back()].name].scope].last < index)
        stack.pop_back();
      if (!stack.empty()) note(stack.back(), 0);
    }
  }

  void note(int declaration, int line) {
    const auto [place, added] = pending_.try_emplace(declaration, changes_.size());
    if (added) changes_.push_back({declaration, 0});
    Change& change = changes_[place->second];
    if (change.line == 0) change.line = line;
  }

  void add_site(Site::Kind kind, int first, int last) {
    if (changes_.empty()) return;
    for (const Change& change : changes_) pending_.erase(change.declaration);
    sites.push_back({kind, first, last, std::exchange(changes_, {})});
  }

  const Code& code_;
  std::unordered_map<std::string_view, unsigned> written_parameters_ = {{"modf", bit(1)}};
  std::unordered_map<int, std::vector<int>> locals_;  // by scope
  std::unordered_map<std::string_view, std::vector<int>> named_;
  std::vector<Change> changes_;
  std::unordered_map<int, size_t> pending_;  // a declaration's place in `changes_`
};

}  // namespace

std::vector<Site> find_sites(const Code& code, const Declaration& function) {
  return Walk(code, function).sites;
}

}  // namespace fogbow

// Finds what a shader declares, and which declaration each name refers to.
#include <algorithm>
#include <unordered_set>

#include "glsl/types.h"
#include "glsl/words.h"
#include "syntax/code.h"

namespace fogbow {
namespace {

constexpr Words kStorage = "const uniform in out inout attribute varying";
constexpr Words kOtherQualifiers = "highp mediump lowp flat smooth centroid invariant noperspective";

bool is_qualifier(std::string_view word) {
  return is_one_of(word, kStorage) || is_one_of(word, kOtherQualifiers);
}

bool may_be_type(const Code& code, const Lexeme& token) {
  if (!token.is_word() || is_qualifier(token.text) || is_one_of(token.text, "return else do case struct"))
    return false;
  const auto macro = code.macros.find(token.text);
  if (macro == code.macros.end()) return true;
  const std::vector<Lexeme>& body = macro->second.body;
  return !body.empty() && body.back().is_word() && (body.size() == 1 || numeric_type(body.back().text));
}

bool may_be_name(const Code& code, int index) {
  return code[index].is_word() && !numeric_type(code[index].text) &&
         is_one_of(code[index + 1].text, "; , = ( ) [");
}

void take_qualifiers(const Code& code, Declaration& declaration) {
  for (int& start = declaration.start;;) {
    const Lexeme& before = code[start - 1];
    if (before.text == ")" && code[before.partner - 1].text == "layout") {
      start = before.partner - 1;
    } else if (is_qualifier(before.text)) {
      if (is_one_of(before.text, kStorage)) declaration.storage = before.text;
      --start;
    } else {
      return;
    }
  }
}

// The declaration whose type ends at `index`: `vec3 p`, `float[3] weights` or `struct Ray {…} ray`.
std::optional<Declaration> declaration_at(const Code& code, int index) {
  if (!may_be_name(code, index + 1)) return std::nullopt;
  const Lexeme& token = code[index];
  const int type = token.text == "]" || token.text == "}" ? token.partner - 1 : index;
  const bool defines_struct = token.text == "}";
  if (defines_struct ? code[type - 1].text != "struct" : !may_be_type(code, code[type])) return std::nullopt;
  Declaration declaration{.start = type - defines_struct, .type = type, .name = index + 1};
  take_qualifiers(code, declaration);
  return declaration;
}

// The last token that can see a declaration. Parameters and loop counters outlive their brackets.
int reach_of(const Code& code, const Declaration& declaration) {
  const int scope = code[declaration.name].scope;
  return scope == kNone ? code.size() : code[scope].last;
}

}  // namespace

void list_declarations(Code& code) {
  std::vector<Declaration>& found = code.declarations;
  std::unordered_map<int, size_t> unfinished;  // by scope
  const auto add = [&](Declaration declaration) {
    const int after = declaration.name + 1;
    declaration.function = code[after].text == "(";
    declaration.size = code[after].text == "["                  ? after
                       : code[declaration.type + 1].text == "[" ? declaration.type + 1
                                                                : kNone;
    declaration.end = after;
    if (!declaration.function) unfinished[code[declaration.name].scope] = found.size();
    found.push_back(declaration);
  };
  for (int i = 0; i < code.size(); ++i) {
    if (const auto declaration = declaration_at(code, i)) {
      add(*declaration);
      continue;
    }
    const std::string_view text = code[i].text;
    if (!is_one_of(text, "= , ; )")) continue;
    const auto open = unfinished.find(text == ")" ? code[i].partner : code[i].scope);
    if (open == unfinished.end()) continue;
    Declaration& current = found[open->second];
    if (text == "=" && current.equals == kNone) current.equals = i;
    if (text == "=") continue;
    current.end = i;
    unfinished.erase(open);
    if (text == "," && may_be_name(code, i + 1))
      add({.start = current.start, .type = current.type, .name = i + 1, .storage = current.storage});
  }
}

void bind_names(Code& code) {
  std::unordered_map<std::string_view, std::vector<int>> visible;
  const auto innermost = [&](std::string_view name, int index) {
    const auto found = visible.find(name);
    if (found == visible.end()) return kNone;
    std::vector<int>& stack = found->second;
    while (!stack.empty() && reach_of(code, code.declarations[stack.back()]) < index) stack.pop_back();
    return stack.empty() ? kNone : stack.back();
  };
  // A name comes into scope after its initialiser, so `float t = t * 2.0` reads the outer t.
  std::vector<int> ending_at(code.size() + 1, kNone);
  for (size_t d = 0; d < code.declarations.size(); ++d) {
    code.tokens[code.declarations[d].name].binding = static_cast<int>(d);
    ending_at[code.declarations[d].end] = static_cast<int>(d);
  }
  for (int i = 0; i < code.size(); ++i) {
    if (const int ending = ending_at[i]; ending != kNone) {
      Declaration& declaration = code.declarations[ending];
      const Lexeme& name = code[declaration.name];
      const int previous = innermost(name.text, i);
      if (previous != kNone && code[code.declarations[previous].name].scope == name.scope)
        declaration.twin = previous;
      visible[name.text].push_back(ending);
    }
    Lexeme& token = code.tokens[i];
    if (token.is_word() && token.binding == kNone && code[i - 1].text != ".")
      token.binding = innermost(token.text, i);
  }
}

void list_undeclared(Code& code) {
  std::unordered_map<std::string_view, Stages> global;
  std::unordered_set<std::string_view> local;
  for (const Declaration& declaration : code.declarations) {
    const Lexeme& name = code[declaration.name];
    if (code.is_global(declaration)) global[name.text] |= name.stages;
    if (!code.is_global(declaration)) local.insert(name.text);
  }
  for (int i = 0; i < code.size(); ++i) {
    if (code[i].text == "struct") global[code[i + 1].text] |= code[i].stages;
  }
  const auto add = [&](Lexeme token, bool called) {
    if (!token.is_word() || code.macros.contains(token.text)) return;
    if (const auto found = global.find(token.text); found != global.end()) token.stages &= ~found->second;
    if (token.stages) code.undeclared.push_back({token, called});
  };
  for (int i = 0; i < code.size(); ++i) {
    const bool is_local = code[i].binding != kNone && !code.is_global(code.declarations[code[i].binding]);
    if (!is_local && code[i - 1].text != ".") add(code[i], code[i + 1].text == "(");
  }
  // A macro may be expanded anywhere, so any declaration of a name may be the one that it means.
  for (const auto& [name, macro] : code.macros) {
    for (size_t i = 0; i < macro.body.size(); ++i) {
      const bool member = i > 0 && macro.body[i - 1].text == ".";
      if (!member && !local.contains(macro.body[i].text)) add(macro.body[i], is_called(macro.body, i));
    }
  }
  std::ranges::sort(code.undeclared, {}, [](const Lexeme& token) { return token.text.data(); });
}

}  // namespace fogbow

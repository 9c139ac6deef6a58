// Syntax of desktop GLSL that has an equivalent in ES 3.00: layouts, interface blocks, doubles and braces.
#include <algorithm>

#include "dialect/draft.h"
#include "glsl/types.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

// ES 3.00 takes a layout only at the front, and only to give an attribute or an output its location.
void adapt_layout(Draft& draft, int layout) {
  const Code& code = draft.code;
  const int close = code[layout + 1].partner;
  if (close == code.size()) return;
  const bool is_late = is_one_of(code[layout - 1].text, "in out uniform");
  int storage = is_late ? layout - 1 : close + 1;
  while (is_one_of(code[storage].text, "flat smooth centroid")) ++storage;
  const bool is_located = code[layout + 2].text == "location" &&
                          code[storage].text == (code[layout].stages & kFragment ? "out" : "in");
  if (code[close + 2].text == "vec4" && code[close + 3].text == "gl_FragCoord") {
    draft.diagnostics.error(code[layout].line, "frag-coord-origin");
  } else if (!is_located) {
    const bool stands_alone = code[storage + 1].text == ";";
    draft.edits.erase(code, layout, stands_alone ? storage + 1 : close);
    draft.note(code[layout].line, "layout-dropped");
  } else if (is_late) {
    draft.edits.replace(code[storage], "");
    draft.edits.insert_after(code[close], fill(" {0} ", {code[storage].text}));
    draft.note(code[layout].line, "layout-swapped", {code[storage].text});
  }
}

bool opens_block(const Code& code, int index) {
  return code[index].text == "{" && code[index].scope == kNone && code[index].partner < code.size() &&
         is_one_of(code[index - 2].text, "in out uniform");
}

// ES 3.00 has no blocks of varyings, and a figure sets uniforms one by one, so members become globals.
void flatten_blocks(Draft& draft) {
  const Code& code = draft.code;
  std::unordered_set<std::string_view> instances, other_names;
  for (const Declaration& declaration : code.declarations) {
    if (!opens_block(code, code[declaration.name].scope)) other_names.insert(code[declaration.name].text);
  }
  const auto member_name = [&](const Lexeme& member) {
    return other_names.contains(member.text) ? prefixed(member.text)
                                             : std::string(draft.edits.text_of(member));
  };

  for (int i = 0; i < code.size(); ++i) {
    if (!opens_block(code, i)) continue;
    const int close = code[i].partner;
    const bool is_named = code[close + 1].is_word();
    if (is_named) instances.insert(code[close + 1].text);
    const bool is_built_in = code[i - 1].text == "gl_PerVertex";
    draft.edits.erase(code, i - 2, is_built_in ? close : i);
    draft.edits.erase(code, close, close + 1 + is_named);
    draft.note(code[i].line, "block-members", {code[i - 1].text});
  }
  for (const Declaration& member : code.declarations) {
    const int block = code[member.name].scope;
    if (!opens_block(code, block) || code[block - 1].text == "gl_PerVertex") continue;
    const int after_interpolation = member.start + is_one_of(code[member.start].text, "flat smooth");
    if (code[member.name - 1].text != ",")
      draft.edits.insert_before(code[after_interpolation], fill("{0} ", {code[block - 2].text}));
    if (code[code[block].partner + 1].is_word())
      draft.edits.replace(code[member.name], member_name(code[member.name]));
  }
  for (int i = 0; i < code.size(); ++i) {
    if (!instances.contains(code[i].text) || code[i].binding != kNone || code[i + 1].text != ".") continue;
    draft.edits.erase(code, i, i + 1);
    draft.edits.replace(code[i + 2], member_name(code[i + 2]));
  }
}

void adapt_braces(Draft& draft, const Declaration& declaration) {
  const Code& code = draft.code;
  const int open = declaration.equals + 1;
  if (declaration.equals == kNone || code[open].text != "{") return;
  const int close = code[open].partner;
  draft.edits.replace(code[open], fill("{0}{1}(", {draft.edits.text_of(code[declaration.type]),
                                                   declaration.size == kNone ? "" : "[]"}));
  draft.edits.replace(code[close], ")");
  if (code[close - 1].text == ",") draft.edits.replace(code[close - 1], "");
  draft.note(code[open].line, "braces-replaced");
}

// ES 3.00 takes `1.0f`, but neither `1f` nor `1.0lf`.
void adapt_number(Draft& draft, const Lexeme& token) {
  std::string_view digits = token.text;
  if (token.kind != TokenKind::number || (!digits.ends_with('f') && !digits.ends_with('F'))) return;
  const bool is_double = digits.ends_with("lf") || digits.ends_with("LF");
  digits.remove_suffix(is_double ? 2 : 1);
  if (digits.find_first_not_of("0123456789.eE+-") != digits.npos) return;
  const bool is_whole = digits.find_first_of(".eE") == digits.npos;
  if (is_double || is_whole) draft.respell(token, std::string(digits) + (is_whole ? ".0" : ""));
}

}  // namespace

void adapt_desktop_syntax(Draft& draft) {
  const Code& code = draft.code;
  for (const Lexeme& use : code.undeclared) {
    if (!is_one_of(use.text, "double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4")) continue;
    const std::string_view single = use.text == "double" ? "float" : use.text.substr(1);
    draft.edits.replace(use, single);
    draft.note(use.line, "no-double", {use.text, single});
  }
  for (int i = 0; i < code.size(); ++i) {
    adapt_number(draft, code[i]);
    if (code[i].text == "layout" && code[i + 1].text == "(" && code[i].scope == kNone &&
        code[i].binding == kNone)
      adapt_layout(draft, i);
  }
  for (const auto& [name, macro] : code.macros) {
    for (const Lexeme& token : macro.body) adapt_number(draft, token);
  }
  for (const Declaration& declaration : code.declarations) adapt_braces(draft, declaration);
  flatten_blocks(draft);
}

}  // namespace fogbow

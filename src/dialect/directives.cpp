// Versions, precisions, extensions and the other directives in which dialects differ.
#include <algorithm>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

// Extensions of WebGL 1 that are part of ES 3.00, which does not define their macros.
constexpr Words kNowCore = "GL_OES_standard_derivatives GL_EXT_shader_texture_lod GL_EXT_frag_depth";

// The directive's tokens after its name, with nothing between them.
std::string arguments_of(const Directive& directive) {
  std::string text;
  for (size_t i = 1; i < directive.tokens.size(); ++i) text += directive.tokens[i].text;
  return text;
}

void adapt_version(Draft& draft) {
  bool found = false;
  for (const Directive& directive : draft.code.directives) {
    if (directive.name != "version") continue;
    found = true;
    const int line = directive.hash.line;
    if (arguments_of(directive) != "300es") {
      draft.needs_preamble = true;
      draft.note(line, "version-changed", {directive.tokens.size() > 1 ? directive.tokens[1].text : ""});
      continue;
    }
    draft.is_es3 = true;
    if (line == 1 && draft.code.source.starts_with("#version 300 es")) continue;
    draft.needs_preamble = true;
    draft.note(line, "version-moved");
  }
  if (found) return;
  draft.needs_preamble = true;
  draft.note(1, "no-version");
}

void adapt_precision(Draft& draft) {
  const Code& code = draft.code;
  for (int i = 0; i < code.size(); ++i) {
    if (code[i].text == "precision" && code[i + 2].text == "float" && code[i].stages & kFragment) return;
  }
  draft.needs_preamble = true;
  draft.note(1, "no-precision");
}

// Desktop compilers, Shadertoy and Cocos all let `#if NAME` test a macro that the file never defines.
void adapt_condition(Draft& draft, const Directive& directive) {
  const bool tests_values = is_one_of(directive.name, "if elif") &&
                            std::ranges::count(directive.tokens, "defined", &Lexeme::text) == 0;
  for (const Lexeme& token : std::span(directive.tokens).subspan(1)) {
    const std::string_view name = token.text;
    if (is_one_of(name, kNowCore)) {
      draft.edits.replace(token, "GL_ES");
      draft.note(token.line, "extension-built-in", {name});
    }
    const bool predefined = is_one_of(name, "VERTEX FRAGMENT") || name.starts_with("GL_") ||
                            name.starts_with("__") || name.starts_with("STEP_") || name.starts_with("FROM_");
    if (!tests_values || !token.is_word() || predefined || draft.code.macros.contains(name)) continue;
    const std::string_view value = name == "USE_TEXTURE" ? "1" : "0";  // as Cocos has it for a sprite
    draft.edits.replace(token, value);
    draft.note(token.line, "macro-undefined", {name, value});
  }
}

void adapt_include(Draft& draft, const Directive& directive) {
  const std::string name = arguments_of(directive);
  if (is_one_of(name, "<alpha-test> <texture> <cc-global> <cc-local>")) {
    draft.edits.erase(directive);
    draft.note(directive.hash.line, "cocos-include", {name});
  } else {
    draft.diagnostics.error(directive.hash.line, "no-include");
  }
}

}  // namespace

void adapt_directives(Draft& draft) {
  adapt_version(draft);
  adapt_precision(draft);
  for (const Directive& directive : draft.code.directives) {
    const int line = directive.hash.line;
    if (!directive.hash.stages) continue;
    if (directive.name == "extension") {
      draft.edits.erase(directive);
      draft.note(line, "extension-dropped");
    } else if (directive.name == "line") {
      draft.edits.erase(directive);
      draft.note(line, "line-dropped");
    } else if (is_one_of(directive.name, "if ifdef ifndef elif")) {
      adapt_condition(draft, directive);
    } else if (directive.name == "include") {
      adapt_include(draft, directive);
    } else if (directive.name == "pragma" && arguments_of(directive).starts_with("glslify:") &&
               arguments_of(directive).contains("require(")) {
      draft.diagnostics.error(line, "glslify");
    } else if (directive.name.starts_with("iChannel")) {
      draft.diagnostics.error(line, "channel-directive", {directive.name});
    }
  }
  // Before ES 3.00 a backslash did not join lines, so a drawing in a comment may well end in one.
  for (const Token& comment : draft.code.comments) {
    if (draft.is_es3 || comment.in_directive || !comment.text.starts_with("//") ||
        !comment.text.ends_with('\\'))
      continue;
    draft.edits.insert_after(comment, " ");
    draft.note(comment.line, "comment-backslash");
  }
}

}  // namespace fogbow

// Versions, precisions, extensions and the other directives in which dialects differ.
#include <algorithm>

#include "dialect/draft.h"
#include "syntax/words.h"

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
      draft.note(line,
                 {"#version {0} is compiled as #version 300 es, which is what WebGL2 runs.",
                  "#version {0} 已按 WebGL2 所用的 #version 300 es 编译。"},
                 {directive.tokens.size() > 1 ? directive.tokens[1].text : ""});
      continue;
    }
    draft.is_es3 = true;
    if (line == 1 && draft.code.source.starts_with("#version 300 es")) continue;
    draft.needs_preamble = true;
    draft.note(line, {"#version must open the file, so it was moved there.",
                      "#version 必须位于文件最开头，已移过去。"});
  }
  if (found) return;
  draft.needs_preamble = true;
  draft.note(1, {"There is no #version, so this is compiled as #version 300 es.",
                 "没有 #version，已按 #version 300 es 编译。"});
}

void adapt_precision(Draft& draft) {
  const Code& code = draft.code;
  for (int i = 0; i < code.size(); ++i) {
    if (code[i].text == "precision" && code[i + 2].text == "float" && code[i].stages & kFragment) return;
  }
  draft.needs_preamble = true;
  draft.note(1,
             {"No precision is given for float, so it is highp.", "没有指定 float 的精度，已采用 highp。"});
}

// Desktop compilers, Shadertoy and Cocos all let `#if NAME` test a macro that the file never defines.
void adapt_condition(Draft& draft, const Directive& directive) {
  const bool tests_values = is_one_of(directive.name, "if elif") &&
                            std::ranges::count(directive.tokens, "defined", &Lexeme::text) == 0;
  for (const Lexeme& token : std::span(directive.tokens).subspan(1)) {
    const std::string_view name = token.text;
    if (is_one_of(name, kNowCore)) {
      draft.edits.replace(token, "GL_ES");
      draft.note(token.line,
                 {"{0} is part of GLSL ES 3.00, so it counts as defined.",
                  "{0} 已是 GLSL ES 3.00 的一部分，视为已定义。"},
                 {name});
    }
    const bool predefined = is_one_of(name, "VERTEX FRAGMENT") || name.starts_with("GL_") ||
                            name.starts_with("__") || name.starts_with("STEP_") || name.starts_with("FROM_");
    if (!tests_values || !token.is_word() || predefined || draft.code.macros.contains(name)) continue;
    const std::string_view value = name == "USE_TEXTURE" ? "1" : "0";  // as Cocos has it for a sprite
    draft.edits.replace(token, value);
    draft.note(token.line, {"{0} is not defined, so it counts as {1}.", "{0} 没有定义，按 {1} 处理。"},
               {name, value});
  }
}

void adapt_include(Draft& draft, const Directive& directive) {
  const std::string name = arguments_of(directive);
  if (is_one_of(name, "<alpha-test> <texture> <cc-global> <cc-local>")) {
    draft.edits.erase(directive);
    draft.note(directive.hash.line,
               {"Cocos's {0} is left out; the figure declares what is used of it.",
                "已略去 Cocos 的 {0}，其中用到的内容由插图声明。"},
               {name});
  } else {
    draft.diagnostics.error(directive.hash.line,
                            {"GLSL has no #include, and a figure is one file. Paste the included code here.",
                             "GLSL 没有 #include，而插图只有一个文件。请把被包含的代码粘贴到这里。"});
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
      draft.note(line, {"#extension is left out: a figure uses only what GLSL ES 3.00 has built in.",
                        "已略去 #extension：插图只使用 GLSL ES 3.00 自带的功能。"});
    } else if (directive.name == "line") {
      draft.edits.erase(directive);
      draft.note(line, {"#line is left out, so that messages point at the lines that you see.",
                        "已略去 #line，这样提示的行号才与你看到的一致。"});
    } else if (is_one_of(directive.name, "if ifdef ifndef elif")) {
      adapt_condition(draft, directive);
    } else if (directive.name == "include") {
      adapt_include(draft, directive);
    } else if (directive.name == "pragma" && arguments_of(directive).starts_with("glslify:") &&
               arguments_of(directive).contains("require(")) {
      draft.diagnostics.error(
          line,
          {"glslify's require needs a build step. Paste the required code here, or use glslify's output.",
           "glslify 的 require 需要构建步骤。请把所需代码粘贴到这里，或改用 glslify 的输出。"});
    } else if (directive.name.starts_with("iChannel")) {
      draft.diagnostics.error(line,
                              {"#{0} binds a Shadertoy buffer or file. A figure has no buffers; for an "
                               "image, write: uniform sampler2D {0}; //! texture[\"image.png\"]",
                               "#{0} 用来绑定 Shadertoy 的 Buffer 或文件。插图没有 "
                               "Buffer；要用图片，请写：uniform sampler2D {0}; //! texture[\"image.png\"]"},
                              {directive.name});
    }
  }
  // Before ES 3.00 a backslash did not join lines, so a drawing in a comment may well end in one.
  for (const Token& comment : draft.code.comments) {
    if (draft.is_es3 || comment.in_directive || !comment.text.starts_with("//") ||
        !comment.text.ends_with('\\'))
      continue;
    draft.edits.insert_after(comment, " ");
    draft.note(comment.line, {"The backslash that ends this comment does not continue it.",
                              "这条注释末尾的反斜杠不作为续行符。"});
  }
}

}  // namespace fogbow

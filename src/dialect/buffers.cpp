// Gives passes to the buffers of glslCanvas, and to GLSL Sandbox's copy of the last frame.

#include "annotation/annotation.h"
#include "base/map.h"
#include "base/word_set.h"
#include "dialect/splices.h"
#include "dialect/wrappers.h"
#include "glsl/lexer.h"

namespace fogbow {
namespace {

using glsl::Token;

// glslCanvas draws `u_buffer0` with BUFFER_0 defined.
struct Family {
  std::string_view uniform, macro;
  const char* pass;
};

constexpr Family kFamilies[] = {{"u_buffer", "BUFFER_", "buffer_"},
                                {"u_doubleBuffer", "DOUBLE_BUFFER_", "double_buffer_"}};

// The pass that a sampler or a macro of this name stands for, or nothing.
std::string pass_named(std::string_view word, std::string_view Family::* stem) {
  for (const Family& family : kFamilies) {
    if (word.size() == (family.*stem).size() + 1 && word.starts_with(family.*stem) && word.back() >= '0' &&
        word.back() <= '9')
      return fill("{0}{1}", {family.pass, word.substr(word.size() - 1)});
  }
  return "";
}

}  // namespace

std::optional<std::string> with_buffer_passes(std::string_view text, Diagnostics& diagnostics) {
  constexpr WordSet kLastFrame = "backbuffer u_backbuffer backBuffer";
  if (!text.contains("uffer")) return std::nullopt;
  glsl::Spellings spellings;
  const std::vector<Token> tokens = glsl::lex(text, spellings, false);
  Names passes;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (annotation_in(tokens[i].text).starts_with("pass")) return std::nullopt;
    if (i > 0 && tokens[i - 1].text == "define") continue;
    if (const std::string pass = pass_named(tokens[i].text, &Family::macro); !pass.empty())
      passes.insert(pass);
  }

  Splices splices(text);
  std::string lines;
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& name = tokens[i];
    if (!pass_named(name.text, &Family::macro).empty()) splices.insert(name.begin, "PASS_");
    if (tokens[i - 1].text != "sampler2D" || tokens[i + 1].text != ";") continue;
    if (i + 2 < tokens.size() && !tokens[i + 2].opens_line && !annotation_in(tokens[i + 2].text).empty())
      continue;
    const std::string pass =
        kLastFrame.contains(name.text) ? "main" : pass_named(name.text, &Family::uniform);
    if (pass != "main" && !passes.contains(pass)) continue;
    // GLSL Sandbox does not filter.
    const std::string annotation = fill("buffer[{0}] {1}clamp", {pass, pass == "main" ? "nearest " : ""});
    append(lines, "//! {0} name={1}\r", {annotation, name.text});
    diagnostics.note(name.place, "buffer-pass", {name.text, annotation});
  }
  if (lines.empty()) return std::nullopt;
  for (const Family& family : kFamilies) {
    for (int digit = 0; digit < 10; ++digit) {
      const std::string pass = fill("{0}{1}", {family.pass, digit});
      if (passes.contains(pass)) append(lines, "//! pass[{0}] format=rgba32f\r", {pass});
    }
  }
  return fill("{0}//! pass[main] format=rgba8\r{1}", {lines, splices.finish()});
}

}  // namespace fogbow

// A source after the whole way through the dialects, and ways to look at it.
#pragma once

#include <string>

#include "dialect/translate.h"
#include "dialect/unwrap.h"
#include "glsl/edits.h"
#include "words.h"

namespace fogbow {

struct Translation {
  explicit Translation(std::string source, glsl::Stage stage = glsl::Stage::fragment,
                       std::vector<glsl::Definition> macros = {})
      : unwrapped(unwrap({{"", std::move(source)}}, diagnostics)),
        result(translate(unwrapped, stage, std::move(macros), diagnostics)) {}

  // What became of one of the author's lines, with a space between its tokens and its comments last.
  std::string line(Place place) const {
    std::string text;
    const auto add = [&](const glsl::Token& token) {
      if (token.place == place && !token.text.empty())
        text += fill("{0}{1}", {text.empty() ? "" : " ", token.text});
    };
    const glsl::Source& source = result.shader.source;
    for (const glsl::Token& token : glsl::Tokens(source.tokens).subspan(source.start)) add(token);
    for (const glsl::Comment& comment : source.comments) add(comment.token);
    return text.substr(0, text.find_last_not_of(' ') + 1);
  }

  // Whether the whole holds that, spaces aside.
  bool has(std::string part) const {
    std::string text = glsl::Edits(result.shader).print({.comments = true});
    std::erase(text, ' ');
    std::erase(part, ' ');
    return text.contains(part);
  }

  // The first line with a diagnostic of that severity that holds `words`, or -1.
  int line_saying(Severity severity, std::string_view words) const {
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      if (diagnostic.severity == severity && english(diagnostic).contains(words)) return diagnostic.line;
    }
    return -1;
  }

  Diagnostics diagnostics;
  std::vector<glsl::File> unwrapped;
  Translated result;
};

// `source` may leave out main.
inline Translation with_main(const std::string& source) { return Translation(source + "\nvoid main() {}"); }

}  // namespace fogbow

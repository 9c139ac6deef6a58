// What the branches that a step does not take still matter for: their macros, and the names of their
// controls.
#include <algorithm>

#include "base/word_set.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

using glsl::Token;

// The name that the line ending at `comment` declares: the one after #define, or the last before a = or a ;.
std::string_view declared_before(glsl::Tokens tokens, const Token* comment) {
  std::string_view name;
  for (const Token* at = comment; at > tokens.data() && at->place == comment->place; --at) {
    if (at[-1].text == "define") return at->text;
    if (is_one_of(at->text, "= ;")) name = at[-1].text;
  }
  return name;
}

}  // namespace

std::vector<std::string> step_macros(const Outline& outline) {
  std::vector<std::string> macros;
  for (const Step& step : outline.steps) {
    for (const char* prefix : {"STEP_", "FROM_"}) macros.push_back(macro_for(prefix, step.name));
  }
  return macros;
}

// The mistyped macro of a step, a pass or an object is merely undefined, which a compiler has nothing to say
// about. And steps called a-b and a_b have the same macro.
void check_macros(Reader& reader, glsl::Tokens tokens, std::span<const Annotation> annotations) {
  const std::vector<std::string> of_steps = step_macros(reader.outline);
  Names known;
  Map<std::string_view, std::string> choices;  // by prefix
  const auto offer = [&](const std::string& macro) {
    if (known.insert(macro)) append_listed(choices[macro_prefix(macro)], macro);
  };
  for (const std::string& macro : of_steps) offer(macro);
  for (const Annotation& each : annotations) {
    if (each.keyword == "pass") offer(macro_for("PASS_", each.values[0]));
    if (each.keyword == "object") offer(macro_for("OBJECT_", each.values[0]));
  }

  bool in_directive = false;
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1].opens_line) in_directive = tokens[i - 1].text == "#";
    const Token& token = tokens[i];
    const std::string* alike =
        in_directive && !token.opens_line ? choices.find(macro_prefix(token.text)) : nullptr;
    if (!alike) continue;
    if (std::ranges::count(of_steps, token.text) > 1)
      return reader.diagnostics.error(token.place, "step-macro-ambiguous", {token.text});
    const bool is_tested =
        is_one_of(tokens[i - 1].text, "ifdef ifndef defined") || (i > 1 && tokens[i - 2].text == "defined");
    if (tokens[i - 1].text == "define") known.insert(token.text);
    // `#ifndef STEP_SIZE` gives the author's own macro a default.
    const bool is_default =
        i + 3 < tokens.size() && tokens[i + 2].text == "define" && tokens[i + 3].text == token.text;
    if (is_tested && !is_default && known.insert(token.text))
      reader.diagnostics.warn(token.place, kUnknownName, {token.text, *alike});
  }
}

// Lets `values` and `controls` name the parameters of other steps.
void note_other_names(Outline& outline, glsl::Tokens tokens, std::span<const Annotation> annotations,
                      const Branch& step) {
  Set<int> taken;
  for (const Annotation* annotation : step.annotations) {
    if (annotation->place.file == 0) taken.insert(annotation->place.line);
  }
  for (const Annotation& annotation : annotations) {
    if (!declares_parameter(annotation) || taken.contains(annotation.place.line)) continue;
    const auto after = std::ranges::upper_bound(tokens, annotation.place.line, {},
                                                [](const Token& token) { return token.place.line; });
    outline.other_names.emplace_back(annotation.has("name") ? annotation.option("name")
                                                            : declared_before(tokens, &after[-1]));
  }
}

}  // namespace fogbow

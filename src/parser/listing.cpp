// What a step makes of the file as a whole: the lines that it hides, and the macros and names of other steps.
#include <algorithm>

#include "glsl/words.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

using glsl::Directive;
using glsl::Token;

// How one conditional directive of the main file fared, over all stages and draws.
struct Outcome {
  const Directive* directive = nullptr;
  bool taken = false;
  bool passed_over = false;  // though the code around it was compiled
};

std::string_view prefix_of(std::string_view macro) { return macro.substr(0, macro.find('_') + 1); }

// Whether steps decide this #if … #endif, with nothing else but stages, passes and objects.
bool belongs_to_steps(std::span<const Outcome> chain, std::span<const std::string> macros) {
  bool names_a_step = false;
  for (const Outcome& outcome : chain) {
    for (const Token& word : outcome.directive->arguments) {
      const bool is_step = std::ranges::contains(macros, word.text);
      names_a_step |= is_step;
      if (word.is_word() && !is_step && !is_one_of(word.text, "defined VERTEX FRAGMENT") &&
          !is_one_of(prefix_of(word.text), "PASS_ OBJECT_"))
        return false;
    }
  }
  return names_a_step;
}

// A flag for each line, by its number.
using Hidden = std::vector<char>;

void hide(Hidden& hidden, int first, int last) {
  while (std::ssize(hidden) <= last) hidden.push_back(false);
  for (int line = first; line <= last; ++line) hidden[line] = true;
}

// `chain` ends with its #endif.
void hide_chain(std::span<const Outcome> chain, Hidden& hidden) {
  if (!chain[0].taken && !chain[0].passed_over) return;
  // A reader needs to see what divides the stages.
  const bool divides =
      std::ranges::any_of(chain, [](const Outcome& each) { return each.taken && each.passed_over; });
  for (const Outcome& outcome : chain) {
    const Directive& directive = *outcome.directive;
    if (!divides) hide(hidden, directive.place.line, directive.last_line);
    if (!outcome.taken && &outcome != &chain.back())
      hide(hidden, directive.last_line + 1, (&outcome)[1].directive->place.line - 1);
  }
}

// Every stage meets all the directives of the main file, so the first puts them in order.
Map<int, Outcome> outcomes_by_line(const std::list<Pair>& pairs) {
  Map<int, Outcome> outcomes;
  for (const Pair& pair : pairs) {
    for (const Translated* stage : {&pair.vertex, &pair.fragment}) {
      for (const Directive& directive : stage->written.directives) {
        if (directive.place.file != 0 || !is_one_of(directive.name, "if ifdef ifndef elif else endif"))
          continue;
        Outcome& outcome = outcomes[directive.place.line];
        outcome.directive = &directive;
        outcome.taken |= directive.taken;
        outcome.passed_over |= directive.live && !directive.taken;
      }
    }
  }
  return outcomes;
}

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
    if (known.insert(macro)) append_listed(choices[prefix_of(macro)], macro);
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
        in_directive && !token.opens_line ? choices.find(prefix_of(token.text)) : nullptr;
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

std::vector<int> hidden_lines(const Outline& outline, const std::list<Pair>& pairs, const Branch& step) {
  const std::vector<std::string> macros = step_macros(outline);
  Hidden hidden;
  std::vector<std::vector<Outcome>> open;
  const Map<int, Outcome> outcomes = outcomes_by_line(pairs);
  for (const Outcome& outcome : outcomes.values()) {
    if (outcome.directive->name.starts_with("if")) open.emplace_back();
    if (open.empty()) continue;
    open.back().push_back(outcome);
    if (outcome.directive->name != "endif") continue;
    if (belongs_to_steps(open.back(), macros)) hide_chain(open.back(), hidden);
    open.pop_back();
  }
  // The lesson's and the steps' own annotations are prose for the figure, so a listing leaves them out too.
  for (const Annotation* each : step.annotations) {
    if (each->place.file == 0 && (each->keyword == "lesson" || each->keyword == "step"))
      hide(hidden, each->place.line + each->follows_code, each->last_line);
  }

  std::vector<int> lines;
  for (int line = 0; line < std::ssize(hidden); ++line) {
    if (hidden[line]) lines.push_back(line);
  }
  return lines;
}

}  // namespace fogbow

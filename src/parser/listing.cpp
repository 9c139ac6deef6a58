// Finds the lines that a listing of one step leaves out.
#include <algorithm>

#include "base/word_set.h"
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

// Whether steps decide this #if … #endif, with nothing else but stages, passes and objects.
bool belongs_to_steps(std::span<const Outcome> chain, std::span<const std::string> macros) {
  bool names_a_step = false;
  for (const Outcome& outcome : chain) {
    for (const Token& word : outcome.directive->arguments) {
      const bool is_step = std::ranges::contains(macros, word.text);
      names_a_step |= is_step;
      if (word.is_word() && !is_step && !is_one_of(word.text, "defined VERTEX FRAGMENT") &&
          !is_one_of(macro_prefix(word.text), "PASS_ OBJECT_"))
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

}  // namespace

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

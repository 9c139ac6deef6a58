// What a step makes of the file as a whole: the lines that it hides, and the macros and names of other steps.
#include <algorithm>
#include <set>

#include "glsl/words.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

using glsl::Directive;
using glsl::Token;

// How one conditional directive of the main file fared, over all stages and draws.
struct Fate {
  const Directive* directive = nullptr;
  bool taken = false;
  bool passed_over = false;  // though the code around it was compiled
};

std::string_view prefix_of(std::string_view macro) { return macro.substr(0, macro.find('_') + 1); }

// Whether steps decide this #if … #endif, with nothing else but stages, passes and objects.
bool belongs_to_steps(std::span<const Fate> chain, std::span<const std::string> macros) {
  bool names_a_step = false;
  for (const Fate& fate : chain) {
    for (const Token& word : fate.directive->arguments) {
      const bool is_step = std::ranges::contains(macros, word.text);
      names_a_step |= is_step;
      if (word.is_word() && !is_step && !is_one_of(word.text, "defined VERTEX FRAGMENT") &&
          !is_one_of(prefix_of(word.text), "PASS_ OBJECT_"))
        return false;
    }
  }
  return names_a_step;
}

// Appends the first and last line of each part to hide. `chain` ends with its #endif.
void hide_chain(std::span<const Fate> chain, std::vector<std::pair<int, int>>& hidden) {
  if (!chain[0].taken && !chain[0].passed_over) return;
  // A reader needs to see what divides the stages.
  const bool divides =
      std::ranges::any_of(chain, [](const Fate& each) { return each.taken && each.passed_over; });
  for (const Fate& fate : chain) {
    const Directive& directive = *fate.directive;
    if (!divides) hidden.emplace_back(directive.place.line, directive.last_line);
    if (!fate.taken && &fate != &chain.back())
      hidden.emplace_back(directive.last_line + 1, (&fate)[1].directive->place.line - 1);
  }
}

std::map<int, Fate> fates_by_line(std::span<const Pair> pairs) {
  std::map<int, Fate> fates;
  for (const Pair& pair : pairs) {
    for (const Translated* stage : {&pair.vertex, &pair.fragment}) {
      for (const Directive& directive : stage->written.directives) {
        if (directive.place.file != 0 || !is_one_of(directive.name, "if ifdef ifndef elif else endif"))
          continue;
        Fate& fate = fates[directive.place.line];
        fate.directive = &directive;
        fate.taken |= directive.taken;
        fate.passed_over |= directive.live && !directive.taken;
      }
    }
  }
  return fates;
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
  std::set<std::string, std::less<>> known(of_steps.begin(), of_steps.end());
  for (const Annotation& each : annotations) {
    if (each.keyword == "pass" || each.keyword == "object")
      known.insert(macro_for(macro_for("", each.keyword) + "_", each.values[0]));
  }
  std::map<std::string, std::string, std::less<>> choices;  // by prefix
  for (const std::string& macro : known) append_listed(choices[std::string(prefix_of(macro))], macro);

  bool in_directive = false;
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i - 1].opens_line) in_directive = tokens[i - 1].text == "#";
    const Token& token = tokens[i];
    const auto alike =
        in_directive && !token.opens_line ? choices.find(prefix_of(token.text)) : choices.end();
    if (alike == choices.end()) continue;
    if (std::ranges::count(of_steps, token.text) > 1)
      return reader.diagnostics.error(token.place, "step-macro-ambiguous", {token.text});
    const bool is_tested =
        is_one_of(tokens[i - 1].text, "ifdef ifndef defined") || (i > 1 && tokens[i - 2].text == "defined");
    if (tokens[i - 1].text == "define") known.emplace(token.text);
    // `#ifndef STEP_SIZE` gives the author's own macro a default.
    const bool is_default =
        i + 3 < tokens.size() && tokens[i + 2].text == "define" && tokens[i + 3].text == token.text;
    if (is_tested && !is_default && known.emplace(token.text).second)
      reader.diagnostics.warn(token.place, kUnknownName, {token.text, alike->second});
  }
}

// Lets `values` and `controls` name the parameters of other steps.
void note_other_names(Outline& outline, glsl::Tokens tokens, std::span<const Annotation> annotations,
                      const Branch& step) {
  std::unordered_set<int> taken;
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

std::vector<int> hidden_lines(const Outline& outline, std::span<const Pair> pairs, const Branch& step) {
  const std::vector<std::string> macros = step_macros(outline);
  std::vector<std::pair<int, int>> parts;
  std::vector<std::vector<Fate>> open;
  for (const auto& [line, fate] : fates_by_line(pairs)) {
    if (fate.directive->name.starts_with("if")) open.emplace_back();
    if (open.empty()) continue;
    open.back().push_back(fate);
    if (fate.directive->name != "endif") continue;
    if (belongs_to_steps(open.back(), macros)) hide_chain(open.back(), parts);
    open.pop_back();
  }
  // The lesson's and the steps' own annotations are prose for the figure, so a listing leaves them out too.
  for (const Annotation* each : step.annotations) {
    if (each->place.file == 0 && (each->keyword == "lesson" || each->keyword == "step"))
      parts.emplace_back(each->place.line + each->follows_code, each->last_line);
  }

  std::ranges::sort(parts);
  std::vector<int> lines;
  for (const auto& [first, last] : parts) {
    for (int line = lines.empty() ? first : std::max(first, lines.back() + 1); line <= last; ++line)
      lines.push_back(line);
  }
  return lines;
}

}  // namespace fogbow

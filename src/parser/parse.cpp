// Reads a lesson: chooses the step, then reads the frame from the lines that the step keeps.
#include <algorithm>
#include <unordered_set>

#include "glsl/text.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr size_t kMostSteps = 32;

// Reads the title and the steps, and returns the annotation of the one to show.
const Annotation* read_steps(Reader& reader, std::span<const Annotation> annotations,
                             std::string_view wanted) {
  Outline& outline = reader.outline;
  const Annotation* chosen = nullptr;
  for (const Annotation& annotation : annotations) {
    if (annotation.keyword == "lesson") {
      outline.title = annotation.text("");
      outline.period_s = annotation.number("period", 0);
      outline.adaptive = annotation.has("adaptive");
    }
    if (annotation.keyword != "step") continue;
    if (!within_limit(reader.diagnostics, outline.steps.size() + 1, kMostSteps, "too-many-steps",
                      annotation.line))
      break;
    const std::string& name = annotation.values[0];
    if (std::ranges::count(outline.steps, name, &Step::name)) {
      reader.diagnostics.error(annotation.line, kDeclaredTwice, {name});
    }
    if (!chosen || name == wanted || (annotation.has("showpiece") && chosen->values[0] != wanted)) {
      chosen = &annotation;
      outline.step = outline.steps.size();
    }
    outline.steps.push_back({name, annotation.text("", name), annotation.text("caption.")});
  }
  return chosen;
}

std::vector<Switch> step_switches(const Outline& outline) {
  std::vector<Switch> switches;
  for (size_t i = 0; i < outline.steps.size(); ++i) {
    switches.push_back({macro_for("STEP_", outline.steps[i].name), i == outline.step});
    switches.push_back({macro_for("FROM_", outline.steps[i].name), i <= outline.step});
  }
  return switches;
}

void apply_presets(Reader& reader, const Annotation& step) {
  Lesson& lesson = reader.lesson;
  const auto find = [&](std::string_view name) {
    const int index = lesson.find_parameter(name);
    if (index < 0) reader.diagnostics.error(step.line, kUnknownName, {name, lesson.parameter_names()});
    return index < 0 ? nullptr : &lesson.parameters[index];
  };
  reader.outline.shown_controls = step.option("controls");
  for (const std::string_view name : split(reader.outline.shown_controls, ' ')) {
    if (name != "none") find(name);
  }
  for (const std::string_view pair : split(step.option("values"), '&')) {
    const std::string_view name = pair.substr(0, pair.find('='));
    Parameter* parameter = find(name);
    if (!parameter) continue;
    const Setting setting = written(name, pair.substr(std::min(name.size() + 1, pair.size())));
    const std::optional<Value> value = interpret(*parameter, setting);
    if (value && *value == clamp(*parameter, *value)) {
      parameter->initial = *value;
    } else {
      reader.diagnostics.error(step.line, kBadValue, {setting.text, name, parameter->choices});
    }
  }
}

// Lets `values` and `controls` name the parameters of other steps.
void note_other_names(Outline& outline, const Annotation& annotation, Tokens tokens) {
  if (!declares_parameter(annotation)) return;
  // In `uniform float name; //! …` the name is two tokens before the comment.
  const std::string_view uniform = annotation.token >= 2 ? tokens[annotation.token - 2].text : "";
  outline.other_names.emplace_back(annotation.has("name") ? annotation.option("name") : uniform);
}

// The lesson's and the steps' own annotations are prose for the figure, so a listing leaves them out too.
void hide_prose(std::vector<int>& hidden, const Branch& step, Tokens tokens) {
  for (const Annotation* kept : step.annotations) {
    const Annotation& annotation = *kept;
    if (annotation.keyword != "lesson" && annotation.keyword != "step") continue;
    const bool follows_code = annotation.token > 0 && tokens[annotation.token - 1].line == annotation.line;
    for (int line = annotation.line + follows_code; line <= annotation.last_line; ++line) {
      const auto place = std::ranges::lower_bound(hidden, line);
      if (place == hidden.end() || *place != line) hidden.insert(place, line);
    }
  }
}

std::string_view prefix_of(std::string_view macro) { return macro.substr(0, macro.find('_') + 1); }

// The mistyped macro of a step, a pass or an object is merely undefined, which a compiler has nothing to say
// about. And steps called a-b and a_b have the same macro.
void check_macros(Reader& reader, Tokens tokens, std::span<const Switch> switches) {
  Names prefixes;
  std::unordered_set<std::string_view> known;
  std::string choices;
  for (const Switch& macro : switches) {
    known.insert(macro.name);
    prefixes.insert(prefix_of(macro.name));
    append_listed(choices, macro.name);
  }
  for (size_t i = 1; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (!token.in_directive || !prefixes.contains(prefix_of(token.text))) continue;
    const bool is_tested = tokens[i - 1].text.ends_with("def") || tokens[i - 1].text == "defined" ||
                           (i > 1 && tokens[i - 2].text == "defined");
    if (std::ranges::count(switches, token.text, &Switch::name) > 1) {
      return reader.diagnostics.error(token.line, "step-macro-ambiguous", {token.text});
    }
    if (tokens[i - 1].text == "define") known.insert(token.text);
    // `#ifndef STEP_SIZE` gives the author's own macro a default.
    const bool is_default =
        i + 3 < tokens.size() && tokens[i + 2].text == "define" && tokens[i + 3].text == token.text;
    if (is_tested && !is_default && known.insert(token.text).second)
      reader.diagnostics.warn(token.line, kUnknownName, {token.text, choices});
  }
}

}  // namespace

Parsed parse_lesson(std::string_view source, std::string_view step, Diagnostics& diagnostics) {
  Parsed parsed;
  auto& [lesson, outline] = parsed;
  Reader reader{lesson, outline, diagnostics};
  const std::vector<Token> tokens = tokenize(source);
  const std::vector<Annotation> all = read_annotations(tokens, diagnostics);
  const Annotation* chosen = read_steps(reader, all, step);
  std::vector<const Annotation*> annotations;
  for (const Annotation& annotation : all) annotations.push_back(&annotation);
  check_macros(reader, tokens, step_switches(outline));
  check_macros(reader, tokens, frame_switches(annotations));

  const Branch branch = select_branch(source, tokens, annotations, step_switches(outline));
  for (const Annotation& annotation : all) {
    if (!std::ranges::binary_search(branch.annotations, &annotation))
      note_other_names(outline, annotation, tokens);
  }
  read_parameters(reader, branch);
  if (!diagnostics.failed()) read_frame(reader, branch, frame_switches(annotations));
  if (diagnostics.failed()) return parsed;
  if (chosen) apply_presets(reader, *chosen);

  outline.hidden_lines =
      hidden_lines(branch.own_vertex_stage ? branch.vertex : branch.fragment, branch.fragment);
  hide_prose(outline.hidden_lines, branch, tokens);
  return parsed;
}

}  // namespace fogbow

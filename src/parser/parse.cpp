// Reads a lesson: chooses the step, then reads the frame from the lines that the step keeps.
#include <algorithm>

#include "annotation/annotation.h"
#include "annotation/setting.h"
#include "base/text.h"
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
                      annotation.place))
      break;
    const std::string& name = annotation.values[0];
    if (std::ranges::count(outline.steps, name, &Step::name)) {
      reader.diagnostics.error(annotation.place, kDeclaredTwice, {name});
    }
    if (!chosen || name == wanted || (annotation.has("showpiece") && chosen->values[0] != wanted)) {
      chosen = &annotation;
      outline.step = outline.steps.size();
    }
    outline.steps.push_back({name, annotation.text("", name), annotation.text("caption.")});
  }
  return chosen;
}

void add_step_macros(const Outline& outline, std::vector<glsl::Definition>& macros) {
  for (size_t i = 0; i < outline.steps.size() && i <= outline.step; ++i) {
    macros.push_back({macro_for("FROM_", outline.steps[i].name)});
    if (i == outline.step) macros.push_back({macro_for("STEP_", outline.steps[i].name)});
  }
}

// For the controls that are compiled in. The page's own settings come after these, and win.
std::vector<glsl::Definition> preset_macros(const Annotation& step) {
  std::vector<glsl::Definition> macros;
  for (const std::string_view pair : split(step.option("values"), '&'))
    macros.push_back(setting_macro(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1)));
  return macros;
}

void apply_presets(Reader& reader, const Annotation& step) {
  Lesson& lesson = reader.lesson;
  const auto find = [&](std::string_view name) {
    const int index = lesson.find_parameter(name);
    if (index < 0) reader.diagnostics.error(step.place, kUnknownName, {name, lesson.parameter_names()});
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
      reader.diagnostics.error(step.place, kBadValue, {setting.text, name, parameter->choices});
    }
  }
}

}  // namespace

Parsed parse_lesson(glsl::Files files, std::string_view step, std::vector<glsl::Definition> macros,
                    Diagnostics& diagnostics) {
  Parsed parsed;
  Outline& outline = parsed.outline;
  Reader reader{.lesson = parsed.lesson, .outline = outline, .diagnostics = diagnostics};
  glsl::Spellings spellings;
  const std::vector<glsl::Token> tokens = glsl::lex(files[0].text, spellings);
  const std::vector<Annotation> all = read_annotations(tokens, diagnostics);
  const Annotation* chosen = read_steps(reader, all, step);
  check_macros(reader, tokens, all);
  if (diagnostics.failed()) return parsed;

  Translations translations;
  std::vector<glsl::Definition> defined = chosen ? preset_macros(*chosen) : std::vector<glsl::Definition>();
  for (glsl::Definition& macro : macros) defined.push_back(std::move(macro));
  add_step_macros(outline, defined);
  Branch branch = translate_step(files, defined, translations, diagnostics);
  if (diagnostics.failed()) return parsed;
  note_other_names(outline, tokens, all, branch);
  std::vector<const Pair*> pairs;
  for (const Pair& pair : translations.pairs) pairs.push_back(&pair);
  read_parameters(reader, branch.annotations, pairs);
  add_guesses(reader, translations, branch);
  if (!diagnostics.failed()) read_frame(reader, branch);
  if (diagnostics.failed()) return parsed;
  if (chosen) apply_presets(reader, *chosen);
  outline.hidden_lines = hidden_lines(outline, translations.pairs, branch);
  return parsed;
}

}  // namespace fogbow

// Reads a lesson: chooses the step, then runs the other passes over the lines that the step keeps.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "glsl/text.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

constexpr size_t kMostSteps = 32;
constexpr size_t kMostUniforms = 1024;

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
    std::string name = outline.steps[i].name;
    for (char& letter : name) {
      const bool digit = letter >= '0' && letter <= '9';
      const char upper = static_cast<char>(letter & ~0x20);
      letter = digit ? letter : upper >= 'A' && upper <= 'Z' ? upper : '_';
    }
    switches.push_back({fill("STEP_{0}", {name}), i == outline.step});
    switches.push_back({fill("FROM_{0}", {name}), i <= outline.step});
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

bool describes_uniform(const Annotation& annotation) {
  return declares_parameter(annotation) || annotation.keyword == "texture" || annotation.keyword == "table";
}

// Reads parameters in the order of the file, which is the order of the controls. Samplers come last, because
// a table may name any parameter.
void read_uniforms(Reader& reader, std::span<const Annotation> annotations, std::span<const Global> globals) {
  struct Described {
    const Global* uniform;
    const Annotation* annotation = nullptr;
  };
  std::vector<Described> uniforms;
  for (const Global& global : globals) {
    if (global.storage != "uniform") continue;
    if (!within_limit(reader.diagnostics, uniforms.size() + 1, kMostUniforms, "too-many-uniforms",
                      global.line))
      return;
    uniforms.push_back({&global});
  }
  std::unordered_set<std::string_view> done;  // a uniform that both stages declare is read once
  const auto read = [&](const Described& entry) {
    if (done.insert(entry.uniform->name).second) read_uniform(reader, *entry.uniform, entry.annotation);
  };

  for (const Annotation& annotation : annotations) {
    if (!describes_uniform(annotation) || reader.diagnostics.failed()) continue;
    bool attached = false;
    for (Described& entry : uniforms) {
      if (entry.uniform->last_line != annotation.line && entry.uniform->line != annotation.line) continue;
      attached = true;
      entry.annotation = &annotation;
      if (declares_parameter(annotation)) read(entry);
    }
    if (attached) continue;
    if (annotation.has("name") && declares_parameter(annotation)) {
      read_parameter(reader, annotation, nullptr);
    } else {
      reader.diagnostics.error(annotation.line, "annotation-misplaced", {annotation.keyword});
    }
  }
  if (reader.diagnostics.failed()) return;
  for (const bool annotated : {true, false}) {
    for (const Described& entry : uniforms) {
      if ((entry.annotation != nullptr) == annotated) read(entry);
    }
  }
}

// Lets `values` and `controls` name the parameters of other steps.
void note_other_names(Lesson& lesson, const Annotation& annotation, Tokens tokens) {
  if (!declares_parameter(annotation)) return;
  // In `uniform float name; //! …` the name is two tokens before the comment.
  const std::string_view uniform = annotation.token >= 2 ? tokens[annotation.token - 2].text : "";
  lesson.other_names.emplace_back(annotation.has("name") ? annotation.option("name") : uniform);
}

// Whether a stage mentions one of these inputs, other than to declare it.
bool reads(const Lesson& lesson, const StageSource& stage, std::initializer_list<Input> inputs) {
  std::unordered_map<std::string_view, int> mentions;
  for (const Uniform& uniform : lesson.uniforms) {
    if (std::ranges::contains(inputs, uniform.input)) mentions[uniform.name] = 0;
  }
  return !mentions.empty() && std::ranges::any_of(stage.kept, [&mentions](const Token& token) {
    const auto found = token.kind == TokenKind::word ? mentions.find(token.text) : mentions.end();
    return found != mentions.end() && ++found->second > 1;
  });
}

// A shader that declares the time but never reads it has nothing to animate.
void find_dependencies(const Lesson& lesson, Outline& outline, const StageSource& stage) {
  outline.reads_time |= reads(lesson, stage, {Input::time, Input::frame});
  outline.reads_pointer |=
      reads(lesson, stage, {Input::mouse_unit, Input::mouse_pixels, Input::mouse_shadertoy});
}

// The lesson's and the steps' own annotations are prose for the figure, so a listing leaves them out too.
void hide_prose(std::vector<int>& hidden, std::span<const Annotation> annotations, Tokens tokens) {
  for (const Annotation& annotation : annotations) {
    if (annotation.keyword != "lesson" && annotation.keyword != "step") continue;
    const bool follows_code = annotation.token > 0 && tokens[annotation.token - 1].line == annotation.line;
    for (int line = annotation.line + follows_code; line <= annotation.last_line; ++line) {
      const auto place = std::ranges::lower_bound(hidden, line);
      if (place == hidden.end() || *place != line) hidden.insert(place, line);
    }
  }
}

// A mistyped step's macro is merely undefined, which a compiler has nothing to say about. And steps called
// a-b and a_b have the same macro.
void check_step_macros(Reader& reader, Tokens tokens, std::span<const Switch> switches) {
  if (switches.empty()) return;
  std::unordered_set<std::string_view> known;
  std::string choices;
  for (const Switch& macro : switches) {
    known.insert(macro.name);
    append_listed(choices, macro.name);
  }
  for (size_t i = 1; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (!token.in_directive || !(token.text.starts_with("STEP_") || token.text.starts_with("FROM_")))
      continue;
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
  const std::vector<Switch> switches = step_switches(outline);
  check_step_macros(reader, tokens, switches);

  lesson.own_vertex_stage = names_a_stage(tokens);
  const StageSource fragment = select_stage(source, tokens, switches, false);
  const StageSource own =
      lesson.own_vertex_stage ? select_stage(source, tokens, switches, true) : StageSource();
  const StageSource& in_file = lesson.own_vertex_stage ? own : fragment;
  std::vector<Annotation> annotations;
  for (const Annotation& annotation : all) {
    if (fragment.fates[annotation.token] != Fate::dropped ||
        in_file.fates[annotation.token] != Fate::dropped) {
      annotations.push_back(annotation);
    } else {
      note_other_names(lesson, annotation, tokens);
    }
  }

  lesson.picture.fragment = stage_text(fragment);
  lesson.picture.vertex =
      lesson.own_vertex_stage ? stage_text(in_file) : default_vertex_stage(reader, fragment.globals);
  std::vector<Global> globals =
      lesson.own_vertex_stage ? in_file.globals : find_globals(tokenize(lesson.picture.vertex));
  const size_t vertex_globals = globals.size();
  for (size_t i = 0; i < vertex_globals && !lesson.own_vertex_stage; ++i)
    globals[i].line = globals[i].last_line = 0;
  for (const Global& global : fragment.globals) globals.push_back(global);

  read_uniforms(reader, annotations, globals);
  if (diagnostics.failed()) return parsed;
  read_scene(reader, annotations);
  read_attributes(reader, std::span(globals).first(vertex_globals));
  for (const Annotation& annotation : annotations) read_aid(reader, annotation, fragment.globals);
  if (chosen) apply_presets(reader, *chosen);

  lesson.sampling = sampling_shaders(fragment, reader);
  outline.hidden_lines = hidden_lines(in_file, fragment);
  hide_prose(outline.hidden_lines, annotations, tokens);
  find_dependencies(lesson, outline, own);
  find_dependencies(lesson, outline, fragment);
  return parsed;
}

}  // namespace fogbow

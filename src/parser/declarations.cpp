// Turns uniforms and their annotations into parameters.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "glsl/text.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr size_t kMostParameters = 64;
constexpr size_t kMostOptions = 64;
constexpr size_t kMostUniforms = 1024;

double number_at(Reader& reader, const Annotation& annotation, size_t index) {
  const std::optional<double> number = to_number(annotation.values[index]);
  if (!number) reader.diagnostics.error(annotation.line, kNotANumber, {annotation.values[index]});
  return number.value_or(0);
}

void add_parameter(Reader& reader, Parameter parameter, Control control, int line, Operands& operands) {
  std::vector<Parameter>& parameters = reader.lesson.parameters;
  if (reader.lesson.find_parameter(parameter.name) >= 0) {
    reader.diagnostics.error(line, kDeclaredTwice, {parameter.name});
  } else if (within_limit(reader.diagnostics, parameters.size() + 1, kMostParameters, "too-many-parameters",
                          line)) {
    parameters.push_back(std::move(parameter));
    reader.outline.controls.push_back(std::move(control));
    reader.add_operands({&parameters.back().name, 1}, line, operands);
  }
}

// Component `i` of a slider over `size` components, whose values are all minima, all defaults, all maxima.
void read_slider(Reader& reader, const Annotation& annotation, Parameter& slider, Control& control, size_t i,
                 size_t size) {
  slider.min = number_at(reader, annotation, i);
  slider.initial = {number_at(reader, annotation, size + i)};
  slider.max = number_at(reader, annotation, 2 * size + i);
  slider.choices = fill("{0} … {1}", {annotation.values[i], annotation.values[2 * size + i]});
  control.logarithmic = annotation.has("log");
  control.notch = std::max(annotation.number("step", slider.integer), 0.0);
  control.unit = annotation.option("unit");
  if (slider.min > slider.initial[0] || slider.initial[0] > slider.max ||
      (control.logarithmic && slider.min <= 0)) {
    reader.diagnostics.error(annotation.line, "slider-order");
    slider.max = slider.min;
  }
  for (const size_t at : {i, size + i, 2 * size + i}) {
    const double number = to_number(annotation.values[at]).value_or(0);
    if (slider.integer ? number == std::floor(number) && std::abs(number) <= 2e9
                       : std::abs(number) <= FLT_MAX)
      continue;
    reader.diagnostics.error(annotation.line, "default-misfit", {annotation.values[at], slider.name});
  }
  if (size > 1) {
    const std::string_view axis = std::string_view("xyzw").substr(i, 1);
    slider.name = fill("{0}.{1}", {slider.name, axis});
    control.label = {fill("{0} {1}", {control.label.en, axis}), fill("{0} {1}", {control.label.zh, axis})};
  }
}

// Makes `parameter` a colour, a toggle or a choice.
void read_unranged(Reader& reader, const Annotation& annotation, Parameter& parameter) {
  const std::vector<std::string>& values = annotation.values;
  Setting initial{.text = values[0]};
  if (annotation.keyword == "color") {
    parameter.kind = Kind::color;
    parameter.choices = "#rrggbb, 0 … 1";
    initial.text = fill("{0},{1},{2}", {values[0], values[1], values[2]});
  } else if (annotation.keyword == "checkbox") {
    parameter.kind = Kind::toggle;
    parameter.choices = "true, false";
  } else {
    parameter.kind = Kind::choice;
    if (!within_limit(reader.diagnostics, values.size() - 1, kMostOptions, "too-many-options",
                      annotation.line))
      return;
    for (size_t i = 1; i < values.size(); ++i) {
      parameter.options.push_back(values[i]);
      append_listed(parameter.choices, values[i]);
      if (to_number(values[0]) == i - 1.0) initial.text = values[i];
    }
    parameter.max = parameter.options.size() - 1.0;
  }
  const std::optional<Value> value = interpret(parameter, written({}, initial.text));
  if (value && *value == clamp(parameter, *value)) {
    parameter.initial = *value;
  } else {
    reader.diagnostics.error(annotation.line, kBadValue, {initial.text, parameter.name, parameter.choices});
  }
}

}  // namespace

void report_wrong_type(Reader& reader, const Annotation& annotation, const Global& uniform) {
  reader.say_once(Severity::error, annotation.line, "annotation-misfit",
                  {annotation.keyword, uniform.type, uniform.name, uniform.array ? "[]" : ""});
}

bool declares_parameter(const Annotation& annotation) {
  const std::string_view keyword = annotation.keyword;
  return keyword == "slider" || keyword == "color" || keyword == "checkbox" || keyword == "combobox";
}

Operands read_parameter(Reader& reader, const Annotation& annotation, const Global* uniform) {
  const bool slider = annotation.keyword == "slider";
  const bool color = annotation.keyword == "color";
  const size_t count = annotation.values.size();
  const Shape shape = uniform ? shape_of(uniform->type) : Shape{'f', 1};
  const size_t size = shape.size;
  const bool fits = slider ? count == 3 * size : color ? size >= 3 && shape.scalar == 'f' : size == 1;
  if (uniform && (!fits || shape.matrix || uniform->array)) {
    report_wrong_type(reader, annotation, *uniform);
    return {};
  }

  const std::string_view name =
      annotation.has("name") || !uniform ? annotation.option("name") : uniform->name;
  Operands operands;
  for (size_t i = 0; i < (slider ? size : 1); ++i) {
    Parameter parameter{.name = std::string(name), .integer = shape.scalar != 'f'};
    Control control{
        .label = annotation.text("", name),
        .secondary = annotation.has("more"),
        .option_labels = {std::string(annotation.option("options.en")), annotation.text("options.").zh}};
    slider ? read_slider(reader, annotation, parameter, control, i, size)
           : read_unranged(reader, annotation, parameter);
    add_parameter(reader, std::move(parameter), std::move(control), annotation.line, operands);
  }
  if (color) operands.push_back({.constant = count > 3 ? number_at(reader, annotation, 3) : 1});
  return operands;
}

// In the order of the file, which is the order of the controls. They belong to the whole step, whichever
// pass or object declares them.
void read_parameters(Reader& reader, const Branch& step) {
  std::vector<const Global*> uniforms;
  for (const StageSource* stage : {&step.vertex, &step.fragment}) {
    for (const Global& global : stage->globals) {
      if (global.storage != "uniform") continue;
      if (!within_limit(reader.diagnostics, uniforms.size() + 1, kMostUniforms, "too-many-uniforms",
                        global.line))
        return;
      uniforms.push_back(&global);
    }
  }

  for (const Annotation* annotation : step.annotations) {
    const bool is_control = declares_parameter(*annotation);
    if ((!is_control && !describes_sampler(*annotation)) || reader.diagnostics.failed()) continue;
    size_t beside = 0;
    for (const Global* uniform : uniforms) {
      if (uniform->last_line != annotation->line && uniform->line != annotation->line) continue;
      ++beside;
      // A uniform that is declared again, in another stage or pass, shares the control unless it names its
      // own.
      const std::string name(uniform->name);
      const bool named =
          annotation->has("name") && reader.lesson.find_parameter(annotation->option("name")) < 0;
      if (!is_control || (reader.by_uniform.contains(name) && !(named && beside == 1))) continue;
      const Operands operands = read_parameter(reader, *annotation, uniform);
      if (!reader.by_uniform.try_emplace(name, operands).second)
        reader.by_annotation[annotation->token] = operands;
    }
    if (beside > 0) continue;
    if (annotation->has("name") && is_control) {
      read_parameter(reader, *annotation, nullptr);
    } else {
      reader.diagnostics.error(annotation->line, "annotation-misplaced", {annotation->keyword});
    }
  }
}

}  // namespace fogbow

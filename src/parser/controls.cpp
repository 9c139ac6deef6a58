// Turns uniforms and their annotations into parameters.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

constexpr size_t kMostOptions = 64;

double number_at(Reader& reader, const Annotation& annotation, size_t index) {
  const std::optional<double> number = to_number(annotation.values[index]);
  if (!number) reader.diagnostics.error(annotation.place, kNotANumber, {annotation.values[index]});
  return number.value_or(0);
}

void add_parameter(Reader& reader, Parameter parameter, Control control, Place place, Operands& operands) {
  std::vector<Parameter>& parameters = reader.lesson.parameters;
  if (reader.lesson.find_parameter(parameter.name) >= 0) {
    reader.diagnostics.error(place, kDeclaredTwice, {parameter.name});
  } else if (within_limit(reader.diagnostics, parameters.size() + 1, kMostParameters, "too-many-parameters",
                          place)) {
    parameters.push_back(std::move(parameter));
    reader.outline.controls.push_back(std::move(control));
    reader.add_operands({&parameters.back().name, 1}, place, operands);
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
    reader.diagnostics.error(annotation.place, "slider-order");
    slider.max = slider.min;
  }
  for (const size_t at : {i, size + i, 2 * size + i}) {
    const double number = to_number(annotation.values[at]).value_or(0);
    if (slider.integer ? number == std::floor(number) && std::abs(number) <= 2e9
                       : std::abs(number) <= FLT_MAX)
      continue;
    reader.diagnostics.error(annotation.place, "default-misfit", {annotation.values[at], slider.name});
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
                      annotation.place))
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
    reader.diagnostics.error(annotation.place, kBadValue, {initial.text, parameter.name, parameter.choices});
  }
}

// `name` renames a variable that the annotation stands beside, and gives every instance of a member one
// control.
std::string parameter_name(const Annotation& annotation, const Slot* slot) {
  if (slot && (slot->named || !annotation.has("name"))) return slot->written_name();
  const bool is_element = slot && slot->leaf == slot->variable;
  const std::string_view indices =
      is_element ? std::string_view(slot->name).substr(slot->variable->name.size()) : "";
  return fill("{0}{1}", {annotation.option("name"), indices});
}

// The controls of several instances are told apart by whose they are.
Text label_of(const Annotation& annotation, const Slot* slot, std::string_view name, bool is_one_of_many) {
  Text given = annotation.text("", slot ? slot->remark : "");
  if (given.en.empty()) return annotation.text("", name);
  if (!is_one_of_many) return given;
  const std::string_view owner = name.substr(0, name.rfind('.'));
  return {fill("{0} ({1})", {given.en, owner}), fill("{0} ({1})", {given.zh, owner})};
}

// Whether `name` starts as a member or an element of one of the uniforms would.
bool names_a_member(std::span<const Pair* const> pairs, std::string_view name) {
  return std::ranges::any_of(pairs, [name](const Pair* pair) {
    return std::ranges::any_of(pair->slots, [name](const Slot& slot) {
      const size_t end = name.find_first_of(".[");
      return end != name.npos && slot.name != slot.variable->name &&
             name.substr(0, end) == slot.variable->name;
    });
  });
}

// A uniform that is declared again, in another stage or pass, shares the control unless it names its own.
void add_controls(Reader& reader, const Annotation& annotation, std::span<const Slot* const> slots) {
  const bool many = std::ranges::any_of(slots, [&](const Slot* slot) {
    return slot->leaf->name == slots[0]->leaf->name &&
           parameter_name(annotation, slot) != parameter_name(annotation, slots[0]);
  });
  Map<std::string_view, Operands> made;  // by the parameter's name
  for (const Slot* slot : slots) {
    if (reader.diagnostics.failed()) return;
    const std::string name = parameter_name(annotation, slot);
    const bool names_its_own = annotation.has("name") && !slot->named &&
                               reader.lesson.find_parameter(name) < 0 &&
                               reader.lesson.find_parameter(fill("{0}.x", {name})) < 0;
    const bool is_again = reader.control_of(*slot) != nullptr;
    if (is_again && !names_its_own) continue;
    if (!made.contains(name) || slot->leaf == slot->variable)
      made[name] = read_parameter(reader, annotation, slot, many);
    reader.controlled[is_again ? &annotation : nullptr][slot->name] = made[name];
  }
}

}  // namespace

void report_wrong_type(Reader& reader, const Annotation& annotation, const Slot& slot) {
  reader.diagnostics.error(annotation.place, "annotation-misfit",
                           {annotation.keyword, slot.type.name(), slot.family, ""});
}

Operands read_parameter(Reader& reader, const Annotation& annotation, const Slot* slot, bool is_one_of_many) {
  const bool slider = annotation.keyword == "slider";
  const bool color = annotation.keyword == "color";
  const size_t count = annotation.values.size();
  const Shape shape = slot ? shape_of(slot->type) : Shape{'f', 1};
  const size_t size = shape.size;
  const bool fits = slider ? count == 3 * size : color ? size >= 3 && shape.scalar == 'f' : size == 1;
  if (slot && (!fits || shape.matrix)) {
    report_wrong_type(reader, annotation, *slot);
    return {};
  }

  const std::string name = parameter_name(annotation, slot);
  Operands operands;
  for (size_t i = 0; i < (slider ? size : 1); ++i) {
    Parameter parameter{.name = name, .integer = shape.scalar != 'f'};
    Control control{
        .label = label_of(annotation, slot, name, is_one_of_many),
        .secondary = annotation.has("more"),
        .recompiles = annotation.has("recompile"),
        .option_labels = {std::string(annotation.option("options.en")), annotation.text("options.").zh}};
    slider ? read_slider(reader, annotation, parameter, control, i, size)
           : read_unranged(reader, annotation, parameter);
    add_parameter(reader, std::move(parameter), std::move(control), annotation.place, operands);
  }
  if (color) operands.push_back({.constant = count > 3 ? number_at(reader, annotation, 3) : 1});
  return operands;
}

void read_parameters(Reader& reader, std::span<const Annotation* const> annotations,
                     std::span<const Pair* const> pairs) {
  Map<const Annotation*, std::vector<const Slot*>> served;
  Set<const Annotation*> on_members;  // whose struct may have no instance in this step
  for (const Pair* pair : pairs) {
    for (const Annotation* annotation : pair->on_members) on_members.insert(annotation);
    for (const Slot& slot : pair->slots) served[slot.annotation].push_back(&slot);
  }
  for (const Annotation* annotation : annotations) {
    if (!feeds_a_slot(*annotation) || reader.diagnostics.failed()) continue;
    const std::vector<const Slot*>& slots = served[annotation];
    const bool is_control = declares_parameter(*annotation);
    if (!slots.empty()) {
      if (is_control) add_controls(reader, *annotation, slots);
    } else if (!annotation->has("name")) {
      if (!on_members.contains(annotation))
        reader.diagnostics.error(annotation->place, "annotation-misplaced", {annotation->keyword});
    } else if (is_control && !names_a_member(pairs, annotation->option("name"))) {
      read_parameter(reader, *annotation, nullptr);
    } else {
      reader.diagnostics.warn(annotation->place, "nothing-so-named", {annotation->option("name")});
    }
  }
}

}  // namespace fogbow

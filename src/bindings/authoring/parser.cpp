// The parser as the page and the build see it. web/engine/records.ts declares the types of what it returns.
#include <emscripten/bind.h>

#include "bindings/record.h"
#include "bindings/wire.h"
#include "parser/parse.h"

namespace fogbow {
namespace {

using emscripten::val;

// Pairs each item with the one at its index in a list that runs beside it.
template <typename Item>
val zipped(const std::vector<Item>& items, const auto& beside, auto convert) {
  return list(items, [&](const Item& item) { return convert(item, beside[&item - items.data()]); });
}

val parameter_record(const Parameter& parameter, const Control& control) {
  constexpr const char* kKinds[] = {"number", "color", "toggle", "choice"};
  Record record;
  record.with("name", parameter.name)
      .with("kind", kKinds[static_cast<int>(parameter.kind)])
      .with("label", control.label)
      .with("choices", parameter.choices);
  if (control.secondary) record.flag("secondary", true);
  if (parameter.kind == Kind::choice) {
    record.with("options", list(parameter.options, std::identity()))
        .with("optionLabels", control.option_labels);
  }
  if (parameter.kind == Kind::number) {
    record.with("min", parameter.min).with("max", parameter.max).with("unit", control.unit);
    record.with("notch", control.notch).flag("logarithmic", control.logarithmic);
  }
  return record;
}

val aid_record(const Lesson& lesson, const Aid& aid, const AidLabels& labels) {
  Record record;
  record.with("kind", kAidKeywords[static_cast<int>(aid.kind)]).with("text", labels.text);
  if (aid.kind == AidKind::plot) record.with("x", labels.x).with("y", labels.y);
  if (aid.kind == AidKind::label) record.with("digits", labels.digits);
  if (aid.is_sampled()) return record;
  return record.with("moves", list(aid.operands, [&](const Operand& operand) {
                       return operand.parameter < 0 ? std::string()
                                                    : lesson.parameters[operand.parameter].name;
                     }));
}

val sampler_record(const Sampler& sampler, const Request& request) {
  return Record()
      .with("name", sampler.name)
      .with("url", request.url)
      .with("table", request.table)
      .with("line", request.line);
}

val step_record(const Step& step) {
  return Record().with("name", step.name).with("title", step.title).with("caption", step.caption);
}

val lesson_record(Parsed& parsed) {
  auto& [lesson, outline] = parsed;
  ArraySink wire;
  write_wire(wire, lesson);
  const auto aid = [&](const Aid& each, const AidLabels& labels) { return aid_record(lesson, each, labels); };
  return Record()
      .with("title", outline.title)
      .with("period", outline.period_s)
      .flag("adaptive", outline.adaptive)
      .flag("animated", outline.reads_time || lesson.scene.spin_deg_per_s != 0)
      .flag("readsTime", outline.reads_time)
      .flag("readsPointer", outline.reads_pointer)
      .flag("topLeftOrigin", outline.top_left_origin)
      .with("step", outline.steps.empty() ? std::string() : outline.steps[outline.step].name)
      .with("controls", outline.shown_controls)
      .with("parameters", zipped(lesson.parameters, outline.controls, parameter_record))
      .with("otherNames", list(lesson.other_names, std::identity()))
      .with("samplers", zipped(lesson.samplers, outline.requests, sampler_record))
      .with("aids", zipped(lesson.aids, outline.aids, aid))
      .with("attributes", list(lesson.attributes, [](const Attribute& each) { return each.name; }))
      .with("diagramColumns", lesson.scene.layout.empty() ? 0 : lesson.scene.columns)
      .with("wire", wire.array);
}

val parse(const std::string& source, const std::string& step) {
  Diagnostics diagnostics;
  Parsed parsed = parse_lesson(source, step, diagnostics);
  Record result;
  result.with("diagnostics", diagnostics_record(diagnostics));
  if (diagnostics.failed()) return result;
  return result.with("lesson", lesson_record(parsed))
      .with("steps", list(parsed.outline.steps, step_record))
      .with("fragment", parsed.lesson.picture.fragment)
      .with("hiddenLines", numbers(parsed.outline.hidden_lines));
}

}  // namespace

EMSCRIPTEN_BINDINGS(parser) { emscripten::function("parse", &parse); }

}  // namespace fogbow

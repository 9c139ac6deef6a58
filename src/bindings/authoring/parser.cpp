// The parser as the page and the build see it. web/engine/records.ts declares the types of what it returns.
#include <emscripten/bind.h>

#include <utility>

#include "annotation/setting.h"
#include "bindings/record.h"
#include "dialect/unwrap.h"
#include "lesson/wire.h"
#include "parser/parse.h"

namespace fogbow {
namespace {

using emscripten::val;

struct ArraySink {
  val array = val::array();
  double next = 0;

  void put(const auto& item) { array.set(next++, val(item)); }
};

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
  if (control.recompiles) record.flag("recompiles", true);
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
  if (aid.kind == AidKind::plot || aid.kind == AidKind::watch) record.with("x", labels.x).with("y", labels.y);
  if (aid.kind == AidKind::label) record.with("digits", labels.digits);
  if (aid.kind == AidKind::watch) {
    return record.with("name", labels.function)
        .with("within", labels.within)
        .with("pass", aid.pass)
        .flag("logarithmic", aid.logarithmic);
  }
  if (aid.is_sampled()) return record;
  return record.with("moves", list(aid.operands, [&](const Operand& operand) {
                       return operand.parameter < 0 ? std::string()
                                                    : lesson.parameters[operand.parameter].name;
                     }));
}

val asset_record(const AssetName& asset, const Request& request) {
  return Record()
      .with("key", asset.key)
      .with("kind", request.kind)
      .with("urls", list(request.urls, std::identity()))
      .with("line", request.place.file == 0 ? request.place.line : 0);
}

val pass_record(const Pass& pass, const PassLabels& labels) {
  const auto draw = [](const Draw& each, const std::string& object) -> val {
    return Record().with("object", object).with("program", each.program);
  };
  return Record()
      .with("name", labels.name)
      .with("outputs", pass.kept ? pass.outputs : 1)
      .flag("depth", pass.kept && pass.depth)
      .with("draws", zipped(pass.draws, labels.objects, draw));
}

val shaders_record(const Program& program) {
  return Record().with("vertex", program.shaders.vertex).with("fragment", program.shaders.fragment);
}

val step_record(const Step& step) {
  return Record().with("name", step.name).with("title", step.title).with("caption", step.caption);
}

val lesson_record(Parsed& parsed) {
  auto& [lesson, outline] = parsed;
  ArraySink wire;
  WireWriter(wire, std::as_const(lesson));
  const Draw* diagrammed = lesson.diagrammed();
  const std::vector<Attribute> attributes =
      diagrammed ? lesson.programs[diagrammed->program].attributes : std::vector<Attribute>();
  const auto aid = [&](const Aid& each, const AidLabels& labels) { return aid_record(lesson, each, labels); };
  return Record()
      .with("title", outline.title)
      .with("period", outline.period_s)
      .flag("adaptive", outline.adaptive)
      .flag("animated", outline.reads_time || outline.spins || lesson.is_simulation())
      .flag("simulation", lesson.is_simulation())
      .flag("transparent", lesson.transparent)
      .flag("readsVertexId", outline.reads_vertex_id)
      .flag("readsTangents", outline.reads_tangents)
      .flag("readsTime", outline.reads_time)
      .flag("readsPointer", outline.reads_pointer)
      .flag("topLeftOrigin", outline.top_left_origin)
      .with("step", outline.steps.empty() ? std::string() : outline.steps[outline.step].name)
      .with("controls", outline.shown_controls)
      .with("parameters", zipped(lesson.parameters, outline.controls, parameter_record))
      .with("otherNames", list(outline.other_names, std::identity()))
      .with("assets", zipped(lesson.assets, outline.requests, asset_record))
      .with("passes", zipped(lesson.passes, outline.passes, pass_record))
      .with("aids", zipped(lesson.aids, outline.aids, aid))
      .with("attributes", list(attributes, [](const Attribute& each) { return each.value.name; }))
      .with("diagramColumns", diagrammed ? diagrammed->object.table.columns : 0)
      .with("wire", wire.array);
}

// `included` holds {name, text} for each included file, and `settings` alternates names and values.
val parse(const std::string& source, const std::string& step, const val& included, const val& settings) {
  std::vector<glsl::File> files = {{"", source}};
  for (int i = 0; i < included["length"].as<int>(); ++i)
    files.push_back({included[i]["name"].as<std::string>(), included[i]["text"].as<std::string>()});
  std::vector<glsl::Definition> macros;
  for (int i = 0; i + 1 < settings["length"].as<int>(); i += 2)
    macros.push_back(setting_macro(settings[i].as<std::string>(), settings[i + 1].as<std::string>()));

  Diagnostics diagnostics;
  files = unwrap(std::move(files), diagnostics);
  Parsed parsed = diagnostics.failed() ? Parsed() : parse_lesson(files, step, std::move(macros), diagnostics);
  Record result;
  result.with("diagnostics", diagnostics_record(diagnostics));
  if (diagnostics.failed()) return result;
  return result.with("lesson", lesson_record(parsed))
      .with("steps", list(parsed.outline.steps, step_record))
      .with("programs", list(parsed.lesson.programs, shaders_record))
      .with("hiddenLines", numbers(parsed.outline.hidden_lines));
}

}  // namespace

EMSCRIPTEN_BINDINGS(parser) { emscripten::function("parse", &parse); }

}  // namespace fogbow

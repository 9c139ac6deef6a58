#include "bindings/engine/records.h"

#include "bindings/record.h"
#include "figure/gestures.h"
#include "figure/plot.h"
#include "scenes/vertex_table.h"

namespace fogbow {
namespace {

using emscripten::val;

val value_of(const Setting& setting) {
  return setting.text.empty() ? val(setting.numbers[0]) : val(setting.text);
}

val value_of(const Parameter& parameter, const Value& value) {
  return parameter.kind == Kind::toggle ? val(value[0] != 0) : value_of(spell(parameter, value));
}

val ticks_record(const std::vector<Tick>& ticks) {
  return list(ticks, [](const Tick& tick) -> val {
    return Record().with("value", tick.value).with("position", tick.position);
  });
}

val plot_record(const Plot& plot) {
  return Record()
      .with("curves", list(plot.curves, typed_array<float>))
      .with("xTicks", ticks_record(plot.x_ticks))
      .with("yTicks", ticks_record(plot.y_ticks))
      .with("marker", plot.marker);
}

val point_record(glm::dvec2 point, double number = 0) {
  return Record().with("u", point.x).with("v", point.y).with("number", number);
}

}  // namespace

val state_record(const Figure& figure) {
  const Lesson& lesson = *figure.lesson();
  const auto evaluated = [&](const Operands& operands) {
    return list(operands, [&](const Operand& operand) { return figure.evaluate(operand); });
  };
  const auto value = [&](const Parameter& parameter) {
    return value_of(parameter, figure.values()[&parameter - lesson.parameters.data()]);
  };
  const auto initial = [](const Parameter& parameter) { return value_of(parameter, parameter.initial); };
  const auto change = [](const Setting& setting) -> val {
    return Record().with("name", setting.name).with("value", value_of(setting));
  };
  const auto handle = [&](const Aid& aid) {
    return aid.kind == AidKind::handle ? point_record(handle_position(figure, aid)) : val();
  };
  Record state;
  state.with("values", list(lesson.parameters, value))
      .with("defaults", list(lesson.parameters, initial))
      .with("changes", list(figure.changes(), change))
      .with("handles", list(lesson.aids, handle))
      .with("tableArguments",
            list(lesson.samplers, [&](const Sampler& each) { return evaluated(each.arguments); }));
  if (!lesson.scene.layout.empty()) {
    state.with("diagram", Record()
                              .with("floats", evaluated(lesson.scene.vertices))
                              .with("readers", numbers(readers_of(figure))));
  }
  return state;
}

val readings_record(const Figure& figure, std::span<const glm::vec4> samples) {
  const std::vector<Aid>& aids = figure.lesson()->aids;
  return list(aids, [&](const Aid& aid) {
    const size_t count = samples.size() / aids.size();
    const std::span<const glm::vec4> row = samples.subspan((&aid - aids.data()) * count, count);
    if (!aid.is_sampled()) return val();
    return aid.kind == AidKind::plot ? plot_record(fit_plot(figure, aid, row))
                                     : point_record(row[0], row[0].z);
  });
}

}  // namespace fogbow

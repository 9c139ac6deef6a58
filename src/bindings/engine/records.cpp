#include "bindings/engine/records.h"

#include "bindings/engine/channel.h"
#include "figure/gestures.h"
#include "figure/plot.h"
#include "scenes/vertex_table.h"
#include "stage/stage.h"

namespace fogbow {
namespace {

void put_setting(const Setting& setting) {
  setting.numbers.size() == 1 && setting.text.empty() ? outbox::number(setting.numbers[0])
                                                      : outbox::text(setting.text);
}

void put_value(const Parameter& parameter, const Value& value) {
  parameter.kind == Kind::toggle ? outbox::flag(value[0] != 0) : put_setting(spell(parameter, value));
}

void put_plot(const Plot& plot) {
  outbox::list(plot.curves, outbox::floats);
  for (const std::vector<Tick>* ticks : {&plot.x_ticks, &plot.y_ticks}) {
    outbox::list(*ticks, [](const Tick& tick) {
      outbox::number(tick.value);
      outbox::number(tick.position);
      outbox::record("value position");
    });
  }
  outbox::number(plot.marker);
  outbox::record("curves xTicks yTicks marker");
}

void put_point(glm::dvec2 point, double number = 0) {
  for (const double each : {point.x, point.y, number}) outbox::number(each);
  outbox::record("u v number");
}

}  // namespace

void put_state(const Figure& figure) {
  const Lesson& lesson = *figure.lesson();
  const auto put_operands = [&](const Operands& operands) {
    outbox::list(operands, [&](const Operand& operand) { outbox::number(figure.evaluate(operand)); });
  };
  outbox::list(lesson.parameters, [&](const Parameter& each) {
    put_value(each, figure.values()[&each - lesson.parameters.data()]);
  });
  outbox::list(lesson.parameters, [](const Parameter& each) { put_value(each, each.initial); });
  outbox::list(figure.changes(), [](const Setting& setting) {
    outbox::text(setting.name);
    put_setting(setting);
    outbox::record("name value");
  });
  outbox::list(lesson.aids, [&](const Aid& aid) {
    aid.kind == AidKind::handle ? put_point(handle_position(figure, aid)) : outbox::nothing();
  });
  outbox::list(lesson.assets, [&](const AssetName& asset) { put_operands(asset.arguments); });
  if (const Draw* draw = lesson.diagrammed()) {
    put_operands(draw->object.table.vertices);
    outbox::list(readers_of(figure, *draw), outbox::number);
    outbox::record("floats readers");
  } else {
    outbox::nothing();
  }
  outbox::record("values defaults changes handles tableArguments diagram");
}

void put_readings(const Figure& figure, std::span<const glm::vec4> samples) {
  outbox::list(figure.lesson()->aids, [&](const Aid& aid) {
    const size_t count = aid.kind == AidKind::plot ? Stage::kSamplesPerPlot : 1;
    if (!aid.is_sampled() || samples.size() < count) return outbox::nothing();
    aid.kind == AidKind::plot ? put_plot(fit_plot(figure, aid, samples.first(count)))
                              : put_point(samples[0], samples[0].z);
    samples = samples.subspan(count);
  });
}

}  // namespace fogbow

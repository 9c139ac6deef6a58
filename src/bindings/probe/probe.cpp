// The probe as the page sees it. web/probe/tools.ts declares the types of what it returns.
#include "bindings/jobs.h"
#include "bindings/record.h"
#include "bindings/typed_array.h"
#include "probe/field.h"

namespace fogbow {
namespace {

using emscripten::val;

std::vector<uint32_t> words_of(const val& array) {
  return emscripten::convertJSArrayToNumberVector<uint32_t>(array);
}

val outline(const Instrumented& probe) {
  constexpr const char* kRoles[] = {"input", "variable", "assignment"};
  const val watches = list(probe.watches, [&](const Watch& watch) -> val {
    const int index = static_cast<int>(&watch - probe.watches.data());
    return Record()
        .with("index", index)
        .with("role", kRoles[static_cast<int>(watch.role)])
        .with("name", watch.name)
        .with("type", watch.type)
        .with("line", watch.line)
        .with("components", watch.shape.rows * watch.slots())
        .flag("single", watch.slots() == 1 && watch.length == 0)
        .flag("boolean", watch.shape.scalar == Scalar::boolean)
        .flag("hasAssignments", watch.has_assignments)
        .with("fieldSlots", numbers({flag_slot_of(probe, index), watch.slot}));
  });
  return Record()
      .with("shader", probe.shader)
      .with("slots", probe.slots)
      .with("lines", numbers(probe.lines))
      .with("watches", watches)
      .flag("full", probe.first_flag_slot > kMostSlots);
}

val read(const Instrumented& probe, const val& words) {
  const Reading reading = read_pixel(probe, words_of(words));
  const auto array = [](const std::vector<double>& values) {
    return list(values, [](double value) { return value; });
  };
  return Record()
      .flag("drawn", reading.drawn)
      .flag("discarded", reading.discarded)
      .with("color", array(reading.color))
      .with("values", list(reading.values, array));
}

val bytes_of(const std::vector<Rgba>& pixels) {
  return typed_array(std::span(reinterpret_cast<const uint8_t*>(pixels.data()), 4 * pixels.size()));
}

val summary(const PixelField& field) {
  constexpr int kLegendPixels = 64;
  std::vector<Rgba> legend(kLegendPixels);
  for (int i = 0; i < kLegendPixels; ++i)
    legend[i] = field.color_of(field.least() + (field.most() - field.least()) * i / (kLegendPixels - 1));
  return Record()
      .with("least", field.least())
      .with("most", field.most())
      .flag("hasFinite", field.has_finite())
      .flag("hasNonFinite", field.has_non_finite())
      .with("legend", bytes_of(legend));
}

}  // namespace

EMSCRIPTEN_BINDINGS(probe) {
  bind_job();
  // clang-format off
  emscripten::function("instrument", +[](const std::string& fragment) {
    return for_page(instrument(fragment), [](const Instrumented& probe) { return val(probe); });
  }, kMoved);
  emscripten::class_<Instrumented>("Instrumented")
      .function("outline", &outline)
      .function("read", &read)
      .function("field", +[](const Instrumented& probe, int watch, int width) {
        return PixelField(probe.watches[watch].shape, watch, width);
      });
  emscripten::class_<PixelField>("PixelField")
      .function("addRows", +[](PixelField& field, const val& words) { field.add_rows(words_of(words)); })
      .function("summary", &summary)
      .function("picture", +[](const PixelField& field) { return for_page(field.picture(), bytes_of); }, kMoved)
      .function("row", +[](const PixelField& field, int y, int component) {
        return typed_array<double>(field.row(y, component));
      });
  // clang-format on
}

}  // namespace fogbow

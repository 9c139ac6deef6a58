// Probes and traces as the page sees them. web/probe/tools.ts declares the types of what this returns.
#include "bindings/jobs.h"
#include "bindings/record.h"
#include "bindings/typed_array.h"
#include "probe/capture.h"
#include "probe/pixel_field.h"
#include "probe/stepping.h"
#include "probe/turns.h"

namespace fogbow {
namespace {

using emscripten::val;

// A stage as the driver gets it, with its tree.
struct Analysed {
  Analysed(std::string text, glsl::Stage stage)
      : file{.text = std::move(text)},
        shader(glsl::analyse({&file, 1}, {.stage = stage, .obeys_line = true}, diagnostics)) {}

  bool usable() const { return !diagnostics.failed() && shader.function("main"); }

  glsl::File file;
  Diagnostics diagnostics;
  glsl::Shader shader;
};

struct Rewritten {
  std::shared_ptr<const Instrumented> instrumented;
};

std::vector<uint32_t> words_of(const val& array) {
  return emscripten::convertJSArrayToNumberVector<uint32_t>(array);
}

val integers(const std::vector<int>& items) { return typed_array<int>(items); }

val capture(const std::string& vertex_text, const std::string& fragment_text) {
  const Analysed vertex(vertex_text, glsl::Stage::vertex), fragment(fragment_text, glsl::Stage::fragment);
  if (!vertex.usable() || (!fragment_text.empty() && !fragment.usable())) return val::undefined();
  const Capture made = fragment_text.empty() ? capture_vertex(vertex.shader)
                                             : capture_fragment(vertex.shader, fragment.shader);
  return Record()
      .with("vertex", made.vertex)
      .with("fragment", made.fragment)
      .with("slots", made.slots)
      .flag("discards", made.discards);
}

Rewritten instrument_text(const std::string& text, bool is_vertex, int purpose, const std::string& name,
                          const std::string& within) {
  const Analysed stage(text, is_vertex ? glsl::Stage::vertex : glsl::Stage::fragment);
  return {std::make_shared<const Instrumented>(
      stage.usable() ? instrument(stage.shader, static_cast<Purpose>(purpose), {name, within})
                     : Instrumented())};
}

val site_record(const Site& site) {
  constexpr const char* kKinds[] = {"declaration", "assignment", "argument", "returned", "written-back",
                                    "discard",     "unset",      "input",    "call"};
  return Record()
      .with("kind", kKinds[static_cast<int>(site.kind)])
      .with("name", site.name)
      .with("type", site.type)
      .with("line", site.place.line)
      .with("file", site.place.file)
      .with("function", site.function)
      .with("record", site.record)
      .with("rows", site.rows)
      .with("components", site.rows * site.columns)
      .flag("single", site.columns == 1 && !site.is_array)
      .flag("indexed", site.indexed)
      .flag("real", site.base == glsl::Base::real)
      .flag("boolean", site.base == glsl::Base::boolean);
}

val describe(const Rewritten& program) {
  const Instrumented& instrumented = *program.instrumented;
  const auto function_record = [](const Function& each) -> val {
    return Record().with("name", each.name).with("file", each.file).with("lines", numbers(each.lines));
  };
  return Record()
      .with("shader", instrumented.shader)
      .with("sites", list(instrumented.sites, site_record))
      .with("functions", list(instrumented.functions, function_record));
}

// In pixels.
val next_band(const TraceReader& reader) {
  const TraceReader::Band band = reader.next();
  return Record().with("slot", band.slot).with("width", band.size[0]).with("height", band.size[1]);
}

val contents(const Trace& trace) {
  const auto column = [&](auto of) {
    std::vector<int> items;
    items.reserve(trace.values.size());
    for (const Trace::Value& value : trace.values) items.push_back(of(value));
    return integers(items);
  };
  return Record()
      .with("sites", column([](const Trace::Value& value) { return value.site; }))
      .with("calls", column([](const Trace::Value& value) { return value.call; }))
      .with("starts", column([](const Trace::Value& value) { return value.start; }))
      .with("depths", column([&](const Trace::Value& value) { return trace.calls[value.call].depth; }))
      .with("numbers", typed_array<double>(trace.numbers))
      .with("color", list(trace.color, std::identity()))
      .with("begin", trace.begin)
      .with("end", trace.end)
      .with("steps", trace.steps)
      .flag("cut", trace.cut)
      .flag("discarded", trace.discarded);
}

val stack(const Trace& trace, int cursor) {
  return list(stack_at(trace, cursor), [&](int index) -> val {
    const Trace::Call& call = trace.calls[index];
    return Record()
        .with("index", index)
        .with("function", call.function)
        .with("line", call.from.line)
        .with("begin", call.begin)
        .with("end", call.end);
  });
}

val plot(const Trace& trace, const val& values, bool logarithmic) {
  const Plot fitted = plot_turns(trace, emscripten::convertJSArrayToNumberVector<int>(values), logarithmic);
  const auto tick = [](const Tick& each) -> val {
    return Record().with("value", each.value).with("position", each.position);
  };
  return Record()
      .with("curves", list(fitted.curves, typed_array<float>))
      .with("xTicks", list(fitted.x_ticks, tick))
      .with("yTicks", list(fitted.y_ticks, tick))
      .with("marker", fitted.marker);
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
      .with("mean", field.mean())
      .flag("hasFinite", field.has_finite())
      .with("nonFinite", field.non_finite_pixels())
      .with("legend", bytes_of(legend));
}

val worst_near(const PixelField& field, int x, int y) {
  const PixelField::Spot spot = field.worst_near(x, y);
  if (spot.x < 0) return val::undefined();
  return Record().with("x", spot.x).with("y", spot.y).with("record", spot.record);
}

}  // namespace

EMSCRIPTEN_BINDINGS(probe) {
  using emscripten::class_;
  bind_job();
  // clang-format off
  emscripten::function("capture", &capture);
  emscripten::function("screenStage", &screen_stage);
  emscripten::function("instrument", &instrument_text);
  emscripten::function("faultField", +[](int width) { return PixelField(glsl::Base::real, 3, width); });
  emscripten::function("workField", +[](int width) { return PixelField(glsl::Base::integer, 1, width); });
  class_<Rewritten>("Rewritten")
      .function("describe", &describe)
      .function("siteOf", +[](const Rewritten& program, int record) { return program.instrumented->site_of(record); })
      .function("reader", +[](const Rewritten& program, int lane, bool only_last) {
        return TraceReader(program.instrumented, lane, only_last);
      })
      .function("field", +[](const Rewritten& program, int index, int width) {
        const Site& site = program.instrumented->sites[index];
        return PixelField(site.base, site.rows, width);
      });
  class_<TraceReader>("TraceReader")
      .function("next", &next_band)
      .function("add", +[](TraceReader& reader, const val& words) { reader.add(words_of(words)); })
      .function("finish", &TraceReader::finish);
  class_<Trace>("Trace")
      .function("contents", &contents)
      .function("plot", &plot)
      .function("stack", &stack)
      .function("stepOver", &step_over)
      .function("stepOut", &step_out)
      .function("turnOf", &turn_of)
      .function("findTurn", &find_turn)
      .function("firstFault", &first_fault)
      .function("valuesSoFar", +[](const Trace& trace, int cursor) { return integers(values_so_far(trace, cursor)); })
      .function("turnsOf", +[](const Trace& trace, int value) { return integers(turns_of(trace, value)); })
      .function("busiestVariable", +[](const Trace& trace) { return integers(busiest_variable(trace)); });
  class_<PixelField>("PixelField")
      .function("addRows", +[](PixelField& field, const val& words) { field.add_rows(words_of(words)); })
      .function("summary", &summary)
      .function("worstNear", &worst_near)
      .function("picture", +[](const PixelField& field) { return for_page(field.picture(), bytes_of); }, kMoved)
      .function("row", +[](const PixelField& field, int y, int component) {
        return typed_array<double>(field.row(y, component));
      });
  // clang-format on
}

}  // namespace fogbow

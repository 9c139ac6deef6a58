// The adapter of dialects as the page sees it. web/authoring/tools.ts declares the types of what it returns.
#include "bindings/record.h"
#include "dialect/adapt.h"
#include "glsl/driver_log.h"

namespace fogbow {
namespace {

using emscripten::val;

val adapt_source(const std::string& source) {
  const Adapted adapted = adapt(source);
  return Record()
      .with("text", adapted.text)
      .with("leadLines", adapted.lead_lines)
      .with("diagnostics", diagnostics_record(adapted.diagnostics));
}

val read_log(const std::string& log) {
  Diagnostics plain, explained;
  report_driver_log(log, plain);
  for (const Diagnostic& each : plain.all()) {
    const Text message = explain(each.message.en).value_or(each.message);
    explained.error(each.line, {"{0}", "{1}"}, {message.en, message.zh});
  }
  return diagnostics_record(explained);
}

}  // namespace

EMSCRIPTEN_BINDINGS(dialect) {
  emscripten::function("adapt", &adapt_source);
  emscripten::function("readLog", &read_log);
}

}  // namespace fogbow

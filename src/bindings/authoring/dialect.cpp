// The adapter of dialects as the page sees it. web/authoring/authored.ts declares the types of what it
// returns.
#include "bindings/jobs.h"
#include "bindings/record.h"
#include "dialect/adapt.h"
#include "glsl/driver_log.h"

namespace fogbow {
namespace {

using emscripten::val;

val adapted_record(const Adapted& adapted) {
  return Record()
      .with("text", adapted.text)
      .with("leadLines", adapted.lead_lines)
      .with("diagnostics", diagnostics_record(adapted.diagnostics));
}

val read_log(const std::string& log) {
  Diagnostics plain, explained;
  report_driver_log(log, plain);
  for (const Diagnostic& each : plain.all()) {
    each.arguments.empty() ? explained.error(each.line, each.phrase)
                           : explain(each.line, each.arguments[0], explained);
  }
  return diagnostics_record(explained);
}

}  // namespace

EMSCRIPTEN_BINDINGS(dialect) {
  bind_job();
  emscripten::function(
      "adapt", +[](const std::string& source) { return for_page(adapt(source), adapted_record); }, kMoved);
  emscripten::function("readLog", &read_log);
}

}  // namespace fogbow

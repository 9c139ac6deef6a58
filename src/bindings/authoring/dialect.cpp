// What the page needs of the dialects before and after a parse. web/authoring/authored.ts declares the types.
#include "bindings/record.h"
#include "dialect/driver_log.h"
#include "dialect/unwrap.h"

namespace fogbow {
namespace {

using emscripten::val;

// The GLSL that Shadertoy's JSON stands for, or undefined for any other text.
val listing(const std::string& source) {
  Diagnostics ignored;
  if (!is_shadertoy_json(source)) return val::undefined();
  const std::vector<glsl::File> files = unwrap({{"", source}}, ignored);
  return ignored.failed() ? val::undefined() : val(files[0].text);
}

val includes(const std::string& name, const std::string& text) {
  if (!text.contains("include")) return val::array();
  Diagnostics ignored;
  return list(includes_of(unwrap({{name, text}}, ignored)[0]), std::identity());
}

val read_log(const std::string& log) {
  Diagnostics diagnostics;
  report_driver_log(log, diagnostics);
  return diagnostics_record(diagnostics);
}

}  // namespace

EMSCRIPTEN_BINDINGS(dialect) {
  emscripten::function("listing", &listing);
  emscripten::function("includes", &includes);
  emscripten::function("readLog", &read_log);
}

}  // namespace fogbow

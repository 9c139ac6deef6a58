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
  const Unwrapped unwrapped = unwrap({{"", source}}, ignored);
  return unwrapped.replaced && !ignored.failed() ? val(unwrapped.files[0].text) : val::undefined();
}

val includes(const std::string& name, const std::string& text) {
  Diagnostics ignored;
  const Unwrapped unwrapped = unwrap({{name, text}}, ignored);
  return list(includes_of(unwrapped.files[0]), [](const glsl::Wanted& wanted) { return wanted.name; });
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

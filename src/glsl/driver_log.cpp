#include "glsl/driver_log.h"

#include "glsl/text.h"

namespace fogbow {

void report_driver_log(std::string_view log, Diagnostics& diagnostics) {
  // Every browser validates with ANGLE, which writes "ERROR: 0:12: 'x' : undeclared identifier".
  constexpr std::string_view kPrefix = "ERROR: ";
  for (std::string_view entry : split(log, '\n')) {
    if (entry.starts_with("WARNING")) continue;
    if (entry.starts_with(kPrefix)) entry.remove_prefix(kPrefix.size());
    int line = 0;
    if (const size_t end = entry.find(": "); entry.starts_with("0:") && end != entry.npos) {
      line = static_cast<int>(to_number(entry.substr(2, end - 2)).value_or(0));
      entry.remove_prefix(end + 2);
    }
    diagnostics.error(line, "verbatim", {entry});
  }
  if (!diagnostics.failed()) diagnostics.error(0, "not-compiled");
}

}  // namespace fogbow

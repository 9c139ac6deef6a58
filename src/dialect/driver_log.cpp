#include "dialect/driver_log.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "glsl/edits.h"

namespace fogbow {
namespace {

struct Explanation {
  const char* symptom;
  Phrase cause;
};

// All three browser engines compile with ANGLE.
constexpr Explanation kExplanations[] = {
    {"reserved word", "driver-reserved"},
    {"ecursive function call", "driver-recursion"},
    {"recisions of uniform", "driver-precision"},
};

// Takes "12:" off the front of `text`.
int take_number(std::string_view& text) {
  const size_t colon = text.find(':');
  const std::optional<double> number = colon == text.npos ? std::nullopt : to_number(text.substr(0, colon));
  if (number) text.remove_prefix(colon + 1);
  return static_cast<int>(std::clamp(number.value_or(0), 0.0, 1e9));
}

}  // namespace

void report_driver_log(std::string_view log, Diagnostics& diagnostics) {
  // ANGLE writes "ERROR: 0:12: 'x' : undeclared identifier".
  constexpr std::string_view kPrefix = "ERROR: ";
  for (std::string_view entry : split(log, '\n')) {
    if (entry.starts_with("WARNING")) continue;
    if (entry.starts_with(kPrefix)) entry.remove_prefix(kPrefix.size());
    const int file = take_number(entry), line = take_number(entry);
    const std::string message = glsl::without_prefixes(entry.substr(entry.starts_with(' ')));
    const auto known = std::ranges::find_if(
        kExplanations, [&](const Explanation& each) { return message.contains(each.symptom); });
    if (message.size() > 1)
      diagnostics.error({line, file}, known == std::end(kExplanations) ? "verbatim" : known->cause,
                        {message});
  }
  if (!diagnostics.failed()) diagnostics.error(0, "not-compiled");
}

}  // namespace fogbow

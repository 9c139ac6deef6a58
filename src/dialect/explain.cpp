// Puts a cause to the compiler's more cryptic messages. All three browser engines compile with ANGLE, so
// these are its words.
#include "dialect/adapt.h"
#include "syntax/edits.h"

namespace fogbow {
namespace {

constexpr Phrase kConversion = "driver-conversion";

struct Explanation {
  std::string_view symptom;
  Phrase cause;
};

constexpr Explanation kExplanations[] = {
    {"'texture' : no matching overloaded function", "driver-texture"},
    {"no matching overloaded function", "driver-overload"},
    {"function return is not matching type", "driver-return"},
    {"dimension mismatch", "driver-dimensions"},
    {"undeclared identifier", "driver-undeclared"},
    {"Missing main", "driver-no-main"},
    {"syntax error", "driver-syntax"},
    {"reserved word", "driver-reserved"},
    {"built-in function", "driver-built-in"},
    {"assigning non-constant to", "driver-const"},
    {"l-value required", "driver-read-only"},
    {"ecursive function call", "driver-recursion"},
    {"does not match any VERTEX varying", "driver-varying"},
};

const Phrase* cause_of(std::string_view message) {
  const auto says = [message](std::string_view words) { return message.contains(words); };
  const bool mixes_types =
      says("cannot convert") || says("wrong operand types") || says("mismatching ternary");
  const bool has_integer = says(" int'") || says("'int'") || says(" uint'");
  if (mixes_types && has_integer && (says("float") || says("vec"))) return &kConversion;
  for (const Explanation& explanation : kExplanations) {
    if (says(explanation.symptom)) return &explanation.cause;
  }
  return nullptr;
}

}  // namespace

void explain(int line, std::string_view message, Diagnostics& diagnostics) {
  const std::string plain = without_prefixes(message);
  const Phrase* cause = cause_of(plain);
  diagnostics.error(line, cause ? *cause : "verbatim", {plain});
}

}  // namespace fogbow

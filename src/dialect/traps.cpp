// What compiles but goes wrong.
#include <algorithm>
#include <utility>

#include "dialect/draft.h"
#include "glsl/words.h"
#include "syntax/constants.h"

namespace fogbow {
namespace {

// The comma or bracket that ends the argument at `index`.
int argument_end(const Code& code, int index) {
  while (index < code.size() && !is_one_of(code[index].text, ", ) ] } ;"))
    index = std::max(index, code[index].partner) + 1;
  return index;
}

}  // namespace

void warn_of_traps(Draft& draft) {
  const Code& code = draft.code;
  bool fetched = false;
  for (int i = 0; i < code.size(); ++i) {
    if (code[i + 1].text != "(" || code[i].binding != kNone) continue;
    if (code[i].text == "texelFetch" && code[i + 2].text.starts_with("iChannel") &&
        code[i + 2].binding == kNone && !std::exchange(fetched, true)) {
      draft.diagnostics.warn(code[i].line, "texel-fetch", {code[i + 2].text});
    }
    if (code[i].text != "smoothstep") continue;
    const int comma = argument_end(code, i + 2);
    const auto low = constant_value(code, i + 2, comma);
    const auto high = constant_value(code, comma + 1, argument_end(code, comma + 1));
    if (!low || !high || *low < *high) continue;
    constexpr Phrase kReversed = "smoothstep-reversed";
    constexpr Phrase kEqual = "smoothstep-equal";
    draft.diagnostics.warn(code[i].line, *low == *high ? kEqual : kReversed);
  }
}

}  // namespace fogbow

#include "dialect/adapt.h"

#include <algorithm>

#include "dialect/draft.h"

namespace fogbow {
namespace {

// Erases the variables that passes removed, with their commas, and a declaration that is left empty.
void erase_removed(Draft& draft) {
  const Code& code = draft.code;
  int start = kNone;
  bool any_kept = false;
  for (const Declaration& declaration : code.declarations) {
    if (!code.is_global(declaration)) continue;
    if (declaration.start != start) any_kept = false;
    start = declaration.start;
    if (!draft.removed.contains(declaration.name)) {
      any_kept = true;
    } else if (any_kept) {
      draft.edits.erase(code, declaration.name - 1, declaration.end - 1);
    } else {
      const bool is_last = code[declaration.end].text != ",";
      draft.edits.erase(code, is_last ? start : declaration.name, declaration.end);
    }
  }
}

std::string lines_of(const std::vector<Draft::Addition>& additions, Stages all) {
  std::string text;
  for (const auto& [stages, lines] : additions) {
    text += stages == all ? lines + "\n"
                          : fill("#if{0}def VERTEX\n{1}\n#endif\n", {stages == kVertex ? "" : "n", lines});
  }
  return text;
}

}  // namespace

Job<Adapted> adapt(std::string source) {
  Diagnostics diagnostics;
  const std::string cleaned = clean_characters(source, diagnostics);
  co_await kPause;
  Job<Code> reading = read_code(cleaned);
  while (reading.advance()) co_await kPause;
  Draft draft(reading.finish(), diagnostics);
  for (const auto pass :
       {refuse_paste_faults, refuse_other_languages, adapt_directives, adapt_names, adapt_desktop_syntax,
        declare_inputs, adapt_defaults, defer_initialisers, add_entry_point, warn_of_traps, erase_removed}) {
    if (!diagnostics.failed()) pass(draft);
    co_await kPause;
  }

  Adapted adapted{.diagnostics = diagnostics};
  if (draft.needs_preamble || !draft.header.empty()) {
    adapted.text = "#version 300 es\nprecision highp float;\nprecision highp int;\n" +
                   lines_of(draft.header, draft.code.stages);
    adapted.lead_lines = static_cast<int>(std::ranges::count(adapted.text, '\n'));
    for (const Directive& directive : draft.code.directives) {
      if (directive.name == "version") draft.edits.erase(directive);
    }
  }
  adapted.text += draft.edits.apply(cleaned);
  if (!draft.footer.empty()) adapted.text += "\n" + lines_of(draft.footer, draft.code.stages);
  co_return adapted;
}

}  // namespace fogbow

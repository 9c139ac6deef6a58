// Checks what the two stages pass between them. A driver would too, but only as it links, and with no line.
#include "glsl/edits.h"
#include "parser/pair.h"

namespace fogbow {
namespace {

using glsl::Storage;
using glsl::Symbol;

std::string type_of(const Symbol& varying) {
  return fill("{0}{1}", {varying.flat ? "flat " : "", varying.type.name()});
}

}  // namespace

void check_varyings(const Pair& pair, Diagnostics& diagnostics) {
  Map<std::string_view, const Symbol*> outputs;
  std::string names;
  for (const Symbol* global : pair.vertex.shader.globals()) {
    if (global->storage != Storage::out) continue;
    outputs[global->name] = global;
    append_listed(names, glsl::without_prefixes(global->name));
  }
  for (const Symbol* input : pair.fragment.shader.globals()) {
    if (input->storage != Storage::in) continue;
    const std::string name = glsl::without_prefixes(input->name);
    const Symbol* output = outputs.value_or(input->name, nullptr);
    if (!output && input->uses > 0)
      diagnostics.error(input->place, "varying-missing", {name, names.empty() ? "—" : names.c_str()});
    if (output && type_of(*output) != type_of(*input))
      diagnostics.error(input->place, "varying-type", {name, type_of(*input), type_of(*output)});
  }
}

}  // namespace fogbow

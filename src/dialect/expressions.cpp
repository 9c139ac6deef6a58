// What desktop GLSL allows in an expression and ES 3.00 does not, and what compiles but goes wrong.
#include <algorithm>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

using glsl::Node;

// ES 3.00 takes `1.0f`, but neither `1f` nor `1.0lf`.
void adapt_literal(Draft& draft, const Node& node) {
  std::string_view digits = node.text;
  if (node.type != glsl::kFloat || (!digits.ends_with('f') && !digits.ends_with('F'))) return;
  const bool is_double = digits.ends_with("lf") || digits.ends_with("LF");
  digits.remove_suffix(is_double ? 2 : 1);
  const bool is_whole = digits.find_first_of(".eE") == digits.npos;
  if (is_double || is_whole) draft.respell(node.token, fill("{0}{1}", {digits, is_whole ? ".0" : ""}));
}

void adapt_double(Draft& draft, const Node& node) {
  if (!node.text.starts_with('d') || node.type.structure) return;
  const std::string single = glsl::type_named(node.text).name();
  draft.edits.replace(node.token, single);
  draft.note(node.place, "no-double", {node.text, single});
}

void adapt_braces(Draft& draft, const Node& node) {
  const std::string element = node.type.structure
                                  ? std::string(draft.name_of(*node.type.structure))
                                  : (node.type.is_array() ? node.type.element() : node.type).name();
  draft.edits.replace(node.first, fill("{0}{1}(", {element, node.type.is_array() ? "[]" : ""}));
  draft.edits.replace(node.last, ")");
  if (draft.edits.text_of(node.last - 1) == ",") draft.edits.replace(node.last - 1, "");
  draft.note(node.place, "braces-replaced");
}

void check_smoothstep(Draft& draft, const Node& call) {
  const std::vector<double>&low = call[0].value, &high = call[1].value;
  if (low.empty() || low.size() != high.size() || low[0] < high[0]) return;
  draft.diagnostics.warn(call.place, low[0] == high[0] ? "smoothstep-equal" : "smoothstep-reversed");
}

}  // namespace

void adapt_expressions(Draft& draft) {
  using enum Node::Kind;
  for (const Node& node : draft.shader.nodes) {
    if (node.kind == conversion) {
      draft.edits.wrap(node, fill("{0}(", {node.type.name()}), ")");
      draft.note(node.place, "converted", {node[0].type.name(), node.type.name()});
    } else if (node.kind == literal) {
      adapt_literal(draft, node);
    } else if (node.kind == construct && node.text == "{") {
      adapt_braces(draft, node);
    } else if (node.kind == type || node.kind == construct) {
      adapt_double(draft, node);
    } else if (node.kind == swizzle && node[0].type.is_scalar()) {
      draft.edits.erase(node.token - 1, node.token);
      if (node.type.is_vector()) draft.edits.wrap(node, fill("{0}(", {node.type.name()}), ")");
    } else if (node.kind == length && !node[0].type.is_array() && !node.value.empty()) {
      draft.edits.remove(node);
      draft.edits.replace(node.token, static_cast<int>(node.value[0]));
    } else if (node.kind == label && node.parent->children.back() == &node) {
      draft.edits.wrap(node, "", " break;");
    } else if (node.kind == call && node.text == "smoothstep" && !node.symbol) {
      check_smoothstep(draft, node);
    }
  }
}

}  // namespace fogbow

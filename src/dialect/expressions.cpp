// What desktop GLSL allows in an expression and ES 3.00 does not, and what compiles but goes wrong.
#include <algorithm>

#include "base/word_set.h"
#include "dialect/port.h"

namespace fogbow {
namespace {

using glsl::Node;

// ES 3.00 takes `1.0f`, but neither `1f` nor `1.0lf`.
void adapt_literal(Port& port, const Node& node) {
  std::string_view digits = node.text;
  if (node.type != glsl::kFloat || (!digits.ends_with('f') && !digits.ends_with('F'))) return;
  const bool is_double = digits.ends_with("lf") || digits.ends_with("LF");
  digits.remove_suffix(is_double ? 2 : 1);
  const bool is_whole = digits.find_first_of(".eE") == digits.npos;
  if (is_double || is_whole) port.respell(node.token, fill("{0}{1}", {digits, is_whole ? ".0" : ""}));
}

void adapt_double(Port& port, const Node& node) {
  if (!node.text.starts_with('d') || node.type.structure) return;
  const std::string single = glsl::type_named(node.text).name();
  port.edits.replace(node.token, single);
  port.note(node.place, "no-double", {node.text, single});
}

void adapt_braces(Port& port, const Node& node) {
  const std::string element = node.type.structure
                                  ? std::string(port.name_of(*node.type.structure))
                                  : (node.type.is_array() ? node.type.element() : node.type).name();
  port.edits.replace(node.first, fill("{0}{1}(", {element, node.type.is_array() ? "[]" : ""}));
  port.edits.replace(node.last, ")");
  if (port.edits.text_of(node.last - 1) == ",") port.edits.replace(node.last - 1, "");
  port.note(node.place, "braces-replaced");
}

void check_smoothstep(Port& port, const Node& call) {
  const std::vector<double>&low = call[0].value, &high = call[1].value;
  if (low.empty() || low.size() != high.size() || low[0] < high[0]) return;
  port.diagnostics.warn(call.place, low[0] == high[0] ? "smoothstep-equal" : "smoothstep-reversed");
}

}  // namespace

void adapt_expressions(Port& port) {
  using enum Node::Kind;
  for (const Node& node : port.shader.nodes) {
    if (node.kind == conversion) {
      port.edits.wrap(node, fill("{0}(", {node.type.name()}), ")");
      port.note(node.place, "converted", {node[0].type.name(), node.type.name()});
    } else if (node.kind == literal) {
      adapt_literal(port, node);
    } else if (node.kind == construct && node.text == "{") {
      adapt_braces(port, node);
    } else if (node.kind == type || node.kind == construct) {
      adapt_double(port, node);
    } else if (node.kind == swizzle && node[0].type.is_scalar()) {
      port.edits.erase(node.token - 1, node.token);
      if (node.type.is_vector()) port.edits.wrap(node, fill("{0}(", {node.type.name()}), ")");
    } else if (node.kind == length && !node[0].type.is_array() && !node.value.empty()) {
      port.edits.remove(node);
      port.edits.replace(node.token, static_cast<int>(node.value[0]));
    } else if (node.kind == label && node.parent->children.back() == &node) {
      port.edits.wrap(node, "", " break;");
    } else if (node.kind == call && node.text == "smoothstep" && !node.symbol) {
      check_smoothstep(port, node);
    }
  }
}

}  // namespace fogbow

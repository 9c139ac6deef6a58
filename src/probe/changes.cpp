#include "probe/changes.h"

#include <algorithm>

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;
using glsl::Type;

// WebGL allows neither void nor anything with an array in it beside a comma.
bool fits_in_sequence(const Type& type) {
  if (type.is_array() || type == glsl::kVoid) return false;
  return !type.structure || std::ranges::all_of(type.structure->members, fits_in_sequence, &Symbol::type);
}

bool is_child(const Node& node, Node::Kind parent, size_t index) {
  return node.parent->kind == parent && node.parent->children[index] == &node;
}

bool is_value_used(const Node& node) {
  using enum Node::Kind;
  const Node& parent = *node.parent;
  if (parent.kind == sequence) return parent.children.back() == &node && is_value_used(parent);
  if (parent.kind == group) return is_value_used(parent);
  return parent.kind != expression && !is_child(node, for_loop, 2);
}

// Without the components or columns that it picks.
const Node* whole_target(const Node* node) {
  using enum Node::Kind;
  while (node->kind == group || node->kind == swizzle || (node->kind == index && !(*node)[0].type.is_array()))
    node = node->children[0];
  return node;
}

class Hooks {
  using enum Node::Kind;

 public:
  Hooks(const glsl::Shader& shader, const Node& function, glsl::Edits& edits,
        const std::function<Notes(const Change&)>& notes_for)
      : shader_(shader), function_(function), edits_(edits), notes_for_(notes_for) {}

  void enter() {
    Notes notes;
    for (const Symbol* each : function_.symbol->members) {
      const Change::Kind kind = each->storage == Storage::out ? Change::Kind::unset : Change::Kind::argument;
      if (!each->name.empty()) notes.append_range(ask(kind, each->place, each, whole(*each)));
    }
    edits_.wrap(function_.body()->first, "", as_statements(notes));
  }

  void visit(const Node& node) {
    if (node.kind == assignment || node.kind == increment)
      after(node, notes_for_target(Change::Kind::assignment, node[0]));
    if (node.kind == call) after(node, notes_for_outputs(node));
    if (node.kind == declaration && node.parent->kind != structure) declare(node);
    if (node.kind == jump) leave(node);
  }

 private:
  Notes ask(Change::Kind kind, Place place, const Symbol* variable, Piece value) const {
    return notes_for_({kind, place, function_.symbol, variable, std::move(value)});
  }

  static std::string temporary_for(const Node& node, std::string_view use) {
    return fill("Fogbow_{0}{1}", {use, std::to_string(node.token)});
  }

  // At file scope, where no variable hides the name of a type. GLSL has no recursion, so one is enough.
  void declare_temporary(const Type& type, std::string_view name) {
    const bool has_precision = type.is_integral() || type.base == glsl::Base::real;
    edits_.wrap(function_, fill("{0}{1} {2}; ", {has_precision ? "highp " : "", type.name(), name}), "");
  }

  // An index that is not constant is read from a temporary, and its node added to `computed`.
  static Piece path_of(const Node& node, std::vector<const Node*>& computed) {
    if (node.kind == name) return whole(*node.symbol);
    Piece path = path_of(node[0], computed);
    path.type = node.type;
    if (node.kind == member) {
      path.code += fill(".{0}", {node.text});
      path.name += "." + glsl::without_prefixes(node.text);
    } else if (node.kind == index && node[1].value.size() == 1) {
      const std::string subscript = fill("[{0}]", {std::to_string(static_cast<long long>(node[1].value[0]))});
      path.code += subscript;
      path.name += subscript;
    } else if (node.kind == index) {
      path.name += "[{" + std::to_string(path.indices.size()) + "}]";
      path.indices.push_back(temporary_for(node, "index"));
      path.code += fill("[{0}]", {path.indices.back()});
      computed.push_back(&node);
    }
    return path;
  }

  Notes notes_for_target(Change::Kind kind, const Node& target) {
    if (!target.variable()) return {};
    std::vector<const Node*> computed;
    const Place place = shader_.source.tokens[target.first].place;
    Notes notes = ask(kind, place, target.variable(), path_of(*whole_target(&target), computed));
    if (notes.empty()) return notes;
    for (const Node* each : computed) {
      const std::string kept = temporary_for(*each, "index");
      declare_temporary(glsl::kInt, kept);
      edits_.wrap(each->token, "", fill("{0} = int((", {kept}));
      edits_.wrap(each->last, "))", "");
    }
    return notes;
  }

  Notes notes_for_outputs(const Node& node) {
    Notes notes;
    for (size_t i = 0; i < node.children.size(); ++i) {
      if (node.symbol ? node.symbol->members[i]->storage >= Storage::out : node.text == "modf" && i == 1)
        notes.append_range(notes_for_target(Change::Kind::written_back, node[i]));
    }
    return notes;
  }

  // Runs `notes` as soon as an expression has been evaluated.
  void after(const Node& node, const Notes& notes) {
    if (notes.empty()) return;
    if (node.parent->kind == expression) {
      edits_.wrap(*node.parent, "", as_statements(notes));
      return make_room(*node.parent);
    }
    if (!fits_in_sequence(node.type)) return;
    std::string listed;
    for (const std::string& note : notes) listed += ", " + note;
    if (!is_value_used(node)) return edits_.wrap(node, "(", listed + ")");
    if (node.type.structure && !node.type.structure->global) return;
    const std::string kept = temporary_for(node, "value");
    declare_temporary(node.type, kept);
    edits_.wrap(node, fill("({0} = (", {kept}), fill("){0}, {1})", {listed, kept}));
  }

  // For a statement that has become several. That which starts a `for` moves out of its brackets.
  void make_room(const Node& statement) {
    const Node& parent = *statement.parent;
    if (is_child(statement, for_loop, 0)) {
      edits_.replace(parent.first, "{");
      edits_.replace(parent.first + 1, "");
      edits_.wrap(statement, "", " for (;");
      edits_.wrap(parent, "", " }");
    } else if (parent.kind != block) {
      edits_.wrap(statement, "{ ", " }");
    }
  }

  // `float a = 1.0, b = a;` becomes two declarations, each with its notes.
  void declare(const Node& node) {
    const bool is_condition = shader_.source.tokens[node.last].text != ";";
    const bool defines_struct = !node[0].children.empty() && node[0][0].kind == structure;
    std::string type;
    for (int token = node.first; token <= node[0].last; ++token)
      type += fill(" {0}", {edits_.text_of(token)});

    Notes waiting;
    bool hooked = false;
    for (const Node* each : std::span(node.children).subspan(1)) {
      const Node* initialiser = each->initialiser();
      const Change::Kind kind = initialiser ? Change::Kind::declaration : Change::Kind::unset;
      Piece value = whole(*each->symbol);
      if (is_condition) value.code = temporary_for(*each, "condition");
      waiting.append_range(ask(kind, each->place, each->symbol, value));
      const bool is_last = each == node.children.back();
      if (waiting.empty() || (defines_struct && !is_last)) continue;
      if (is_condition) {
        declare_temporary(glsl::kBool, value.code);
        return edits_.wrap(*initialiser, fill("({0} = ", {value.code}),
                           fill(", {0}, {1})", {waiting[0], value.code}));
      }
      edits_.replace(each->last + 1, ";" + as_statements(waiting) + (is_last ? "" : type + " "));
      waiting.clear();
      hooked = true;
    }
    if (hooked) make_room(node);
  }

  void leave(const Node& node) {
    if (node.text == "discard") {
      const Notes notes =
          ask(Change::Kind::discard, node.place, nullptr, {"true", "discard", glsl::kBool, {}});
      if (!notes.empty()) edits_.replace(node, "{" + as_statements(notes) + " }");
    } else if (!node.children.empty()) {
      const std::string kept = temporary_for(node, "result");
      const Notes notes =
          ask(Change::Kind::returned, node.place, nullptr, {kept, "return", function_.type, {}});
      if (notes.empty()) return;
      declare_temporary(function_.type, kept);
      edits_.replace(node.first, fill("{ {0} = (", {kept}));
      edits_.replace(node.last, fill(");{0} return {1}; }", {as_statements(notes), kept}));
    }
  }

  const glsl::Shader& shader_;
  const Node& function_;
  glsl::Edits& edits_;
  const std::function<Notes(const Change&)>& notes_for_;
};

}  // namespace

std::string as_statements(const Notes& notes) {
  std::string text;
  for (const std::string& note : notes) text += fill(" {0};", {note});
  return text;
}

void hook_changes(const glsl::Shader& shader, const Node& function, glsl::Edits& edits,
                  const std::function<Notes(const Change&)>& notes_for) {
  Hooks hooks(shader, function, edits, notes_for);
  hooks.enter();
  glsl::walk(*function.body(), [&](const Node& node) { hooks.visit(node); });
}

}  // namespace fogbow

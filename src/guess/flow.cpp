#include "guess/flow.h"

#include "glsl/edits.h"
#include "glsl/operators.h"
#include "guess/lineage.h"

namespace fogbow::guess {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;

constexpr int kMostSteps = 100'000;
constexpr int kDeepest = 200;  // of nodes and calls within each other, for the stack's sake

using Varyings = Map<std::string_view, Lineage>;

class Run {
 public:
  Run(Flow& flow, const glsl::Shader& shader, const Varyings* varyings)
      : flow_(flow), shader_(shader), varyings_(varyings) {
    for (const Symbol* global : shader.globals()) visit(*global->node);
    if (const Symbol* main = shader.function("main")) visit(*main->node->body());
  }

  Varyings outputs() const {
    Varyings written;
    for (const Symbol& symbol : shader_.symbols) {
      const Held* held = symbol.global && symbol.storage == Storage::out ? variables_.find(&symbol) : nullptr;
      if (held && held->is_known) written[symbol.name] = held->lineage;
    }
    return written;
  }
  const Sources& deciding() const { return deciding_; }

 private:
  struct Held {
    Lineage lineage;
    bool is_known = false;  // it was written or read since its declaration
  };

  Lineage& held_by(const Symbol& variable) {
    Held& held = variables_[&variable];
    held.is_known = true;
    return held.lineage;
  }

  Lineage source(const std::string& name, const glsl::Type& type, bool is_attribute) {
    if (!flow_.indices.contains(name)) {
      if (flow_.usages.size() == Sources().size()) return {};
      flow_.indices[name] = static_cast<int>(flow_.usages.size());
      using enum Usage::Kind;
      const bool is_sampler = type.base == glsl::Base::sampler;
      flow_.usages.push_back({.name = name,
                              .kind = is_attribute && type.columns == 1 ? attribute
                                      : is_sampler                      ? sampler
                                      : type.rows > 1                   ? vector
                                                                        : scalar});
    }
    Lineage lineage{.origin = flow_.indices[name]};
    lineage.color_sources = lineage.sources.set(lineage.origin);
    if (type.columns > 1) lineage.factors = {{lineage.origin}};
    if (is_attribute) lineage.samples = {{{0, 0, 0, 1}, {1, 2, 1, 1}}};
    return lineage;
  }

  Lineage read(const Symbol& symbol) {
    if (symbol.global && symbol.storage == Storage::in && varyings_ && !symbol.name.starts_with("gl_")) {
      return varyings_->value_or(symbol.name, {});
    }
    if (symbol.global && (symbol.storage == Storage::uniform || symbol.storage == Storage::in))
      return source(glsl::without_prefixes(symbol.name), symbol.type, symbol.storage == Storage::in);
    return held_by(symbol);
  }

  // A member of a uniform is a source of its own, however the struct was handed on.
  Lineage member(const Node& node, const Lineage& owner) {
    if (owner.origin < 0 || !structs_[owner.origin]) return owner;
    const Lineage lineage =
        source(fill("{0}.{1}", {flow_.usages[owner.origin].name, glsl::without_prefixes(node.text)}),
               node.type, false);
    return noting_structs(node, lineage);
  }

  Lineage noting_structs(const Node& node, const Lineage& lineage) {
    if (node.type.structure && lineage.origin >= 0) structs_.set(lineage.origin);
    return lineage;
  }

  void assign(const Node& target, const Lineage& lineage) {
    const Symbol* symbol = target.variable();
    if (!symbol) return;
    const bool is_new = !variables_[symbol].is_known;
    Lineage& held = held_by(*symbol);
    if (target.kind == Node::Kind::name && (branches_ == 0 || is_new)) {
      held = lineage;
      return;
    }
    const bool is_swizzle = target.kind == Node::Kind::swizzle;
    Lineage both = merged(flow_, lineage, held);
    both.samples = held.samples;
    if (is_swizzle && (target.text == "a" || target.text == "w")) both.color_sources = held.color_sources;
    for (size_t i = 0; is_swizzle && branches_ == 0 && i < target.text.size() && i < 4; ++i) {
      for (int sample = 0; sample < 2; ++sample)
        both.samples[sample][glsl::component_named(target.text[i])] = lineage.samples[sample][i];
    }
    held = both;
  }

  Lineage call(const Node& node, std::span<const Lineage> arguments) {
    const Symbol& function = *node.symbol;
    if (!function.node->body() || arguments.size() != function.members.size()) return {};
    for (size_t i = 0; i < arguments.size(); ++i) held_by(*function.members[i]) = arguments[i];
    std::optional<Lineage> outer = std::exchange(returned_, {});
    visit(*function.node->body());
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (function.members[i]->storage > Storage::in) assign(node[i], Lineage(held_by(*function.members[i])));
    }
    return std::exchange(returned_, std::move(outer)).value_or(Lineage());
  }

  // A statement that may not run, or may run again.
  void branch(const Node& node) {
    ++branches_;
    for (const Node* child : node.children) {
      const Lineage lineage = visit(*child);
      if (child->is_expression()) deciding_ |= lineage.sources;
    }
    --branches_;
  }

  Lineage combine(const Node& node, std::span<const Lineage> operands) {
    using enum Node::Kind;
    switch (node.kind) {
      case name:
        return node.symbol->storage == Storage::uniform ? noting_structs(node, read(*node.symbol))
                                                        : read(*node.symbol);
      case member: return this->member(node, operands[0]);
      case swizzle: return swizzled(flow_, node, operands[0]);
      case construct: return constructed(flow_, node, operands);
      case call: return node.symbol ? this->call(node, operands) : called_built_in(flow_, node, operands);
      case binary: return operated(flow_, node, operands[0], operands[1], shader_.source.stage);
      case assignment: {
        const Lineage lineage = node.text == "="
                                    ? operands[1]
                                    : operated(flow_, node, operands[0], operands[1], shader_.source.stage);
        assign(node[0], lineage);
        return lineage;
      }
      case select: deciding_ |= operands[0].sources; return merged(flow_, operands[1], operands[2]);
      case index: {
        Lineage element = operands[0];
        element.color_sources = element.sources |= operands[1].sources;
        if (!node[0].type.is_array()) element.samples = {Lineage::kUnknown, Lineage::kUnknown};
        if (node[0].type.is_matrix()) element.factors.clear();
        return element;
      }
      case unary: {
        Lineage result = operands[0];
        if (node.text != "-") return result;
        result.negated = !result.negated;
        for (Lineage::Numbers& sample : result.samples) {
          for (double& number : sample) number = -number;
        }
        return result;
      }
      case declarator:
        variables_[node.symbol] = node.initialiser() ? Held{operands.back(), true} : Held();
        return {};
      case jump:
        if (!operands.empty()) returned_ = returned_ ? merged(flow_, *returned_, operands[0]) : operands[0];
        return {};
      default: return node.is_expression() && !operands.empty() ? operands.back() : Lineage();
    }
  }

  Lineage visit(const Node& node) {
    if (node.is_expression() && node.constant) return constant(node);
    if (++steps_ > kMostSteps || depth_ == kDeepest || node.kind == Node::Kind::type) return {};
    ++depth_;
    std::vector<Lineage> operands;
    if (node.kind >= Node::Kind::if_else && node.kind <= Node::Kind::switch_on) {
      branch(node);
    } else {
      for (const Node* child : node.children) {
        // What is only written to has not been read.
        const bool is_target = node.text == "=" && operands.empty() && child->is_expression();
        operands.push_back(is_target ? Lineage() : visit(*child));
      }
    }
    const Lineage lineage = combine(node, operands);
    --depth_;
    return lineage;
  }

  Flow& flow_;
  const glsl::Shader& shader_;
  const Varyings* varyings_;  // null in the first stage
  Map<const Symbol*, Held> variables_;
  std::optional<Lineage> returned_;
  Sources structs_;
  Sources deciding_;
  int branches_ = 0;
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace

int Flow::find(std::string_view name) const { return indices.value_or(name, -1); }

const Usage& Flow::usage(std::string_view name) const {
  static const Usage kNone;
  const int index = find(name);
  return index < 0 ? kNone : usages[index];
}

bool Flow::among(const Sources& sources, std::string_view name) const {
  const int index = find(name);
  return index >= 0 && sources[index];
}

Flow follow(const glsl::Shader* vertex, const glsl::Shader& fragment) {
  Flow flow;
  Varyings varyings;
  if (vertex) {
    varyings = Run(flow, *vertex, nullptr).outputs();
    flow.position = varyings["gl_Position"];
    flow.sets_point_size = varyings.contains("gl_PointSize");
    flow.point_size = varyings["gl_PointSize"].sources;
  }
  const Run run(flow, fragment, vertex ? &varyings : nullptr);
  const Varyings outputs = run.outputs();
  for (const Lineage& lineage : outputs.values()) flow.color = merged(flow, flow.color, lineage);
  flow.color.sources |= run.deciding();
  flow.color.color_sources |= run.deciding();
  return flow;
}

}  // namespace fogbow::guess

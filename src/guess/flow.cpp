#include "guess/flow.h"

#include <unordered_map>

#include "glsl/edits.h"
#include "guess/trace.h"

namespace fogbow::guess {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;

constexpr int kMostSteps = 100'000;
constexpr int kDeepest = 200;  // of nodes and calls within each other, for the stack's sake

using Varyings = std::map<std::string_view, Trace>;

class Run {
 public:
  Run(Flow& flow, const glsl::Shader& shader, const Varyings* varyings)
      : flow_(flow), shader_(shader), varyings_(varyings) {
    for (const Symbol* global : shader.globals()) visit(*global->node);
    if (const Symbol* main = shader.function("main")) visit(*main->node->body());
  }

  Varyings outputs() const {
    Varyings written;
    for (const auto& [symbol, trace] : variables_) {
      if (symbol->global && symbol->storage == Storage::out) written[symbol->name] = trace;
    }
    return written;
  }
  const Sources& deciding() const { return deciding_; }

 private:
  Trace source(const std::string& name, const glsl::Type& type, bool is_attribute) {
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
    Trace trace{.origin = flow_.indices[name]};
    trace.color_sources = trace.sources.set(trace.origin);
    if (type.columns > 1) trace.factors = {{trace.origin}};
    if (is_attribute) trace.samples = {{{0, 0, 0, 1}, {1, 2, 1, 1}}};
    return trace;
  }

  Trace read(const Symbol& symbol) {
    if (symbol.global && symbol.storage == Storage::in && varyings_ && !symbol.name.starts_with("gl_")) {
      const auto found = varyings_->find(symbol.name);
      return found == varyings_->end() ? Trace() : found->second;
    }
    if (symbol.global && (symbol.storage == Storage::uniform || symbol.storage == Storage::in))
      return source(glsl::without_prefixes(symbol.name), symbol.type, symbol.storage == Storage::in);
    return variables_[&symbol];
  }

  // A member of a uniform is a source of its own, however the struct was handed on.
  Trace member(const Node& node, const Trace& owner) {
    if (owner.origin < 0 || !structs_[owner.origin]) return owner;
    const Trace trace =
        source(flow_.usages[owner.origin].name + '.' + glsl::without_prefixes(node.text), node.type, false);
    return noting_structs(node, trace);
  }

  Trace noting_structs(const Node& node, const Trace& trace) {
    if (node.type.structure && trace.origin >= 0) structs_.set(trace.origin);
    return trace;
  }

  void assign(const Node& target, const Trace& trace) {
    const Symbol* symbol = target.variable();
    if (!symbol) return;
    const bool is_new = !variables_.contains(symbol);
    Trace& held = variables_[symbol];
    if (target.kind == Node::Kind::name && (branches_ == 0 || is_new)) {
      held = trace;
      return;
    }
    const bool is_swizzle = target.kind == Node::Kind::swizzle;
    Trace both = merged(flow_, trace, held);
    both.samples = held.samples;
    if (is_swizzle && (target.text == "a" || target.text == "w")) both.color_sources = held.color_sources;
    for (size_t i = 0; is_swizzle && branches_ == 0 && i < target.text.size() && i < 4; ++i) {
      for (int sample = 0; sample < 2; ++sample)
        both.samples[sample][component_named(target.text[i])] = trace.samples[sample][i];
    }
    held = both;
  }

  Trace call(const Node& node, std::span<const Trace> arguments) {
    const Symbol& function = *node.symbol;
    if (!function.node->body() || arguments.size() != function.members.size()) return {};
    for (size_t i = 0; i < arguments.size(); ++i) variables_[function.members[i]] = arguments[i];
    std::optional<Trace> outer = std::exchange(returned_, {});
    visit(*function.node->body());
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (function.members[i]->storage > Storage::in) assign(node[i], Trace(variables_[function.members[i]]));
    }
    return std::exchange(returned_, std::move(outer)).value_or(Trace());
  }

  // A statement that may not run, or may run again.
  void branch(const Node& node) {
    ++branches_;
    for (const Node* child : node.children) {
      const Trace trace = visit(*child);
      if (child->is_expression()) deciding_ |= trace.sources;
    }
    --branches_;
  }

  Trace combine(const Node& node, std::span<const Trace> operands) {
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
        const Trace trace = node.text == "="
                                ? operands[1]
                                : operated(flow_, node, operands[0], operands[1], shader_.source.stage);
        assign(node[0], trace);
        return trace;
      }
      case select: deciding_ |= operands[0].sources; return merged(flow_, operands[1], operands[2]);
      case index: {
        Trace element = operands[0];
        element.color_sources = element.sources |= operands[1].sources;
        if (!node[0].type.is_array()) element.samples = {Trace::kUnknown, Trace::kUnknown};
        if (node[0].type.is_matrix()) element.factors.clear();
        return element;
      }
      case unary: {
        Trace result = operands[0];
        if (node.text != "-") return result;
        result.negated = !result.negated;
        for (Trace::Numbers& sample : result.samples) {
          for (double& number : sample) number = -number;
        }
        return result;
      }
      case declarator:
        variables_.erase(node.symbol);
        if (node.initialiser()) variables_[node.symbol] = operands.back();
        return {};
      case jump:
        if (!operands.empty()) returned_ = returned_ ? merged(flow_, *returned_, operands[0]) : operands[0];
        return {};
      default: return node.is_expression() && !operands.empty() ? operands.back() : Trace();
    }
  }

  Trace visit(const Node& node) {
    if (node.is_expression() && node.constant) return constant(node);
    if (++steps_ > kMostSteps || depth_ == kDeepest || node.kind == Node::Kind::type) return {};
    ++depth_;
    std::vector<Trace> operands;
    if (node.kind >= Node::Kind::if_else && node.kind <= Node::Kind::switch_on) {
      branch(node);
    } else {
      for (const Node* child : node.children) {
        // What is only written to has not been read.
        const bool is_target = node.text == "=" && operands.empty() && child->is_expression();
        operands.push_back(is_target ? Trace() : visit(*child));
      }
    }
    const Trace trace = combine(node, operands);
    --depth_;
    return trace;
  }

  Flow& flow_;
  const glsl::Shader& shader_;
  const Varyings* varyings_;  // null in the first stage
  std::unordered_map<const Symbol*, Trace> variables_;
  std::optional<Trace> returned_;
  Sources structs_;
  Sources deciding_;
  int branches_ = 0;
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace

int Flow::find(std::string_view name) const {
  const auto found = indices.find(name);
  return found == indices.end() ? -1 : found->second;
}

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
  for (const auto& [name, trace] : run.outputs()) flow.color = merged(flow, flow.color, trace);
  flow.color.sources |= run.deciding();
  flow.color.color_sources |= run.deciding();
  return flow;
}

}  // namespace fogbow::guess

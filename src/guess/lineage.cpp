#include "guess/lineage.h"

#include <algorithm>
#include <ranges>

#include "base/word_set.h"
#include "glsl/operators.h"

namespace fogbow::guess {
namespace {

using glsl::Node;

constexpr size_t kMostFactors = 8;
constexpr size_t kMostRecorded = 256;

int rank_of(const Flow& flow, const Lineage& lineage) {
  return lineage.origin < 0 ? -1 : static_cast<int>(flow.usages[lineage.origin].kind);
}

bool varies(const Flow& flow, const Lineage& lineage) {
  return rank_of(flow, lineage) == static_cast<int>(Usage::Kind::attribute);
}

void mark(Flow& flow, const Lineage& lineage, bool Usage::* use) {
  if (lineage.origin >= 0) flow.usages[lineage.origin].*use = true;
}

void record(std::vector<Lineage>& lineages, const Lineage& lineage) {
  if (!lineage.factors.empty() && lineages.size() < kMostRecorded) lineages.push_back(lineage);
}

// An unknown operand leaves one that follows an attribute as it is.
void compute(Lineage& result, char symbol, const Node& node, const Lineage& left, const Lineage& right) {
  for (int i = 0; i < 4; ++i) {
    const int l = node[0].type.is_scalar() ? 0 : i, r = node[1].type.is_scalar() ? 0 : i;
    const auto follows = [](const Lineage& each, int at) {
      return std::abs(each.samples[0][at] - each.samples[1][at]) > 0;
    };
    const double neutral = symbol == '+' || symbol == '-' ? 0 : 1;
    for (int sample = 0; sample < 2; ++sample) {
      double a = left.samples[sample][l], b = right.samples[sample][r];
      if (std::isnan(a) && follows(right, r)) a = neutral;
      if (std::isnan(b) && follows(left, l)) b = neutral;
      result.samples[sample][i] = symbol == '+'   ? a + b
                                  : symbol == '-' ? a - b
                                  : symbol == '*' ? a * b
                                                  : a / b;
    }
  }
}

Lineage product_with_matrix(Flow& flow, const Node& node, const Lineage& left, const Lineage& right) {
  // A row vector meets the matrices from left to right, and each transposed.
  const bool is_row = !node[0].type.is_matrix();
  Lineage result = is_row ? left : right;
  std::vector<Factor> more = (is_row ? right : left).factors;
  if (is_row) std::ranges::reverse(more);
  for (Factor& factor : more) {
    factor.transposed ^= is_row;
    if (result.factors.size() < kMostFactors) result.factors.push_back(factor);
  }
  result.color_sources = result.sources = left.sources | right.sources;
  if (!node.type.is_matrix()) record(flow.transformed, result);
  return result;
}

void note_division(Flow& flow, const Lineage& left, const Lineage& right, glsl::Stage stage) {
  mark(flow, right, &Usage::divisor);
  if (left.origin >= 0 && left.origin == flow.find("gl_FragCoord")) mark(flow, right, &Usage::divides_pixels);
  for (size_t i = 0; i < flow.usages.size(); ++i) {
    if (!right.sources[i]) continue;
    Usage& usage = flow.usages[i];
    usage.divided_gain = std::max(usage.divided_gain, left.gain);
    usage.divides_vertex |= stage == glsl::Stage::vertex && varies(flow, left) && !varies(flow, right);
  }
}

void note_difference(Flow& flow, const Lineage& left, const Lineage& right) {
  for (const auto& [point, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    if (rank_of(flow, *point) < static_cast<int>(Usage::Kind::sampler)) continue;
    mark(flow, *other, &Usage::met_point);
    record(flow.lit, *point);
  }
}

double gain_of(const Node& node, const Lineage& lineage) {
  const double first = lineage.samples[0][0];
  return node.type.is_scalar() && first == lineage.samples[1][0] ? first : lineage.gain;
}

}  // namespace

Lineage merged(const Flow& flow, const Lineage& first, const Lineage& second) {
  const auto weight = [&](const Lineage& each) {
    return std::pair(rank_of(flow, each), each.factors.size());
  };
  Lineage result = weight(second) > weight(first) ? second : first;
  result.sources = first.sources | second.sources;
  result.color_sources = first.color_sources | second.color_sources;
  result.is_cosine = first.is_cosine || second.is_cosine;
  result.samples = {Lineage::kUnknown, Lineage::kUnknown};
  return result;
}

Lineage constant(const Node& node) {
  Lineage result;
  for (size_t i = 0; i < node.value.size() && i < 4; ++i)
    result.samples[0][i] = result.samples[1][i] = node.value[i];
  return result;
}

Lineage swizzled(Flow& flow, const Node& node, Lineage vector) {
  if (node.text == "zw") mark(flow, vector, &Usage::second_half);
  const auto samples = vector.samples;
  for (size_t i = 0; i < node.text.size() && i < 4; ++i) {
    for (int sample = 0; sample < 2; ++sample)
      vector.samples[sample][i] = samples[sample][glsl::component_named(node.text[i])];
  }
  vector.at_horizon = node.text.size() == 4 && node.text.ends_with("ww");
  if (node.text.find_first_of("wa") != node.text.npos) vector.color_sources = vector.sources;
  if (node.text == "rgb" || node.text == "xyz") vector.sources = vector.color_sources;
  return vector;
}

Lineage constructed(const Flow& flow, const Node& node, std::span<const Lineage> arguments) {
  Lineage result;
  auto samples = result.samples;
  for (int filled = 0, index = 0; const Lineage& argument : arguments) {
    const Sources earlier = result.color_sources;
    result = merged(flow, result, argument);
    if (filled == 3 && node.type.is_vector()) result.color_sources = earlier;
    const glsl::Type& type = node[index++].type;
    const bool is_spread = arguments.size() == 1 && type.is_scalar();
    for (int i = 0; i < (is_spread ? 4 : type.rows) && filled < 4; ++i, ++filled) {
      for (int sample = 0; sample < 2; ++sample)
        samples[sample][filled] = argument.samples[sample][is_spread ? 0 : i];
    }
  }
  result.samples = samples;
  // A matrix that is made of vectors, such as a tangent frame, turns things in a way that is not followed.
  if (node.type.is_matrix() && !arguments.empty() && !node[0].type.is_matrix()) result.factors.clear();
  return result;
}

Lineage operated(Flow& flow, const Node& node, const Lineage& left, const Lineage& right, glsl::Stage stage) {
  const char symbol = node.text[0];
  const glsl::Type &first = node[0].type, &second = node[1].type;
  if (symbol == '*' && (first.is_matrix() || second.is_matrix()) && !first.is_scalar() && !second.is_scalar())
    return product_with_matrix(flow, node, left, right);

  Lineage result = merged(flow, left, right);
  // Scaling a vector or a matrix does not change what it is.
  if (symbol == '*' && first.is_matrix() != second.is_matrix())
    result.factors = (first.is_matrix() ? left : right).factors;
  if (symbol == '<' || symbol == '>') {
    for (const Lineage* each : {&left, &right}) mark(flow, *each, &Usage::bound);
  }
  if (node.text == "==" && left.origin >= 0 && !node[1].value.empty() &&
      !flow.usages[left.origin].compared_with)
    flow.usages[left.origin].compared_with = node[1].value[0];
  if (!std::string_view("+-*/").contains(symbol)) return result;
  compute(result, symbol, node, left, right);
  if (symbol == '*') result.gain = gain_of(node[0], left) * gain_of(node[1], right);
  if (symbol == '/') note_division(flow, left, right, stage);
  if (symbol == '-' && first.rows >= 3 && second.rows >= 3) note_difference(flow, left, right);
  if (symbol == '+' || symbol == '-') {
    if (varies(flow, left)) mark(flow, right, &Usage::added);
    if (varies(flow, right)) mark(flow, left, &Usage::added);
  }
  return result;
}

Lineage called_built_in(Flow& flow, const Node& node, std::span<const Lineage> arguments) {
  const std::string_view name = node.text;
  Lineage result;
  for (const Lineage& argument : arguments) result = merged(flow, result, argument);
  result.color_sources = result.sources;
  if (arguments.empty()) return result;
  const Lineage &first = arguments.front(), &last = arguments.back();

  if (node[0].type.base == glsl::Base::sampler && arguments.size() > 1) {
    if (node[1].type.rows == 2) mark(flow, arguments[1], &Usage::coordinate);
    if (node[0].type.name() == "samplerCube") {
      if (arguments[1].factors.empty()) mark(flow, arguments[1], &Usage::cube_direction);
      record(flow.sky_rays, arguments[1]);
    }
    return {.origin = first.origin, .sources = result.sources, .color_sources = result.sources};
  }
  for (Factor& factor : result.factors) {
    factor.inverted ^= name == "inverse";
    factor.transposed ^= name == "transpose";
  }
  if (name == "dot" && node[0].type.rows >= 3) {
    for (const Lineage& each : arguments) {
      if (each.origin >= 0 && !flow.usages[each.origin].direction)
        flow.usages[each.origin].points_away = each.negated;
      mark(flow, each, &Usage::direction);
    }
  }
  if (name == "normalize") mark(flow, first, &Usage::normalised);
  if (name == "normalize" && first.negated) record(flow.lit, first);
  if (is_one_of(name, "reflect refract")) mark(flow, arguments[1], &Usage::normalised);
  if (name == "distance" && node[0].type.rows >= 3) note_difference(flow, first, last);
  if (is_one_of(name, "sin cos tan radians")) mark(flow, first, &Usage::angle);
  if (name == "mix") mark(flow, last, &Usage::blends);
  if (name == "pow") mark(flow, last, first.is_cosine ? &Usage::sharpens_cosine : &Usage::exponent);
  // A length or a cosine is no longer a point or a direction.
  if (is_one_of(name, "dot length distance"))
    return {.sources = result.sources, .color_sources = result.sources, .is_cosine = name == "dot"};
  return result;
}

}  // namespace fogbow::guess

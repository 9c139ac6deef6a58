// The rules of types: conversions, operators, constructors and the choice among overloads.
#include <algorithm>

#include "base/word_set.h"
#include "glsl/operators.h"
#include "glsl/parser.h"

namespace fogbow::glsl {
namespace {

constexpr int kNoMatch = 1 << 30;

// Whether some version of GLSL makes this conversion unasked.
bool widens(const Type& from, const Type& to) {
  return from.is_basic() && from.is_integral() && from.base < to.base && to.is_basic() &&
         from.with(to.base) == to;
}

std::string names_of(std::span<const Type> types) {
  std::string list;
  for (const Type& type : types) append_listed(list, type.name());
  return list;
}

std::vector<Type> types_of(const auto& typed) {
  std::vector<Type> types;
  types.reserve(typed.size());
  for (const auto* each : typed) types.push_back(each->type);
  return types;
}

bool are_known(std::span<const Type> types) {
  return std::ranges::all_of(types, [](const Type& type) { return static_cast<bool>(type); });
}

// Whether these fill a scalar, vector or matrix, with no argument left over.
bool fill_exactly(const Type& type, std::span<const Type> arguments) {
  int components = 0;
  for (const Type& argument : arguments) {
    if (!argument.is_basic() || components >= type.components()) return false;
    if (type.is_matrix() && argument.is_matrix() && arguments.size() > 1) return false;
    components += argument.components();
  }
  const bool is_spread =
      arguments.size() == 1 && (components == 1 || (type.is_matrix() && arguments[0].is_matrix()));
  return type.is_basic() && (is_spread || components >= type.components());
}

}  // namespace

bool Parser::converts(const Type& from, const Type& to) const {
  const Source& source = shader_.source;
  const int since = to.base == Base::real ? 120 : 400;
  return widens(from, to) && !source.es && (source.version == 0 || source.version >= since);
}

// The node as that type, if it converts, else as it is.
const Node* Parser::converted(const Node* node, const Type& wanted) {
  if (!converts(node->type, wanted)) return node;
  Node& outer = make(conversion, node->first, node->token, {node}, wanted);
  outer.last = node->last;
  return folded(outer);
}

const Node* Parser::required(const Node* node, const Type& wanted) {
  node = converted(node, wanted);
  if (node->type && wanted && node->type != wanted) {
    error(node->place, widens(node->type, wanted) ? "no-conversion" : "wrong-type",
          {node->type.name(), wanted.name()});
  }
  return node;
}

void Parser::unify(const Node*& left, const Node*& right) {
  left = converted(left, left->type.with(right->type.base));
  right = converted(right, right->type.with(left->type.base));
}

void Parser::require_writable(const Node& node) {
  const Symbol* symbol = node.variable();
  if (!node.type) return;
  if (!symbol) return error(node.place, "not-a-variable");
  const bool is_input = symbol->storage == Storage::in && symbol->kind != Symbol::Kind::parameter;
  if (is_input || symbol->storage == Storage::uniform || symbol->storage == Storage::constant)
    error(node.place, "read-only", {symbol->name});
}

const Node* Parser::make_unary(int first, int token, const Node* operand) {
  const bool steps = shader_.source.tokens[token].text.size() == 2;
  Node& node = make(steps ? increment : unary, first, token, {operand}, operand->type);
  if (steps) require_writable(*operand);
  const Type& given = operand->type;
  const bool fits = node.text == "!" ? given == kBool
                                     : given.is_basic() && given.base != Base::boolean &&
                                           (node.text != "~" || given.is_integral());
  if (given && !fits) error(node.place, "operand-type", {node.text, given.name()});
  if (!fits) node.type = {};
  return folded(node);
}

const Node* Parser::make_binary(int token, const Node* left, const Node* right) {
  const std::string_view symbol = shader_.source.tokens[token].text;
  const Type before[] = {left->type, right->type};
  if (!is_one_of(symbol, "<< >>")) unify(left, right);
  Node& node = make(binary, left->first, token, {left, right}, result_of(symbol, left->type, right->type));
  if (!node.type && are_known(before)) {
    const Base wider = std::max(before[0].base, before[1].base);
    const bool lacks_conversion =
        (widens(before[0], before[0].with(wider)) || widens(before[1], before[1].with(wider))) &&
        result_of(symbol, before[0].with(wider), before[1].with(wider));
    error(node.place, lacks_conversion ? "operands-no-conversion" : "operand-types",
          {symbol, before[0].name(), before[1].name()});
  }
  return folded(node);
}

const Node* Parser::make_assignment(int token, const Node* target, const Node* value) {
  const Token& sign = shader_.source.tokens[token];
  const std::string_view symbol = sign.text.substr(0, sign.text.size() - 1);
  const Type& held = target->type;
  require_writable(*target);
  if (symbol.empty()) {
    value = required(value, held);
  } else if (held && value->type) {
    const Type given = value->type, widened = given.with(held.base);
    if (!is_one_of(symbol, "<< >>")) value = converted(value, widened);
    if (result_of(symbol, held, value->type) != held) {
      const bool lacks_conversion = widens(given, widened) && result_of(symbol, held, widened) == held;
      error(sign.place, lacks_conversion ? "operands-no-conversion" : "operand-types",
            {sign.text, held.name(), given.name()});
    }
  }
  return &make(assignment, target->first, token, {target, value}, held);
}

const Node* Parser::make_index(int token, const Node* array, const Node* subscript) {
  if (!subscript->type.is_integral() || !subscript->type.is_scalar()) subscript = required(subscript, kInt);
  Node& node = make(index, array->first, token, {array, subscript});
  if (array->type.is_array() || array->type.rows > 1) {
    node.type = array->type.element();
  } else if (array->type) {
    error(node.place, "operand-type", {"[]", array->type.name()});
  }
  return folded(node);
}

const Node* Parser::make_construct(int token, Type made, Nodes arguments) {
  const std::vector<Type> given = types_of(arguments);
  const int count = static_cast<int>(arguments.size());
  if (made.structure) count_use(*made.structure);
  if (made.length < 0 && count > 0) made.length = count;
  const bool is_aggregate = made.is_array() || made.structure;
  const bool fits = !is_aggregate
                        ? fill_exactly(made, given)
                        : count == (made.is_array() ? made.length : std::ssize(made.structure->members));
  for (int i = 0; i < count && fits && is_aggregate; ++i)
    arguments[i] =
        required(arguments[i], made.is_array() ? made.element() : made.structure->members[i]->type);
  Node& node = make(construct, token, token, arguments, made);
  if (!fits && made && are_known(given)) error(node.place, "no-constructor", {made.name(), names_of(given)});
  return fits ? folded(node) : &node;
}

// How many of the arguments have to be converted.
int Parser::cost_of(const Signature& signature, std::span<const Type> arguments) const {
  if (signature.parameters.size() != arguments.size()) return kNoMatch;
  int cost = 0;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == signature.parameters[i]) continue;
    if (!converts(arguments[i], signature.parameters[i])) return kNoMatch;
    ++cost;
  }
  return cost;
}

// Of equally good overloads, the author's comes before the host's, and that before the built-in one.
const Node* Parser::make_call(int token, Nodes arguments) {
  const Token& callee = shader_.source.tokens[token];
  const std::vector<Type> given = types_of(arguments);
  Signature best;
  const Symbol* chosen = nullptr;
  int least = kNoMatch;
  bool exists = is_built_in_function(callee.text), lacks_conversion = false;
  const auto consider = [&](Signature signature, const Symbol* symbol) {
    exists = true;
    const int cost = cost_of(signature, given);
    lacks_conversion |= std::ranges::equal(given, signature.parameters, [](const Type& from, const Type& to) {
      return from == to || widens(from, to);
    });
    if (cost >= least) return;
    least = cost;
    best = std::move(signature);
    chosen = symbol;
  };
  for (const Symbol* symbol = look_up(callee.text); symbol; symbol = symbol->hides) {
    if (symbol->kind != Symbol::Kind::function) continue;
    exists = true;
    if (symbol->members.size() == given.size()) consider({symbol->type, types_of(symbol->members)}, symbol);
  }
  for (Signature& signature : built_in_overloads(callee.text, given)) consider(std::move(signature), nullptr);

  if (!exists) {
    report_undeclared(callee, true);
  } else if (!are_known(given)) {
    best = {};
  } else if (least == kNoMatch) {
    error(callee.place, lacks_conversion ? "overload-no-conversion" : "no-overload",
          {callee.text, names_of(given)});
  }
  for (size_t i = 0; i < best.parameters.size(); ++i) {
    const bool is_written =
        chosen ? chosen->members[i]->storage >= Storage::out : callee.text == "modf" && i == 1;
    arguments[i] = converted(arguments[i], best.parameters[i]);
    if (is_written) require_writable(*arguments[i]);
  }
  Node& node = make(call, token, token, arguments, best.result);
  node.symbol = best.result ? chosen : nullptr;
  if (node.symbol) count_use(*chosen);
  return folded(node);
}

}  // namespace fogbow::glsl

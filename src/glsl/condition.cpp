// Evaluates the expression of an #if.
#include "base/word_set.h"
#include "glsl/macros.h"
#include "glsl/operators.h"

namespace fogbow::glsl {
namespace {

struct IntegerExpression {
  Tokens rest;
  std::vector<Token>& undefined;
  bool malformed = false;

  Token take() {
    if (rest.empty()) return {};
    const Token token = rest[0];
    rest = rest.subspan(1);
    return token;
  }

  double operand(int depth) {
    const Token token = depth < kDeepestMacroCall ? take() : Token();
    if (is_one_of(token.text, "+ - ! ~")) return apply_unary(token.text, operand(depth + 1), Base::integer);
    if (token.text == "(") {
      const double value = binary(1, depth + 1);
      malformed |= take().text != ")";
      return value;
    }
    if (token.is_word()) {
      undefined.push_back(token);
      return 0;
    }
    const Literal literal = token.kind == Token::Kind::number ? read_literal(token.text) : Literal();
    malformed |= literal.base != Base::integer && literal.base != Base::natural;
    return malformed ? 0 : literal.value;
  }

  double binary(int weakest, int depth) {
    double left = operand(depth);
    while (!malformed && !rest.empty() && precedence_of(rest[0].text) >= weakest) {
      const std::string_view symbol = take().text;
      const size_t known = undefined.size();
      const double right = binary(precedence_of(symbol) + 1, depth + 1);
      // As in `defined(N) && N > 1`.
      if (symbol == (left == 0 ? "&&" : "||")) undefined.resize(known);
      left = apply_binary(symbol, left, right, Base::integer).value_or(0);
    }
    return left;
  }
};

}  // namespace

bool Macros::holds(Tokens condition, Place place, std::vector<Token>& undefined) {
  std::vector<Token> tokens;
  in_condition_ = true;
  expand(condition, tokens);
  in_condition_ = false;
  IntegerExpression expression{tokens, undefined};
  const double value = expression.binary(1, 0);
  if (!gave_up_ && (expression.malformed || !expression.rest.empty()))
    diagnostics_.error(place, "bad-condition");
  return value != 0;
}

}  // namespace fogbow::glsl

// GLSL's literals and operators: how they bind, which types they take, and what they make of numbers.
#pragma once

#include <optional>
#include <string_view>

#include "glsl/type.h"

namespace fogbow::glsl {

struct Literal {
  Base base = Base::unknown;  // if the text is no number
  double value = 0;
};

// `12`, `0xFFu`, `1.5e3`, `2f`, `1.0lf`.
Literal read_literal(std::string_view text);

// From 0 to 3, for a letter of a swizzle.
int component_named(char letter);

// From 1 for || to 11 for *, or 0 for anything that is no binary operator.
int precedence_of(std::string_view symbol);

// The type of `left symbol right`, with no conversions. Unknown if there is no such operation.
Type result_of(std::string_view symbol, const Type& left, const Type& right);

// `value` as a variable of that base holds it: rounded to 32 bits, truncated and wrapped, or 0 or 1.
double stored_as(Base base, double value);

// For operands of that base. Nothing where the result is undefined.
double apply_unary(std::string_view symbol, double operand, Base base);
std::optional<double> apply_binary(std::string_view symbol, double left, double right, Base base);

}  // namespace fogbow::glsl

#include "glsl/operators.h"

#include <cfloat>
#include <cmath>

#include "base/numbers.h"
#include "base/word_set.h"

namespace fogbow::glsl {
namespace {

constexpr WordSet kLevels[] = {"||",    "^^",        "&&",    "|",   "^",    "&",
                               "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

Literal read_integer(std::string_view digits, Base base) {
  const bool hexadecimal = digits.size() > 2 && digits[0] == '0' && (digits[1] | 0x20) == 'x';
  const int radix = hexadecimal ? 16 : digits.starts_with('0') ? 8 : 10;
  const std::optional<double> value = read_digits(digits.substr(hexadecimal ? 2 : 0), radix);
  return value ? Literal{base, stored_as(base, *value)} : Literal();
}

std::optional<double> apply_to_integers(std::string_view symbol, int64_t left, int64_t right) {
  const bool shifts = symbol.size() == 2;
  if (shifts ? right < 0 || right > 31 : right == 0 && is_one_of(symbol, "/ %")) return std::nullopt;
  const auto low_bits = [](uint64_t value) { return static_cast<uint32_t>(value); };
  switch (symbol[0]) {
    case '*': return low_bits(static_cast<uint64_t>(left) * right);
    case '<': return low_bits(static_cast<uint64_t>(left) << right);
    case '>': return low_bits(left >> right);
    case '/': return low_bits(left / right);
    case '%': return low_bits(left % right);
    case '&': return low_bits(left & right);
    case '|': return low_bits(left | right);
    default: return low_bits(left ^ right);
  }
}

}  // namespace

Literal read_literal(std::string_view text) {
  if (text.ends_with('u') || text.ends_with('U'))
    return read_integer(text.substr(0, text.size() - 1), Base::natural);
  if (text.contains('x') || text.contains('X') || text.find_first_of(".eEfF") == text.npos)
    return read_integer(text, Base::integer);
  const size_t suffix = text.ends_with("lf") || text.ends_with("LF") ? 2 : (text.back() | 0x20) == 'f';
  const std::optional<double> value = read_decimal(text.substr(0, text.size() - suffix));
  return value ? Literal{Base::real, stored_as(Base::real, *value)} : Literal();
}

int component_named(char letter) {
  return static_cast<int>(std::string_view("xyzwrgbastpq").find(letter) % 4);
}

int precedence_of(std::string_view symbol) {
  // It is asked after every operand, so the commonest answers come first.
  if (is_one_of(symbol, ") , ; =")) return 0;
  for (int level = std::ssize(kLevels); level > 0; --level) {
    if (kLevels[level - 1].contains(symbol)) return level;
  }
  return 0;
}

Type result_of(std::string_view symbol, const Type& left, const Type& right) {
  const auto only_if = [](bool allowed, const Type& type) { return allowed ? type : Type(); };
  if (is_one_of(symbol, "== !=")) return only_if(left == right, kBool);
  if (is_one_of(symbol, "&& || ^^")) return only_if(left == kBool && right == kBool, kBool);
  if (!left.is_basic() || !right.is_basic() || left.base == Base::boolean) return {};
  if (is_one_of(symbol, "<< >>"))
    return only_if(left.is_integral() && right.is_integral() && (right.rows == 1 || right.rows == left.rows),
                   left);
  if (left.base != right.base || (is_one_of(symbol, "% & | ^") && !left.is_integral())) return {};
  if (is_one_of(symbol, "< > <= >=")) return only_if(left.is_scalar() && right.is_scalar(), kBool);
  if (left.is_scalar() || right.is_scalar()) return left.is_scalar() ? right : left;
  if (symbol != "*" || (left.is_vector() && right.is_vector())) return only_if(left == right, left);
  if (left.is_vector()) return only_if(left.rows == right.rows, vec(right.columns));
  return only_if(left.columns == right.rows, {Base::real, left.rows, right.columns});
}

double stored_as(Base base, double value) {
  if (base == Base::boolean) return value != 0;
  if (base == Base::real) return std::abs(value) > FLT_MAX ? value * HUGE_VAL : static_cast<float>(value);
  const auto bits = static_cast<uint32_t>(std::abs(value) < 1e18 ? static_cast<int64_t>(value) : 0);
  return base == Base::natural ? static_cast<double>(bits) : static_cast<int32_t>(bits);
}

double apply_unary(std::string_view symbol, double operand, Base base) {
  if (symbol == "!") return operand == 0;
  return stored_as(base, symbol == "-" ? -operand : symbol == "~" ? -operand - 1 : operand);
}

std::optional<double> apply_binary(std::string_view symbol, double left, double right, Base base) {
  if (symbol == "&&") return left != 0 && right != 0;
  if (symbol == "||") return left != 0 || right != 0;
  if (symbol == "==") return left == right;
  if (symbol == "!=" || symbol == "^^") return left != right;
  if (symbol == "<" || symbol == ">=") return (left < right) == (symbol == "<");
  if (symbol == ">" || symbol == "<=") return (left > right) == (symbol == ">");
  if (symbol == "+" || symbol == "-") return stored_as(base, symbol == "+" ? left + right : left - right);
  if (base == Base::real) {
    if (symbol == "/" && right == 0) return std::nullopt;
    return stored_as(base, symbol == "*" ? left * right : left / right);
  }
  const auto bits = apply_to_integers(symbol, static_cast<int64_t>(left), static_cast<int64_t>(right));
  return bits ? std::optional(stored_as(base, *bits)) : std::nullopt;
}

}  // namespace fogbow::glsl

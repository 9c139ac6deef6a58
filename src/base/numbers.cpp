#include "base/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.h"

namespace fogbow {
namespace {

// A number of about 100 bits, as a double and what that leaves out. Dekker, A floating-point technique for
// extending the available precision, 1971.
struct Wide {
  double high, low;
};

// The upper 26 bits, so that products of such halves are exact.
double upper_half(double value) { return std::bit_cast<double>(std::bit_cast<uint64_t>(value) >> 27 << 27); }

// What rounding takes from a * b.
double product_error(double a, double b) {
  const double a_high = upper_half(a), a_low = a - a_high, b_high = upper_half(b), b_low = b - b_high;
  return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

// Times ten to that power. Powers up to 1e22 are exact, so it goes in such steps.
double shifted(Wide value, int places) {
  constexpr int kLongestStep = 22;
  for (int step = 0; places != 0; places -= step) {
    step = std::clamp(places, -kLongestStep, kLongestStep);
    double power = 1;
    for (int i = 0; i < std::abs(step); ++i) power *= 10;
    const auto [high, low] = value;
    value.high = step < 0 ? high / power : high * power;
    if (std::isinf(value.high)) return value.high;
    value.low = step < 0 ? (high - value.high * power - product_error(value.high, power) + low) / power
                         : product_error(high, power) + low * power;
  }
  return value.high + value.low;
}

// Takes a sign off the front of `text`.
int take_sign(std::string_view& text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  return is_negative ? -1 : 1;
}

}  // namespace

std::optional<double> read_digits(std::string_view digits, int radix) {
  double value = 0;
  for (const char digit : digits) {
    const int worth = digit <= '9' ? digit - '0' : digit >= 'A' ? (digit | 0x20) - 'a' + 10 : -1;
    if (worth < 0 || worth >= radix) return {};
    value = value * radix + worth;
  }
  return digits.empty() ? std::nullopt : std::optional(value);
}

std::optional<double> read_decimal(std::string_view text) {
  constexpr int64_t kFull = 100'000'000'000'000'000;  // another digit might not fit
  constexpr int kPastAnyDouble = 400;                 // places, either way
  int64_t significand = 0;
  int places = 0;
  bool has_point = false, has_digit = false;
  for (; !text.empty() && (text[0] | 0x20) != 'e'; text.remove_prefix(1)) {
    if (text[0] == '.' && !has_point) {
      has_point = true;
      continue;
    }
    if (text[0] < '0' || text[0] > '9') return {};
    has_digit = true;
    places += (significand >= kFull) - has_point;
    if (significand < kFull) significand = 10 * significand + (text[0] - '0');
  }
  if (!text.empty()) {
    text.remove_prefix(1);
    const int sign = take_sign(text);
    const std::optional<double> exponent = read_digits(text, 10);
    if (!exponent) return {};
    places += sign * static_cast<int>(std::min(*exponent, 1e9));
  }
  if (!has_digit) return {};
  const auto high = static_cast<double>(significand);
  return shifted({high, static_cast<double>(significand - static_cast<int64_t>(high))},
                 std::clamp(places, -kPastAnyDouble, kPastAnyDouble));
}

std::optional<double> to_number(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  const int sign = take_sign(text);
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (!is_hexadecimal && (text.ends_with('f') || text.ends_with('F'))) text.remove_suffix(1);
  const std::optional<double> size = is_hexadecimal ? read_digits(text.substr(2), 16) : read_decimal(text);
  return size && std::isfinite(*size) ? std::optional(sign * *size) : std::nullopt;
}

void append_whole(std::string& text, int64_t number) {
  if (number < 0) text += '-';
  if (number / 10 != 0) append_whole(text, std::abs(number / 10));
  text += static_cast<char>('0' + std::abs(number % 10));
}

std::string number_text(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return value == 0 ? "0" : "inf";
  const double size = std::abs(value);
  // That of the first digit, after rounding.
  int exponent = 0;
  const auto significand = [&] { return std::rint(shifted({size, 0}, digits - 1 - exponent)); };
  while (shifted({size, 0}, -exponent) < 1) --exponent;
  while (significand() >= shifted({1, 0}, digits)) ++exponent;

  const bool is_scientific = exponent < -4 || exponent >= digits;
  const int last_whole = is_scientific ? 0 : exponent;
  std::string all(std::max(-last_whole, 0), '0');
  append_whole(all, static_cast<int64_t>(significand()));
  all.insert(std::max(last_whole, 0) + 1, ".");
  all.resize(all.find_last_not_of('0') + 1);
  if (all.ends_with('.')) all.pop_back();
  return fill(is_scientific ? "{0}{1}e{2}{3}{4}" : "{0}{1}",
              {value < 0 ? "-" : "", all, exponent < 0 ? "-" : "+", std::abs(exponent) < 10 ? "0" : "",
               std::abs(exponent)});
}

std::string number_text(double value) {
  constexpr int kDigitsOfInt = 10;
  if (value == std::floor(value)) return number_text(value, kDigitsOfInt);
  for (int digits = 6; digits < 9; ++digits) {
    std::string text = number_text(value, digits);
    if (static_cast<float>(to_number(text).value_or(0)) == static_cast<float>(value)) return text;
  }
  return number_text(value, kDigitsOfInt);
}

}  // namespace fogbow

// Numbers to text and back. A shader's numbers end as floats, so these do without the arithmetic of 128 bits
// by which strtod and printf round a double's last bit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fogbow {

// Nothing if `digits` holds anything else. The radix is at most 16.
std::optional<double> read_digits(std::string_view digits, int radix);

// The number that the whole of `text` spells, as `12`, `.5` and `1.e-3` do, with no sign. It is the nearest
// double for up to 15 digits and powers of ten up to 22, and else right to 14 digits.
std::optional<double> read_decimal(std::string_view text);

// A finite number, decimal or hexadecimal, which may have spaces and a sign before it and GLSL's f after it.
std::optional<double> to_number(std::string_view text);

void append_whole(std::string& text, int64_t number);

// Rounded to that many significant digits, at most 15, and written as printf's %g does.
std::string number_text(double value, int digits);
// The shortest text that gives the same float. A whole number of up to ten digits has them all.
std::string number_text(double value);

}  // namespace fogbow

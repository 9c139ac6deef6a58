// Numbers to text and back. strtod and printf would add 11 KB to the download, most of it for arithmetic in
// 128 bits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fogbow {

// Nothing if `digits` holds anything else. The radix is at most 16.
std::optional<double> read_digits(std::string_view digits, int radix);

// The number that the whole of `text` spells, as `12`, `.5` and `1.e-3` do, with no sign. Digits after
// the 18th count as zeros, and a double needs 17.
std::optional<double> read_decimal(std::string_view text);

// A finite number, decimal or hexadecimal, which may have spaces and a sign before it and an f or F after it.
std::optional<double> to_number(std::string_view text);

void append_whole(std::string& text, int64_t number);

// Rounded to that many significant digits, at most 15, and written as printf's %g does.
std::string number_text(double value, int digits);
// The shortest text that gives the same float. A whole number of up to ten digits has them all.
std::string number_text(double value);

}  // namespace fogbow

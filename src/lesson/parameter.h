// A parameter, and the values that it accepts.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"

namespace fogbow {

enum class Kind { number, color, toggle, choice };

// A colour's three channels. Every other kind uses the first: a number, 0 or 1, or an option's index.
using Value = std::array<double, 3>;

struct Parameter {
  std::string name;
  Kind kind = Kind::number;
  Value initial{};
  double min = 0;
  double max = 1;
  bool integer = false;
  int grain = 0;        // if set, only multiples of this are of use, and a value is lowered to one
  std::string choices;  // what it accepts, for messages
  std::vector<std::string> options;
};

// A value as pages write it: a number, or text such as "0.5", "#99ccff", "true" or an option's name.
struct Setting {
  std::string name;
  std::string text;             // empty if the value is a number that was never written
  std::vector<double> numbers;  // that the text's pieces between commas spell; NaN for one that spells none
};

Setting spelled(std::string_view name, std::string_view text, double (*read_number)(std::string_view));

// As a file has it, with GLSL's numbers.
Setting written(std::string_view name, std::string_view text);

// The value that `setting` spells, before clamping; nothing if it spells none of this kind.
std::optional<Value> interpret(const Parameter& parameter, const Setting& setting);

Value clamp(const Parameter& parameter, Value value);

// The inverse of interpret.
Setting spell(const Parameter& parameter, const Value& value);

inline constexpr Phrase kBadValue = "bad-value";

}  // namespace fogbow

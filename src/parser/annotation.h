// The syntax of annotations: `//! keyword[value, value] option option=value`. What they mean is decided
// elsewhere.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "glsl/diagnostics.h"
#include "glsl/tokens.h"

namespace fogbow {

struct Option {
  std::string name;
  std::string value;
};

struct Annotation {
  std::string keyword;
  std::vector<std::string> values;  // round brackets only group values for the eye, and are dropped
  std::vector<Option> options;
  int line = 0;
  int last_line = 0;  // its options may continue on later lines
  size_t token = 0;   // index of the comment that it starts in

  bool has(std::string_view name) const;
  std::string_view option(std::string_view name) const;  // empty if absent
  double number(std::string_view name, double fallback) const;

  // Options `prefix`en and `prefix`zh. Either stands in for the other, and `fallback` for both.
  Text text(std::string_view prefix, std::string_view fallback = {}) const;
};

inline constexpr Phrase kNotANumber = "not-a-number";

// Reports it and returns false if `count` of something are more than `limit`.
bool within_limit(Diagnostics& diagnostics, size_t count, size_t limit, Phrase what, int line);

// The well-formed annotations among `tokens`. Prose in a `//!` comment, as Doxygen has it, is passed over.
std::vector<Annotation> read_annotations(Tokens tokens, Diagnostics& diagnostics);

}  // namespace fogbow

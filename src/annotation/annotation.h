// The syntax of annotations: `//! keyword[value, value] option option=value`. What they mean is decided
// elsewhere.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "glsl/preprocessor.h"

namespace fogbow {

struct Option {
  std::string name;
  std::string value;

  bool operator==(const Option&) const = default;
};

struct Annotation {
  std::string keyword;
  std::vector<std::string> values;  // round brackets only group values for the eye, and are dropped
  std::vector<Option> options;
  Place place;
  int last_line = 0;  // its options may continue on later lines
  bool follows_code = false;
  int comment = 0;  // how many comments come before its own on that line of the author's

  bool operator==(const Annotation&) const = default;

  bool has(const char* name) const;
  std::string_view option(const char* name) const;  // empty if absent
  double number(const char* name, double fallback) const;

  // Options `prefix`en and `prefix`zh. Either stands in for the other, and `fallback` for both.
  Text text(const char* prefix, std::string_view fallback = {}) const;
};

inline constexpr Phrase kNotANumber = "not-a-number";

// Reports it and returns false if `count` of something are more than `limit`.
bool within_limit(Diagnostics& diagnostics, size_t count, size_t limit, Phrase what, const Place& place);

// The well-formed annotations among `tokens`. Prose in a `//!` comment, as Doxygen has it, is passed over.
std::vector<Annotation> read_annotations(glsl::Tokens tokens, Diagnostics& diagnostics);
// Those of a text that Fogbow wrote, all at one place.
std::vector<Annotation> read_annotations(std::string_view text, Place place, Diagnostics& diagnostics);

std::vector<glsl::Token> live_comments(const glsl::Source& source);

// What a comment says before any annotation, if that is short enough for a label.
std::string_view remark_in(std::string_view comment);

bool declares_parameter(const Annotation& annotation);
bool describes_sampler(const Annotation& annotation);
// One of those two kinds, or an input or a value.
bool feeds_a_slot(const Annotation& annotation);

// For a comment beside code, which has not been read yet. Its annotation from the keyword on, as in
// `// density //! slider[…]`; or nothing.
std::string_view annotation_in(std::string_view comment);
bool declares_control(std::string_view comment);
// The comment with one more option in its annotation.
std::string with_option(std::string_view comment, const char* option);

// The macro of a step, a pass or an object: `prefix`, and the name in capitals.
std::string macro_for(const char* prefix, std::string_view name);
std::string_view macro_prefix(std::string_view macro);

}  // namespace fogbow

// Breaks a value into the pieces that are reported: numbers, vectors, matrices and arrays of those.
#pragma once

#include <string>
#include <vector>

#include "glsl/tree.h"

namespace fogbow {

inline constexpr int kLongestArray = 32;
inline constexpr int kMostPieces = 64;
inline constexpr int kMostIndices = 3;

// A variable, or a part of one.
struct Piece {
  std::string code;  // GLSL that reads it, and has no side effect
  std::string name;  // for people: `hit.normal`, or `lights[{0}].color` with a hole for each of `indices`
  glsl::Type type;
  std::vector<std::string> indices;  // GLSL for those that are not constant
};

Piece whole(const glsl::Symbol& variable);

// Leaves out samplers, longer arrays, and all but the first members of a large struct.
std::vector<Piece> pieces_of(const Piece& value);

// GLSL for each column of each element, as a vector of four components, with zeros at its end.
std::vector<std::string> columns_of(const Piece& piece);
// The same columns as they are, so that they can be assigned to.
std::vector<std::string> bare_columns_of(const Piece& piece);

// The type of those.
inline glsl::Type column_type(const glsl::Type& type) { return {type.base, type.rows}; }

}  // namespace fogbow

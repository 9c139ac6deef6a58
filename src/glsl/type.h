// The types of GLSL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"

namespace fogbow::glsl {

struct Symbol;

// The numeric ones are in the order in which desktop GLSL converts them.
enum class Base : uint8_t {
  unknown,  // of an expression whose error has been reported
  nothing,  // void
  boolean,
  integer,
  natural,  // uint
  real,     // float, and double too
  sampler,
  structure,
};

struct Type {
  static constexpr int kUnknownLength = -1;

  Base base = Base::unknown;
  int rows = 1;                       // a vector's components
  int columns = 1;                    // above 1 for a matrix
  int length = 0;                     // an array's, else 0
  const char* sampler = nullptr;      // a sampler's name
  const Symbol* structure = nullptr;  // a struct's declaration, which has its members

  // An array of unknown length is equal to one of any.
  bool operator==(const Type& other) const;

  explicit operator bool() const { return base != Base::unknown; }
  bool is_array() const { return length != 0; }
  // A scalar, vector or matrix, of numbers or booleans.
  bool is_basic() const { return base >= Base::boolean && base <= Base::real && !is_array(); }
  bool is_scalar() const { return is_basic() && rows == 1; }
  bool is_vector() const { return is_basic() && rows > 1 && columns == 1; }
  bool is_matrix() const { return is_basic() && columns > 1; }
  bool is_integral() const { return base == Base::integer || base == Base::natural; }
  int components() const { return rows * columns; }

  // What an index gives: an array's element, a matrix's column or a vector's component.
  Type element() const;
  Type with(Base other) const { return {other, rows, columns, length}; }
  // As GLSL ES 3.00 spells it: `vec3`, `Light[4]`.
  std::string name() const;
};

inline constexpr Type kVoid{Base::nothing}, kBool{Base::boolean}, kInt{Base::integer}, kFloat{Base::real};

constexpr Type vec(int size) { return {Base::real, size}; }
constexpr Type mat(int size) { return {Base::real, size, size}; }

// The built-in type that `word` names, else an unknown one.
Type type_named(std::string_view word);

}  // namespace fogbow::glsl

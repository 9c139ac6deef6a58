// Follows each uniform and attribute through one run of a pair's two mains, to learn what it is used for.
#pragma once

#include <array>
#include <bitset>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "glsl/tree.h"

namespace fogbow::guess {

// A bit for each source: a uniform, an attribute or a built-in input, by the index of its Usage.
using Sources = std::bitset<256>;

struct Factor {
  int source;
  bool inverted = false;
  bool transposed = false;
};

// What is known of an expression.
struct Lineage {
  using Numbers = std::array<double, 4>;
  static constexpr Numbers kUnknown = {NAN, NAN, NAN, NAN};

  int origin = -1;  // the source that it mainly is, however moved or scaled
  std::vector<Factor>
      factors;  // the matrices that it has gone through, or is the product of; first one first
  Sources sources;
  Sources color_sources;  // of its first three components
  // Its value where every attribute is 0, and where every one is (1, 2, 1). Matrices, and the uniforms that
  // scale or move an attribute, are taken to leave it as it is.
  std::array<Numbers, 2> samples{kUnknown, kUnknown};
  double gain = 1;  // the product of its constant factors
  bool negated = false;
  bool is_cosine = false;   // it comes from a dot product
  bool at_horizon = false;  // its z is its w
};

// What was done with one source. All the elements of an array are one source.
struct Usage {
  enum class Kind { scalar, vector, sampler, attribute };  // a result takes after the latest of its operands

  std::string name;  // lights.color
  Kind kind = Kind::scalar;
  bool coordinate = false;      // it looks up a flat texture
  bool cube_direction = false;  // it looks up a cubemap, through no matrix
  bool second_half = false;     // its .zw is taken
  bool normalised = false;      // or reflected about
  bool direction = false;       // it goes into a dot product
  bool points_away = false;     // and is negated first
  bool met_point = false;       // it is a vector from which a varying one is taken, or the other way round
  bool added = false;           // to something that varies
  bool divisor = false;
  bool divides_pixels = false;  // gl_FragCoord
  bool divides_vertex = false;  // an attribute, in the vertex stage
  bool angle = false;
  bool blends = false;  // the third argument of mix
  bool exponent = false;
  bool sharpens_cosine = false;         // as an exponent
  bool bound = false;                   // in a comparison with < or >
  std::optional<double> compared_with;  // by ==, first
  double divided_gain = 1;              // the largest gain of what is divided by something that it goes into
};

struct Flow {
  std::vector<Usage> usages;
  Map<std::string_view, int> indices;  // of the sources that are read, by name

  Lineage position;  // gl_Position
  Lineage color;     // all outputs, with whatever decides a branch or a discard
  Sources point_size;
  bool sets_point_size = false;
  std::vector<Lineage> transformed;  // each vector that is multiplied by a matrix, after that
  std::vector<Lineage> lit;          // those of them from which a direction is then taken
  std::vector<Lineage> sky_rays;     // those of them that then look up a cubemap

  int find(std::string_view name) const;  // -1 if it is never read
  const Usage& usage(std::string_view name) const;
  bool among(const Sources& sources, std::string_view name) const;
};

// Takes both ways at each branch, and each loop once. It gives up on a shader that takes very many steps.
Flow follow(const glsl::Shader* vertex, const glsl::Shader& fragment);

}  // namespace fogbow::guess

// Breaks a variable into the pieces that a probe reports: numbers, vectors, matrices and arrays of those.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "glsl/types.h"
#include "syntax/code.h"

namespace fogbow {

struct Piece {
  std::string path;  // as the code would write it: `hit.normal`, `lights[0].color`
  std::string_view type;
  NumericType shape;
  int length;  // of an array, else 0
};

class Pieces {
 public:
  explicit Pieces(const Code& code);

  // Leaves out samplers, arrays that are long or of unknown length, and all but the first members of a
  // large struct.
  std::vector<Piece> of(const Declaration& declaration) const;

 private:
  const Code& code_;
  std::unordered_map<std::string_view, std::vector<const Declaration*>> members_;  // by struct
};

}  // namespace fogbow

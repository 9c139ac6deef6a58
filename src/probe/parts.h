// Breaks a variable into the parts that a probe reports: numbers, vectors, matrices and arrays of those.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "dialect/code.h"
#include "glsl/types.h"

namespace fogbow {

struct Part {
  std::string path;  // as the code would write it: `hit.normal`, `lights[0].color`
  std::string_view type;
  NumericType shape;
  int length;  // of an array, else 0
};

class Parts {
 public:
  explicit Parts(const Code& code);

  // Leaves out samplers, arrays that are long or of unknown length, and all but the first members of a
  // large struct.
  std::vector<Part> of(const Declaration& declaration) const;

 private:
  const Code& code_;
  std::unordered_map<std::string_view, std::vector<const Declaration*>> members_;  // by struct
};

}  // namespace fogbow

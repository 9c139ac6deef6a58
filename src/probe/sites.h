// Finds the places in a function where its variables change, and so where a probe has to copy them.
#pragma once

#include <vector>

#include "syntax/code.h"

namespace fogbow {

struct Change {
  int declaration;
  int line;  // where the variable is set, or 0 if it is only declared or may have been changed
};

struct Site {
  enum class Kind {
    after,      // between statements: after token `last`
    before,     // between statements: before token `last`
    body,       // after the statement `first` to `last`, which an if or a loop governs without braces
    condition,  // within the condition `first` to `last`, which is empty in `for (;;)`
  };
  Kind kind;
  int first;
  int last;
  std::vector<Change> changes;
};

// In source order. A variable's declaration counts as a change.
std::vector<Site> find_sites(const Code& code, const Declaration& function);

}  // namespace fogbow

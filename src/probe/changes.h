// Finds every place where a shader's functions give a variable a value, and puts code just after it. The
// author's expressions are each evaluated once and where they stand, so what the shader computes is
// unchanged.
//
// What is added here and in the rest of this folder is named Fogbow_…, since glsl::kPrefix may stand before
// any name of the author's.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "glsl/edits.h"
#include "probe/pieces.h"

namespace fogbow {

struct Change {
  enum class Kind {
    // The events of a trace.
    declaration,  // with an initialiser
    assignment,
    argument,
    returned,
    // Further steps, which only the inspector shows.
    written_back,  // to the caller's variable, by an `out` parameter
    discard,
    // Neither.
    unset,  // a declaration with no initialiser, or an `out` parameter on entry
    input,
    call,  // its value is the number of the place that made it
  };

  Kind kind;
  Place place;
  const glsl::Symbol* function = nullptr;  // null at file scope
  const glsl::Symbol* variable = nullptr;  // null for `returned`, `discard` and `call`
  // What changed. A vector or a matrix counts as one thing, so `p.x = 1.0` changes `p`.
  Piece value;
};

inline bool is_event(Change::Kind kind) { return kind <= Change::Kind::returned; }
inline bool is_step(Change::Kind kind) { return kind <= Change::Kind::discard; }

// Expressions to evaluate, none of them void.
using Notes = std::vector<std::string>;

std::string as_statements(const Notes& notes);

// `notes_for` is asked about each change in `function`, in the order of the text. A discard is replaced by
// its notes, if it has any.
void hook_changes(const glsl::Shader& shader, const glsl::Node& function, glsl::Edits& edits,
                  const std::function<Notes(const Change&)>& notes_for);

}  // namespace fogbow

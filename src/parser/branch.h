// A step as a tree: its passes, and their draws. Each defines a macro, and has the annotations of the
// branches that it takes.
#pragma once

#include "parser/pair.h"

namespace fogbow {

inline constexpr size_t kMostPasses = 32;
inline constexpr size_t kMostObjects = 256;  // each pass counts its own

struct Branch {
  std::string name;                            // of the pass or the object; empty if none is declared
  std::vector<const Annotation*> annotations;  // its own and its parts', in the order of the file
  std::vector<Branch> parts;                   // a step's passes, or a pass's draws; at least one
  Pair* pair = nullptr;                        // of a draw. Draws that compile the same text share it

  const Annotation* last(const char* keyword) const;  // null if there is none
  // The part of that name, else the one that has none.
  const Branch& part(std::string_view wanted) const;
  // Takes in the annotations that its pairs have.
  void gather();
};

// Everything that the branches of one step point to.
struct Translations {
  AnnotationPool annotations;
  std::list<Pair> pairs;
};

// Translates each stage of each draw, with `macros` defined. After an error the result is of no use.
Branch translate_step(glsl::Files files, const std::vector<glsl::Definition>& macros,
                      Translations& translations, Diagnostics& diagnostics);

}  // namespace fogbow

// The two stages of one draw, translated, and everything in them that has to be fed.
#pragma once

#include <list>

#include "annotation/annotation.h"
#include "dialect/translate.h"

namespace fogbow {

// What GL sets in one call: a whole variable, or one of its members or elements.
struct Slot {
  std::string name;    // as GL has it: lights[1].color
  std::string family;  // without indices, and as the author wrote it: lights.color
  glsl::Type type;
  const glsl::Symbol* variable = nullptr;
  const glsl::Symbol* leaf = nullptr;  // the innermost member, or else the variable
  int element = 0;                     // its index in the outermost array
  const Annotation* annotation = nullptr;
  bool named = false;            // the annotation finds it by its option `name`, not by standing beside it
  std::string remark;            // the plain comment beside it
  bool has_free_margin = false;  // an annotation at the end of its line would be its own

  bool is_uniform() const { return variable->storage == glsl::Storage::uniform; }
  bool is_read() const { return variable->uses > 0 && leaf->uses > 0; }
  std::string written_name() const;
  // Inputs come by their locations, then those that have none, and then the uniforms.
  int64_t order() const { return is_uniform() ? INT64_MAX : static_cast<unsigned>(variable->location); }
};

struct Pair {
  Translated fragment;
  Translated vertex;  // empty unless `own_vertex_stage`
  bool own_vertex_stage = false;
  std::vector<const Annotation*> annotations;  // of both stages, in the order of the file
  std::vector<const Annotation*> on_members;   // those of them that stand in a struct
  // The uniforms of each stage, so one may be here twice; and the inputs of the first stage that the author
  // wrote.
  std::vector<Slot> slots;
};

// Holds each annotation once, however many stages and draws take its branch.
class AnnotationPool {
 public:
  const Annotation* keep(Annotation annotation);

 private:
  Map<Place, std::list<Annotation>> kept_;
};

// Sorts them as their controls appear, and drops repeats.
void put_in_order(std::vector<const Annotation*>& annotations);

// Adds the slots and the annotations of one of the pair's stages.
void add_stage(Pair& pair, const glsl::Shader& stage, AnnotationPool& pool, Diagnostics& diagnostics);

// Of a pair that has a vertex stage of its own.
void check_varyings(const Pair& pair, Diagnostics& diagnostics);

// Gives each slot the annotation that names it or its family, if that is more particular than the one it has.
// Guesses are for the slots that have none, even where the name asks for an input.
void bind_by_name(Pair& pair, std::span<const Annotation* const> annotations, bool are_guesses = false);

// The globals that `main` names, and those that the functions among them name in turn.
Names reached_names(const glsl::Shader& stage);

}  // namespace fogbow

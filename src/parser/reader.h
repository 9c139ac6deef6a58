// The parts of parse_lesson, and what they share. Private to this folder.
#pragma once

#include <span>

#include "lesson/names.h"
#include "parser/branch.h"
#include "parser/parse.h"

namespace fogbow {

inline constexpr size_t kMostParameters = 64;
inline constexpr Phrase kDeclaredTwice = "declared-twice";
inline constexpr Phrase kUnfed = "attribute-unfed";
inline constexpr Phrase kUnset = "uniform-unset";

struct Reader {
  Lesson& lesson;
  Outline& outline;
  Diagnostics& diagnostics;
  // What the step's controls give to each slot, by its name. That is under null, or under its annotation for
  // a later declaration that has a control of its own.
  Map<const Annotation*, Map<std::string_view, Operands>> controlled;

  // Appends the number, or the components of the parameter, that each of `values` names.
  void add_operands(std::span<const std::string> values, const Place& place, Operands& operands);
  // Null if no control sets it.
  const Operands* control_of(const Slot& slot);
};

// What a program is drawn on.
enum class Ground { screen, flat_table, table, mesh };

// A program, and the samplers that its `main` can come to read.
struct ReadProgram {
  Program program;
  std::vector<int> reached;  // their indices
};

Shape shape_of(const glsl::Type& type);

// controls.cpp
Operands read_parameter(Reader& reader, const Annotation& annotation, const Slot* slot,
                        bool is_one_of_many = false);
// Of those annotations that declare any. They belong to the whole step, whichever pass or object has them.
void read_parameters(Reader& reader, std::span<const Annotation* const> annotations,
                     std::span<const Pair* const> pairs);
void report_wrong_type(Reader& reader, const Annotation& annotation, const Slot& slot);

// guesses.cpp
// Adds annotations, and reads their parameters.
void add_guesses(Reader& reader, Translations& translations, Branch& step);

// feeds.cpp
// What feeds one uniform or attribute.
struct Feed {
  Attribute attribute;
  Screen screen = Screen::clip;  // that a position asks for
  std::string before, after;     // go around each use, where what GL is given is not yet the value

  bool is_set() const;
};
Feed read_feed(Reader& reader, const Slot& slot);

// programs.cpp
ReadProgram read_program(Reader& reader, const Branch& draw, Ground ground, int table_columns);

// aids.cpp
// Adds the step's aids. Those with a function are given to a draw by `place_aids`.
void read_aids(Reader& reader, const Branch& step);
// Gives this draw the unplaced aids whose annotation and function stand in its branch.
void place_aids(Reader& reader, const Branch& branch, int pass, int draw);

// stages.cpp
using Feeds = std::vector<std::pair<const Slot*, Feed>>;
std::string stage_text(const glsl::Shader& stage, const Feeds& feeds);
// Adds the uniforms and attributes that it declares to `program`.
void write_default_vertex_stage(Reader& reader, const Feeds& feeds, bool is_flat, Program& program);
Shaders sampling_shaders(const glsl::Shader& fragment, std::string_view calls);

// steps.cpp
// The macros of all steps.
std::vector<std::string> step_macros(const Outline& outline);
// `tokens` are the main file's, and `annotations` those of all its branches.
void check_macros(Reader& reader, glsl::Tokens tokens, std::span<const Annotation> annotations);
void note_other_names(Outline& outline, glsl::Tokens tokens, std::span<const Annotation> annotations,
                      const Branch& step);

// listing.cpp
std::vector<int> hidden_lines(const Outline& outline, const std::list<Pair>& pairs, const Branch& step);

}  // namespace fogbow

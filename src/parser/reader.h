// The parts of parse_lesson, and what they share. Private to this folder.
#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "glsl/conditions.h"
#include "glsl/globals.h"
#include "lesson/names.h"
#include "parser/annotation.h"
#include "parser/parse.h"

namespace fogbow {

struct Reader {
  Lesson& lesson;
  Outline& outline;
  Diagnostics& diagnostics;
  // What each control of the step gives its uniform: by the uniform's name, and for a later declaration
  // with a control of its own, by the annotation's token.
  std::unordered_map<size_t, Operands> by_annotation{};
  std::unordered_map<std::string, Operands> by_uniform{};

  // Appends the number, or the components of the parameter, that each of `values` names.
  void add_operands(std::span<const std::string> values, int line, Operands& operands);

  // Unless it has been said already, as when several passes share a line.
  void say_once(Severity severity, int line, Phrase phrase, Arguments arguments = {});
};

// One stage of the file: its tokens, and which of them a branch keeps.
struct StageSource {
  std::string_view source;
  Tokens tokens;
  std::vector<Switch> switches;
  std::vector<Fate> fates;
  std::vector<Token> kept;
  std::vector<Global> globals;
};

// The file with some of Fogbow's macros decided: a step's, then a pass's too, then an object's.
struct Branch {
  std::vector<Switch> switches;
  StageSource fragment;
  StageSource vertex;  // empty unless `own_vertex_stage`
  bool own_vertex_stage = false;
  std::vector<const Annotation*> annotations;  // that either stage keeps

  const Annotation* last(std::string_view keyword) const;  // null if there is none
};

// What a program is drawn on.
enum class Ground { screen, flat_table, table, mesh };

using Names = std::unordered_set<std::string_view>;

// A program, and the samplers that its `main` can come to read.
struct ReadProgram {
  Program program;
  std::vector<bool> reached;
};

inline constexpr Phrase kDeclaredTwice = "declared-twice";
inline constexpr Phrase kUnfed = "attribute-unfed";

Shape shape_of(std::string_view type);

// declarations.cpp
bool declares_parameter(const Annotation& annotation);
Operands read_parameter(Reader& reader, const Annotation& annotation, const Global* uniform);
void read_parameters(Reader& reader, const Branch& step);
void report_wrong_type(Reader& reader, const Annotation& annotation, const Global& uniform);

// programs.cpp
ReadProgram read_program(Reader& reader, const Branch& branch, Ground ground, int table_columns);

// reach.cpp
// The names that `main` mentions, and those that the functions and macros among them mention in turn.
Names reached_names(Tokens tokens);

// aids.cpp
// Adds the step's aids. Those with a function are given to a draw by `place_aids`.
void read_aids(Reader& reader, const Branch& step);
// Gives this draw the unplaced aids whose annotation and function stand in its branch.
void place_aids(Reader& reader, const Branch& branch, int pass, int draw);

// stages.cpp
std::string macro_for(std::string_view prefix, std::string_view name);
Branch select_branch(std::string_view source, Tokens tokens, std::span<const Annotation* const> annotations,
                     std::vector<Switch> switches);
std::string stage_text(const StageSource& stage);
std::string default_vertex_stage(Reader& reader, std::span<const Global> fragment_globals);
Shaders sampling_shaders(const StageSource& fragment, const Reader& reader);
std::vector<int> hidden_lines(const StageSource& vertex, const StageSource& fragment);

}  // namespace fogbow

// The passes of parse_lesson, and what they share. Private to this folder.
#pragma once

#include <span>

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

  // Appends the number, or the components of the parameter, that each of `values` names.
  void add_operands(std::span<const std::string> values, int line, Operands& operands);
};

// One stage of the file: its tokens, and which of them the step keeps.
struct StageSource {
  std::string_view source;
  Tokens tokens;
  std::vector<Switch> switches;
  std::vector<Fate> fates;
  std::vector<Token> kept;
  std::vector<Global> globals;
};

inline constexpr Phrase kDeclaredTwice = "declared-twice";
inline constexpr Phrase kUnfed = "attribute-unfed";

Shape shape_of(std::string_view type);

// declarations.cpp
bool declares_parameter(const Annotation& annotation);
Operands read_parameter(Reader& reader, const Annotation& annotation, const Global* uniform);
void read_uniform(Reader& reader, const Global& uniform, const Annotation* annotation);

// scene.cpp
void read_scene(Reader& reader, std::span<const Annotation> annotations);
void read_attributes(Reader& reader, std::span<const Global> globals);

// aids.cpp
void read_aid(Reader& reader, const Annotation& annotation, std::span<const Global> fragment_globals);

// stages.cpp
StageSource select_stage(std::string_view source, Tokens tokens, std::vector<Switch> switches, bool vertex);
std::string stage_text(const StageSource& stage);
std::string default_vertex_stage(Reader& reader, std::span<const Global> fragment_globals);
Shaders sampling_shaders(const StageSource& fragment, const Reader& reader);
std::vector<int> hidden_lines(const StageSource& vertex, const StageSource& fragment);

}  // namespace fogbow

// Makes a pair that nobody annotated draw something sensible. Each guess is the annotation that an author
// would have written, so pinning it down changes nothing.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "glsl/tree.h"
#include "lesson/program.h"

namespace fogbow::guess {

// A uniform, one of its members or elements, or an input of the first stage.
struct Variable {
  std::string name;    // lights[1].color
  std::string family;  // lights.color
  glsl::Type type;
  int element = 0;  // its index in the outermost array
  bool is_uniform = false;
  bool is_read = false;
  bool is_added = false;  // a dialect declares it, and not the author
  // What an annotation, or else its name, gives it.
  bool is_annotated = false;
  Input input = Input::none;
  Field field = Field::none;
  std::string texture;

  bool is_set() const { return is_annotated || input != Input::none || field != Field::none; }
};

// What the author has it drawn on.
enum class Drawn { unsaid, screen, table, model, textured_model };

struct Subject {
  const glsl::Shader* vertex;  // null if the author wrote none
  const glsl::Shader& fragment;
  std::vector<Variable> variables;  // the inputs among them in the order in which a vertex table feeds them
  Drawn drawn = Drawn::unsaid;
  std::vector<std::string_view> keywords;  // of the annotations that it has
  int spare_parameters = 0;
};

struct Line {
  std::string annotation;  // without its //! and its name
  std::string name;        // of the variable or family that it feeds, if any
};

struct Guess {
  Phrase phrase;  // its holes are the family and the annotations
  int variable;   // at whose declaration it is noted; -1 for `main`
  std::vector<Line> lines;
};

std::vector<Guess> guess(const Subject& subject);

}  // namespace fogbow::guess

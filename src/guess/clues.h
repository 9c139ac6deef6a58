// The parts of `guess`, and what they share. Private to this folder.
#pragma once

#include <optional>

#include "annotation/write.h"
#include "guess/flow.h"
#include "guess/guess.h"

namespace fogbow::guess {

// The words in a name, however they are joined: u_lightWorldPos, MVPMatrix.
class Name {
 public:
  explicit Name(std::string_view name);

  // Whether it has one of these. A word of four letters or more may be part of another, as in `lightpos`.
  bool has(const char* words) const;

 private:
  std::string spaced_;  // in lower case, with a space on each side of each word
  std::string joined_;
};

struct Clues {
  const Subject& subject;
  Flow flow;
  std::vector<Field> fields;  // what each variable is, as an attribute
  int position = -1;          // the variable that places the vertex

  int index_of(const Variable& variable) const {
    return static_cast<int>(&variable - subject.variables.data());
  }
  const Variable* variable_of(int source) const;  // the first of that family, or null
  Field field_of(const Lineage& lineage) const;   // of its origin
  // Whether an attribute that is this field goes into `sources`.
  bool has(const Sources& sources, Field field) const;
  bool reads_an_image() const;
  // Whether the colour depends on a normal, or on the position as a direction. On a plane, neither shows
  // much.
  bool needs_a_solid() const;
};

// attributes.cpp
void find_fields(Clues& clues);
// The positions that a flat vertex stage expects.
struct Range {
  Screen screen = Screen::clip;
  double width = 1, height = 1;  // of a range that starts at 0 and is written into the shader
  bool from_top = false;
};
Range range_of(const Clues& clues);
// Empty for an attribute that no mesh has.
std::string attribute_input(const Clues& clues, const Variable& attribute, bool is_flat);

// matrices.cpp
// Whether the vertex stage takes a point in space through a projection.
bool is_in_space(const Clues& clues);
struct Role {
  Input input = Input::identity;
  bool inverted = false;
  bool transposed = false;
  bool overrules_name = false;

  std::string annotation() const;
};
using Roles = Map<std::string_view, Role>;
// For each matrix, by family. With `keeps_names`, those that their names feed are taken as they are.
Roles find_roles(const Clues& clues, bool in_space, bool keeps_names);

// values.cpp
// What an unset number or vector starts as.
struct Start {
  enum class Kind { input, slider, color, checkbox, value };

  Kind kind = Kind::slider;
  std::vector<double> numbers;
  double low = 0, high = 1;
  const char* input = "";
  bool secondary = false;

  int parameters() const;
  std::string annotation() const;
};
// One for each variable. Only those of numbers and vectors have a meaning.
std::vector<Start> find_starts(const Clues& clues);
Numbers light_place(int light);
Start light_direction(bool points_away, int light);
// To four digits, which is enough for a guess.
std::string listed(const Numbers& numbers);

// shapes.cpp
inline constexpr char kModelGuess[] = "guess-model", kTriangleGuess[] = "guess-triangle";
// What to draw it on. It also overrules those names that mean something else there.
std::optional<Guess> guess_shape(const Clues& clues, std::span<const Start> starts);

// images.cpp
void guess_images(const Clues& clues, std::vector<Guess>& guesses);

}  // namespace fogbow::guess

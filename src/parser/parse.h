// Reads an annotated GLSL file. Built-in lessons, authors' shaders and live edits all come through here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "glsl/preprocessor.h"
#include "lesson/lesson.h"

namespace fogbow {

struct Step {
  std::string name;
  Text title;
  Text caption;
};

struct Control {
  Text label;
  std::string unit;
  double notch = 0;  // the slider's step; 0 leaves it to the page
  bool logarithmic = false;
  bool secondary = false;   // shown under "More"
  bool recompiles = false;  // its value is compiled in
  Text option_labels;       // separated by |
};

struct AidLabels {
  std::string function;  // or the variable of a watch; empty for a handle or a drag
  std::string within;    // the function that a watch stands in, if any
  Text text;
  Text x;
  Text y;
  int digits = 0;
  Place place;
};

// An asset that the page has to fetch, make or compute.
struct Request {
  // image, cubemap or model, by URL; texture, cube, volume or shape, built in and by name; or table.
  std::string kind;
  std::vector<std::string> urls;  // or the name and its options
  Place place;
};

struct PassLabels {
  std::string name;  // empty in a file that declares none
  Place place;
  std::vector<std::string> objects;  // the name of each draw's
};

// What a page shows around the picture, and what it has to do for it.
struct Outline {
  Text title;
  double period_s = 0;  // after which the animation repeats, if the author says
  bool adaptive = false;
  std::vector<Step> steps;  // empty if the file declares none
  size_t step = 0;
  std::string shown_controls;  // the step's own list, if it has one

  std::vector<Control> controls;  // one per parameter of the lesson
  std::vector<AidLabels> aids;    // one per aid
  std::vector<Request> requests;  // one per asset
  std::vector<PassLabels> passes;
  std::vector<std::string> other_names;  // of parameters that belong to other steps

  std::vector<int> hidden_lines;  // that this step does not run, or that only declare steps; ascending
  bool top_left_origin = false;   // of its textures
  bool landscape = false;         // it has scene[field]
  bool spins = false;
  bool reads_vertex_id = false;  // so the triangles of its meshes must share no vertices
  bool reads_tangents = false;   // or bitangents, which a packed model otherwise leaves out
  bool reads_time = false;
  bool reads_pointer = false;
};

struct Parsed {
  Lesson lesson;
  Outline outline;
};

// Reads the first of `files`, in any dialect and with `macros` defined, at the step called `step`, else at
// its showpiece. The result is of use only if no error was added.
Parsed parse_lesson(glsl::Files files, std::string_view step, std::vector<glsl::Definition> macros,
                    Diagnostics& diagnostics);

}  // namespace fogbow

// A lesson at one of its steps, as plain data: all that is needed to draw it, and nothing that is only shown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lesson/parameter.h"
#include "lesson/pass.h"
#include "lesson/program.h"

namespace fogbow {

// An image, a computed table or a model, which the page supplies.
struct AssetName {
  std::string key;     // the same in every step and edit that needs the same asset
  Operands arguments;  // of a computed table
};

// How objects are seen and lit.
struct Scene {
  Operands camera;  // yaw and pitch in degrees, and zoom; empty for a flat figure
  double target_height = 0;
  double distance = 4;  // at a zoom of 1
  double far = 100;
  Operands light;                              // its position, if the figure has one
  std::array<double, 3> sun{0.36, 0.8, 0.48};  // towards the light, if not
};

enum class AidKind { plot, label, magnifier, handle, drag, watch };
inline constexpr const char* kAidKeywords[] = {"plot", "label", "magnifier", "handle", "drag", "watch"};

struct Aid {
  AidKind kind = AidKind::plot;
  // A plot's range in x, then its marker if it has one; or the parameters that a handle or a drag moves. A
  // handle with three is a point in the scene.
  Operands operands;
  // A plot's bottom and top, equal to kFitted to follow the curves; the values at a handle's bottom left and
  // top right; or how far a drag across the picture moves each parameter.
  std::array<double, 2> extent{};
  bool logarithmic = false;
  bool from_top = false;  // a handle's second parameter runs downwards
  int pass = 0;           // the draw whose fragment stage has its function
  int draw = 0;

  static constexpr double kFitted = 1e300;

  bool is_sampled() const { return kind < AidKind::handle; }
};

struct Lesson {
  std::vector<Parameter> parameters;  // with the step's presets as their initial values
  std::vector<AssetName> assets;
  std::vector<Program> programs;
  std::vector<Pass> passes;  // in order; the last is the picture
  Scene scene;
  std::vector<Aid> aids;
  bool transparent = false;

  bool is_simulation() const;
  // The draw whose vertex table has a layout, and so a diagram; or null.
  const Draw* diagrammed() const;
  int find_parameter(std::string_view name) const;  // -1 if there is none
  // Whether the setting is a value of its parameter and within its range. True if this step has no such
  // parameter.
  bool allows(const Setting& setting) const;
  std::string parameter_names() const;  // for messages
};

}  // namespace fogbow

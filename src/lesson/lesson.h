// A lesson at one of its steps, as plain data: all that is needed to draw it, and nothing that is only shown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lesson/parameter.h"

namespace fogbow {

// What a figure can supply to a uniform.
enum class Input {
  none,
  resolution,
  ratio,
  channel_resolution,
  time,
  time_delta,
  frame,
  mouse_unit,
  mouse_pixels,
  mouse_shadertoy,
  camera_position,
  light_direction,
  // Matrices from here on.
  model,
  view,
  projection,
  model_view,
  model_view_projection,
  normal_matrix,
};

// The fields of a built-in mesh's vertex.
enum class Field { none, position, normal, uv, color };

// One number in an annotation: a constant, or a component of a parameter.
struct Operand {
  int parameter = -1;
  int component = 0;
  double constant = 0;
};
using Operands = std::vector<Operand>;

// A GLSL scalar, vector or square matrix type.
struct Shape {
  char scalar = 'f';  // f, i or u; a bool is set as a float
  int size = 0;       // components, or a matrix's side; 0 for any other type
  bool matrix = false;
};

// A uniform that the figure sets: from an input if it has one, else from its operands.
struct Uniform {
  std::string name;
  Shape shape;
  Input input = Input::none;
  Operands operands;
};

// Where a sampler's image comes from: the scene, one of two test pictures, or the page.
enum class Supply { scene, card, checks, page };

// It is bound to the texture unit of its index.
struct Sampler {
  std::string name;
  Supply supply = Supply::scene;
  Operands arguments;  // of a computed table
  bool nearest = false;
  bool clamped = false;
};

struct Attribute {
  std::string name;
  int size = 0;               // in floats
  Field field = Field::none;  // what a built-in mesh feeds it with
  int column = -1;            // where a vertex table feeds it from
};

enum class SceneKind { screen, table, knot, sphere, cube, torus, plane, field };

struct Scene {
  SceneKind kind = SceneKind::screen;
  Operands background;
  // 3D scenes.
  Operands camera;  // yaw and pitch in degrees, and zoom
  double spin_deg_per_s = 0;
  bool coarse = false;
  bool dome = false;
  // The vertex table.
  Operands vertices;  // row after row
  int columns = 0;
  std::vector<unsigned short> indices;
  Operands layout;  // the stride, then the offsets of the second and later attributes, in bytes

  bool has_camera() const { return kind >= SceneKind::knot; }
};

enum class AidKind { plot, label, magnifier, handle, drag };
inline constexpr const char* kAidKeywords[] = {"plot", "label", "magnifier", "handle", "drag"};

struct Aid {
  AidKind kind = AidKind::plot;
  // A plot's range in x, then its marker if it has one; or the two parameters that a handle or a drag moves.
  Operands operands;
  // A plot's bottom and top, equal to kFitted to follow the curves; the values at a handle's bottom left and
  // top right; or how far a drag across the picture moves each parameter.
  std::array<double, 2> extent{};
  bool logarithmic = false;

  static constexpr double kFitted = 1e300;

  bool is_sampled() const { return kind < AidKind::handle; }
};

// The two stages as the driver gets them. Their lines are numbered as in the file.
struct Shaders {
  std::string vertex;
  std::string fragment;

  bool operator==(const Shaders&) const = default;
};

template <>
inline constexpr Input kLast<Input> = Input::normal_matrix;
template <>
inline constexpr Field kLast<Field> = Field::color;
template <>
inline constexpr Supply kLast<Supply> = Supply::page;
template <>
inline constexpr SceneKind kLast<SceneKind> = SceneKind::field;
template <>
inline constexpr AidKind kLast<AidKind> = AidKind::drag;

struct Lesson {
  std::vector<Parameter> parameters;     // with the step's presets as their initial values
  std::vector<std::string> other_names;  // of parameters that belong to other steps
  std::vector<Uniform> uniforms;
  std::vector<Sampler> samplers;
  std::vector<Attribute> attributes;
  Scene scene;
  std::vector<Aid> aids;
  Shaders picture;
  Shaders sampling;  // evaluates the aids' functions; empty if none has one
  bool own_vertex_stage = false;

  int find_parameter(std::string_view name) const;  // -1 if there is none
  // Whether the setting is a value of its parameter and within its range. True if this step has no such
  // parameter.
  bool allows(const Setting& setting) const;
  std::string parameter_names() const;  // for messages
};

}  // namespace fogbow

// A pair of shaders, and what a figure feeds to each name that they declare.
#pragma once

#include <string>
#include <vector>

#include "lesson/operand.h"

namespace fogbow {

// What a figure can supply to a uniform, or as the constant value of an attribute.
enum class Input {
  none,
  resolution,
  height,
  ratio,
  texture_size,  // of the image in Uniform::sampler
  time,
  time_delta,
  frame,
  mouse_unit,
  mouse_pixels,
  mouse_shadertoy,
  camera_position,
  light_direction,
  light_position,
  repeat_index,
  // Matrices from here on.
  model,
  view,
  projection,
  model_view,
  model_view_projection,
  normal_matrix,  // to view space
  view_projection,
  world_normal_matrix,
  light_matrix,        // from the world to the light's clip space
  light_model_matrix,  // from the model to the light's clip space
  identity,
  sky_matrix,  // from a direction in the world to clip space
};

// The fields of a mesh's vertex.
enum class Field { none, position, normal, uv, color, tangent, bitangent };

// A GLSL scalar, vector or square matrix type.
struct Shape {
  char scalar = 'f';  // f, i or u; a bool is set as a float
  int size = 0;       // components, or a matrix's side; 0 for any other type
  bool matrix = false;

  bool operator==(const Shape&) const = default;
};

// Set from its input if it has one, else from its operands, a matrix's by columns. Missing ones are 0.
struct Uniform {
  std::string name;  // as GL has it: lights[1].color
  Shape shape;
  Input input = Input::none;
  Operands operands;
  int sampler = 0;

  bool operator==(const Uniform&) const = default;
};

// Fed from a mesh's field or from a vertex table's columns. With neither, it is constant like a uniform.
struct Attribute {
  Uniform value;
  Field field = Field::none;
  int column = kOff;
  int columns = 0;

  bool operator==(const Attribute&) const = default;
};

enum class SamplerKind { flat, shadow, cube, volume };
enum class Filter { nearest, linear, mipmap };
// The last repeats an image whose sides are powers of two, and clamps any other.
enum class Wrap { repeat, clamp, mirror, webgl1 };

// It is bound to the texture unit of its index, and reads the first that it has of: the texture of the part
// being drawn, a pass's output, an asset.
struct Sampler {
  static constexpr int kDepth = -1;

  std::string name;
  SamplerKind kind = SamplerKind::flat;
  int part_texture = kOff;  // 0 for base colours, 1 for normals
  Operand pass = fixed(kOff);
  Operand output;  // of that pass, or kDepth
  Operand asset = fixed(kOff);
  Operand filter = fixed(static_cast<int>(Filter::mipmap));
  Operand wrap;

  bool operator==(const Sampler&) const = default;
};

// The two stages as the driver gets them. Their lines are numbered as in the file.
struct Shaders {
  std::string vertex;
  std::string fragment;

  bool operator==(const Shaders&) const = default;
};

// The positions that a vertex stage gets when it draws the whole screen.
enum class Screen {
  triangle,  // one that covers clip space, which is the fastest
  clip,      // a quad from -1 to 1, for a stage that may move the corners into view
  unit,      // from 0 to 1
  pixels,    // from 0 to the resolution
};

struct Program {
  Shaders shaders;
  Shaders sampling;  // evaluates the functions of aids; empty if none is this program's
  std::vector<Uniform> uniforms;
  std::vector<Sampler> samplers;
  std::vector<Attribute> attributes;
  Screen screen = Screen::triangle;
  int outputs = 1;              // a bit for each location that the fragment stage writes
  bool differentiates = false;  // that stage calls dFdx, dFdy or fwidth

  bool operator==(const Program&) const = default;
};

}  // namespace fogbow

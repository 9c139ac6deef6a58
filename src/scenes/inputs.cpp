#include "scenes/inputs.h"

#include <cmath>

namespace fogbow {
namespace {

// Frames are counted from the clock at this rate, so that a picture depends on its time alone.
constexpr double kFramesPerSecond = 60;

glm::vec4 input_value(Input input, const Figure& figure, glm::vec2 size, const Scenery& scenery) {
  const Pointer& pointer = figure.pointer;
  switch (input) {
    case Input::resolution: return {size, 1, 0};
    case Input::ratio: return glm::vec4(size.x / size.y);
    case Input::time: return glm::vec4(figure.time_s);
    case Input::time_delta: return glm::vec4(1 / kFramesPerSecond);
    case Input::frame: return glm::vec4(std::floor(figure.time_s * kFramesPerSecond));
    case Input::mouse_unit: return {pointer.position, 0, 0};
    case Input::mouse_pixels: return {pointer.position * size, 0, 0};
    case Input::mouse_shadertoy:
      return {pointer.held_at * size, pointer.pressed_at * size * glm::vec2(pointer.pressed ? 1 : -1, -1)};
    case Input::camera_position: return {scenery.camera.eye, 1};
    case Input::light_direction: return {scenery.light_direction, 0};
    default: return {};
  }
}

}  // namespace

glm::dvec4 vector_value(const Uniform& uniform, const Figure& figure, glm::vec2 size,
                        const Scenery& scenery) {
  glm::dvec4 value = input_value(uniform.input, figure, size, scenery);
  if (uniform.input != Input::none) return value;
  for (int i = 0; i < uniform.shape.size; ++i) value[i] = figure.evaluate(uniform.operands[i]);
  return value;
}

glm::mat4 matrix_value(Input input, const Camera& camera, const glm::mat4& model) {
  if (input == Input::model) return model;
  if (input == Input::view) return camera.view;
  if (input == Input::projection) return camera.projection;
  glm::mat4 value = camera.view * model;
  if (input == Input::model_view_projection) return camera.projection * value;
  if (input == Input::model_view) return value;
  // Models are only turned and scaled evenly, so normals need the rotation alone.
  for (int i = 0; i < 3; ++i) value[i] /= glm::length(model[0]);
  value[3] = {0, 0, 0, 1};
  return value;
}

}  // namespace fogbow
